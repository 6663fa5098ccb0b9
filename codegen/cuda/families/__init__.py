"""A module for each C template that has a counterpart in CUDA.

Its `launch(plan, kernel, views, parameters)` gets what the family passed to `Planner.run`. Python
numbers among the views are first put in device memory, unless the module sets TAKES_NUMBERS.
"""
