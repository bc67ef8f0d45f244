"""Rankings across tournaments: the boards, series, and a player's career."""
