"""Random ops. Each result is a function of the seed and of its own position alone."""
