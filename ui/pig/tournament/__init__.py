"""The views of the Tournament page."""
