"""Read a program's results as it printed them, or say why that cannot be done.

The rule has four steps:

1. `scanning`: take the numbers out of the text. What is left of a line is its shape, such as "game # took # turns".
   Before that, `cleaning` and `winners` drop the digits that are not numbers and put numbers for words such as "True".
2. `columns`: numbers with the same label form a column. A label is the header above a number, or the words beside
   it (`labels`, `vocabulary`). Rows of several numbers are a wrapped list or a table (`blocks`).
3. `candidates`: a column is either a list of results or, with a column of counts or shares, a tally of them.
4. `choosing`: read the one candidate whose label names the statistic best. If there is not exactly one, or it is cut
   short (`doubts`), refuse by line.

`reading` runs the four and gives an account of them, with `counting` to check each number. `means` finds a single mean.
"""

from .means import read_mean as read_mean
from .reading import Reading as Reading
from .reading import read_printout as read_printout
from .reading import read_results as read_results
