"""Text and spreadsheets, read as people really save and type them. It knows no game."""
