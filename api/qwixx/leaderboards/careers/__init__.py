"""One player's ranks, tournaments, games and ratings."""
