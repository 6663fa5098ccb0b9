"""Linear algebra, on the last two axes of a batch of matrices."""
