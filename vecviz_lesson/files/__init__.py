"""Reading a learner's own files, and saving results."""
