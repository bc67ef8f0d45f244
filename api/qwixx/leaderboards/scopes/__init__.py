"""Leaderboards that are narrowed to an organizer, a series, a tournament, dates or regulars."""
