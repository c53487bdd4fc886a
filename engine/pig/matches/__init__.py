"""Given strategies against each other, and against the best play."""
