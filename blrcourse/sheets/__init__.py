"""Whole sheets: finding their tasks, making the exercise, `check`, and marking a notebook."""
