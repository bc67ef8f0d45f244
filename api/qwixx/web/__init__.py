"""The HTTP service: thin routes by resource, and the pages."""
