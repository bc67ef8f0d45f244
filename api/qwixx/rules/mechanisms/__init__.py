"""The rules that layouts add to the classic game, each in one module behind `Mechanism`'s hooks."""
