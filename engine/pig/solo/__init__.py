"""Pig for one player: the best play for each aim, the length of a game, and simulation."""
