"""A game in progress, as Pig, Farkle, Yahtzee and Can't Stop all keep it: its record, in one parameter of the link.

A game supplies four pieces:

1. For a `Record` (engine/record.py), a frozen position with `after(event)`. It gets `now`, `after`, `without_last`,
   and a correction as an event.
2. For a `Judge` (engine/review.py), the value of a position and the price of a move. It gets the `review` of luck
   and cost.
3. For a `Notation` (notation.py), how to spell a start, an event and a correction. It gets the record as a parameter.
4. For a `Table` (table.py), `new_game`, and `play` for its own keys. It gets Undo, New game and "Back to the last
   game".

Mark a key that ends a throw or a turn with `once=True`. The app's dice take their seed from own_dice.py. An editor,
such as the Lab's, has no record, so it uses ui/state/undo.py, and draws its grid in `typeahead.container()`.
"""
