"""Mark a table of moves or of values against optimal play."""
