"""What the public can see of an organizer."""
