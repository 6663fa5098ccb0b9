"""The vocabulary of op definitions: records, dtypes, indices and numbers."""
