"""Seasons of tournaments, with points by final rank."""
