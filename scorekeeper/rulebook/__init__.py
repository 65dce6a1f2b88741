"""A table's rules in plain words: sentences, worked examples and search."""
