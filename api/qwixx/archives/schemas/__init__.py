"""The archive's document, and what restoring it takes and answers."""
