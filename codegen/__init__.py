"""How ops run fast: recipes are traced, rendered as C, compiled, cached and planned."""
