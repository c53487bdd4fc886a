"""The tabs of the House Rules page."""
