"""Who leads one tournament, and why."""
