"""CSV, Excel and BG Stats files: their formats, importing them, and downloads."""
