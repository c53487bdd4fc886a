"""The Classroom page. `keys.py` and `rooms.py` keep a lesson honest, and the other files are its screens."""
