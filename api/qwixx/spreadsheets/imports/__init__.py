"""Importing results and entrants from a file."""
