"""A game in progress, as Pig, Farkle, Yahtzee and Can't Stop all keep it. docs/state.md explains the design."""
