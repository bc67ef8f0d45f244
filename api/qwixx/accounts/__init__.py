"""Accounts, their keys, and the audit log of what they did."""
