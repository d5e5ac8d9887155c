"""Reading a learner's own files, and saving results."""

from .saving import save_figure, save_vectors
from .sentences import read_sentences
from .vectors import read_vectors

__all__ = ["read_sentences", "read_vectors", "save_figure", "save_vectors"]
