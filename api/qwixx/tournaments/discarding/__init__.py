"""Putting a trial or duplicate tournament out of sight, and bringing it back."""
