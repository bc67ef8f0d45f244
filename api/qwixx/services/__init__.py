"""What a caller can do, whichever way they ask. Each function runs in one transaction."""
