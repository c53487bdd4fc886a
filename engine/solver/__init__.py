"""The general solver behind `game.solve`. `induction.py` tells the story, and the other files are its steps:

nodes, explore, graph    what a game is, and how it becomes arrays
parts                    the order of solving, and which positions form cycles
worth                    one backward step
cycles, elimination      a cycle's equations; tied_moves and hard_parts settle the awkward ones
proof, rational          the same again in fractions
solution                 the answer; policies, visits and simulation ask further questions of a game
"""
