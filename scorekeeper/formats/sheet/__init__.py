"""Score sheets as CSV. Their rows are read as lines of a record."""
