"""Warnings of missing results and open disputes, for the steps that build on results."""
