"""Keeps totals and ratings current, in the transaction that changes a tournament.

`qwixx.leaderboards` reads them.
"""
