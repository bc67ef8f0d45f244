"""WSGI wrappers around the application: proxies, languages, slow senders, logs and metrics."""
