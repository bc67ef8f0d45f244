"""WSGI wrappers around the application: proxies, slow senders, request ids, logs and metrics."""
