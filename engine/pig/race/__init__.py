"""Pig for players who each play to win. Start with solver.py."""
