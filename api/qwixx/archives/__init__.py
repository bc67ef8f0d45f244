"""A whole tournament as one document, to keep or to move to another server."""
