"""Knowing a ladder's game again by the id that its sender gave it."""
