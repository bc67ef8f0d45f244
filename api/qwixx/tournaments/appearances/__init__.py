"""Where and how much a player has played, which tells people of one name apart."""
