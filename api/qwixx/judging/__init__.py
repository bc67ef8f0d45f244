"""The routes that judge moves, turns, games and sheets. They need no key and no database."""
