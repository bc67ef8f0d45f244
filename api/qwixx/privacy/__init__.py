"""Changing who a player is: renaming, merging and erasing, in all their tournaments."""
