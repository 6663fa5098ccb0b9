"""From a plan to CUDA: the same recipes and families, as device kernels and their launches."""
