"""The assignments, each as `ASSIGNMENT` in the module of its name. The sandbox cannot see them."""

NAMES = ("softmax", "ema", "curves", "investigation")
