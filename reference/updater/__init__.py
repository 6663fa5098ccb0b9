"""The steps of gradient descent.

An updater takes a gradient and its state, and gives the update to subtract from the parameters,
then its next state. Passing the state in `out` updates it in place.
"""
