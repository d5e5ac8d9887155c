"""Turning a lesson's source into its notebooks. See docs/writing-lessons.md."""
