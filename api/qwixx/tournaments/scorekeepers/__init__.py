"""Keys for one tournament: a scorekeeper enters its results, and a director runs it."""
