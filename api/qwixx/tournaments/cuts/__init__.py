"""Taking the best players into a final, and the roll-offs that settle ties."""
