"""The tracer: recipes compute with `Value`s, and so build a small expression graph."""
