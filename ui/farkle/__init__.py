"""The views of the Farkle page."""
