"""What runs the course: its figures and explorers, and the `blr` command."""
