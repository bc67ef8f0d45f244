"""Running one tournament. Its settings and life cycle are here, and each part has a folder."""
