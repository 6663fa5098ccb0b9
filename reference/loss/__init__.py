"""Losses, and their gradients."""
