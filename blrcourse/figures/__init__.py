"""The figures and explorers of the lectures, one module a lecture."""
