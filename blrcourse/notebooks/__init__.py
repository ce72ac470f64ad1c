"""Reading, running and building the notebooks of a course."""
