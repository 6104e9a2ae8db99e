"""What users type, read once into one checked form."""

# The names that other folders use most.
from .arguments import RESIDUE, Run, read_count, read_eps, read_number, read_numbers, whole_numbers
from .distributions import in_order, is_mapping, read_distribution, read_weights, with_labels
from .graphs import Graph, read_colorable, read_edges
from .rules import Row, Rule, read_law, read_row, watched
from .sets import NOWHERE, Chosen, read_set, read_subset, read_targets
