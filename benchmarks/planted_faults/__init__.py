"""Plants faults in generated C, and counts those that `nf.testing.check` catches."""
