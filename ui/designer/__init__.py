"""The views of the Designer, which solves any push-your-luck game."""
