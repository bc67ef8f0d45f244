"""Reading and writing results, their scores and their disputes."""
