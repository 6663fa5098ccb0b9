"""Attention: each query takes a mean of values, weighted by how well it matches their keys."""
