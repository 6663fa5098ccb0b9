"""From C source to a loaded kernel: the compiler, the cache and the processor."""
