"""Each table's result: posting, disputing, correcting and voiding it."""
