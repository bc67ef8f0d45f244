"""Other organizers' tournaments in a series, and sending the best of each on to a final."""
