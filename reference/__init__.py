"""What ops mean: a folder per family, and the vocabulary they are written in under `core`."""
