"""The activation functions of neural networks."""
