"""Who is entered in a tournament, and in which rounds they play."""
