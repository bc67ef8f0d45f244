"""An organizer's players at a glance, and the log of changes to them and to the account."""
