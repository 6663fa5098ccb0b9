"""`ndforge bench`: times ndforge beside its peers. docs/speed.md gives the method."""
