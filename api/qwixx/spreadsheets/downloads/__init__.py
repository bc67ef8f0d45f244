"""Standings, results and leaderboards as spreadsheets."""
