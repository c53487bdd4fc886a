"""How solvers are run: compiled, cached, on threads, and with their progress reported. It knows no game."""
