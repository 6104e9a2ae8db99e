"""How the package computes. The mathematics of the course is in the modules above this one.

- Data: `numbers` (exact or floating point), `matrix`, `states`, `graphs`, `display`.
- Input, read once into that data: `arguments`, `distributions`, `tables`, `frames`, `rules`,
  `rates`.
- Linear algebra: `elimination`, `sparse_elimination`, `powers`, `mixing`, `stepping`, `spectrum`.
- Long runs: `alias`, `recoloring` and `walks`. Those on arrays are compiled by `loops`.
- What is too much to attempt: `budgets`.
"""
