"""The parts of the Can't Stop page: one file for each view, and the Advisor's board, keys and taps."""
