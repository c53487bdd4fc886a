"""Where best replies go round in a circle, so that three or more players must randomise."""
