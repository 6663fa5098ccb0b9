"""Ops on two arrays that broadcast against each other, and their gradients."""
