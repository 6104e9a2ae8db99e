"""An error bar for the mean of a run.

`_estimate` finds the bar, and `_checks` has the signs that there can be none.
"""
