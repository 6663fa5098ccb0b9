"""Convolutions: weighted sums over the windows of an image."""
