"""The right of one organizer to enter another's player, and so to see their full name."""
