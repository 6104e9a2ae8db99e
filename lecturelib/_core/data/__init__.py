"""What a chain is made of: numbers, matrices and labels, their display, and their budgets."""

# The names that other folders use most.
from .budgets import DENSE, DIGITS, ENTRY, LISTED, MEMORY, OBJECT, OPERATIONS, Limit, TooLarge, warn
from .labels import has_floats, is_miswritten, listed, native, refuse_missing, refuse_twins, rounded
from .loops import ArrayLoop, Loop, batches, from_the_past, slowness
from .matrix import Matrix
from .numbers import ROUNDING, TINY, Array, Number, Numbers, answer, number_text, objects
from .paths import Vectors, as_label, read_path, recorded, size_of, stacked
from .states import States, read_order
