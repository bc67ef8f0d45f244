"""Which rounds a tournament has, what each is played on, and how far it has got."""
