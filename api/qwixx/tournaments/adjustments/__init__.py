"""Points that an organizer gives to a player, or takes away."""
