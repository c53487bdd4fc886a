"""What lets one small server carry a class: remembered results, the queue, and memory."""
