"""`nf.fuse`: a function written with NumPy or ndforge's ops, run in as few passes as it can be."""

from ndforge.fusion.function import Fused, fuse

__all__ = ["Fused", "fuse"]
