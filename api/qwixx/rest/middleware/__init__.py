"""WSGI wrappers around the application: proxies, request ids, logs and metrics."""
