"""Vector functions, written with the tracer so that every dtype and target shares them."""
