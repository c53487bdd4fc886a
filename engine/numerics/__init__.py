"""Mathematics that several games need. It knows no game."""
