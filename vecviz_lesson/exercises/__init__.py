"""Exercises: how one is defined, run, judged and answered. See docs/exercises.md."""
