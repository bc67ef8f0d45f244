"""Requests and answers of the judging routes."""
