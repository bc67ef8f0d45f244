"""Keys that let volunteers enter one tournament's results."""
