"""The benchmark's rows. Each module here lists its own in `WORKLOADS`; there is no central list.

A module whose name starts with an underscore holds what several of them share.
"""
