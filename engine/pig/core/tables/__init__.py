"""A table as a strategy: reading.py makes a `Table`, fitting.py holds it to the rules, and playing.py plays it."""
