"""What merging and erasing read and write."""
