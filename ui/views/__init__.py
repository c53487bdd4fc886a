"""The sentences and tables that Pig's pages and the Designer have in common. Nothing here knows the game."""
