"""Whole sheets: finding their tasks, making the exercise, `check`, and judging a notebook."""
