"""Read a program's results as it printed them, or ask what cannot be told from the text.

1. Group the lines by their shape, which is their text with the numbers blanked (`scanning`). Each place for a number
   is a column (`shapes`, `columns`), and a column is a candidate, alone or with its counts (`candidates`).
2. Read without asking only if one candidate is left after counters and settings, or if exactly one bears the
   statistic's name (`choosing`, with the words in `vocabulary`).
3. Otherwise ask, and offer each candidate's label with a sample line (`reading`).
4. Ask, too, about anything that would make a verdict unsafe (`doubts`).

`cleaning` prepares the text, `counting` checks each number that is read, and `means` finds a single mean.
"""

from .choosing import Stated
from .means import read_mean
from .reading import Option, Reading, read_printout, read_results
from .vocabulary import Role

__all__ = ["Option", "Reading", "Role", "Stated", "read_mean", "read_printout", "read_results"]
