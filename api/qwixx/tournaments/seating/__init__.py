"""Who sits at which table in a round."""
