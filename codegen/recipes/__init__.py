"""A few lines for each op, which lay it onto a loop family. One file for each family of ops."""
