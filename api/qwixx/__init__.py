"""A referee for the dice game Qwixx."""
