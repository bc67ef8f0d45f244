"""The routes that describe layouts and rule sets."""
