"""What every Pig solver is built from: a turn's two passes, strategies, and the base of a solution."""
