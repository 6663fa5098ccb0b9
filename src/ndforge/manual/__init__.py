"""What there is to say about an op, from its record: for the command line and for the site."""
