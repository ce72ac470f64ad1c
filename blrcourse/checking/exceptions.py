"""What a familiar exception usually means in a sheet."""

from blrcourse.checking.attempt import Failure

BRACKETS = (
    "`&` and `|` are applied before `<` and `>`, so bracket each comparison: `(a < t) & (t < b)`."
)
NO_COVARIANCE = (
    "That matrix is not a covariance that can be inverted. Is a term missing, or was a number "
    "added to every entry where `np.eye` would add it to the diagonal?"
)
_ERRORS = {
    "could not be broadcast": "Two shapes do not fit entry by entry. For a matrix product, did "
    "you write `*` for `@`? To scale the rows of a matrix, a vector needs `[:, None]`. Otherwise, "
    "is an array sized by the wrong count, such as points for weights?",
    "only integer scalar arrays": "That function takes one whole number at a time, not an array.",
    "non-broadcastable": "An in-place step such as `+=` would have to change the array's shape.",
    "mismatch in its core dimension": "In `A @ B`, A needs as many columns as B has rows. Is a "
    "transpose missing, or the order reversed?",
    "not aligned": "In a matrix product, the first needs as many columns as the second has rows.",
    "not have enough dimensions": "`@` needs arrays on both sides; multiply by a number with `*`.",
    "Singular matrix": "That matrix has no inverse. Is a term missing, or was a number added to "
    "every entry where `np.eye` would add it to the diagonal?",
    "positive definite": NO_COVARIANCE,
    "positive semidefinite": NO_COVARIANCE,
    "must be square": "Only a square matrix has an inverse. Is a transpose or a product missing?",
    "truth value of an array": "`if`, `and`, `or`, `not`, `max` and `a < t < b` each need a single "
    "value. For arrays, write `np.where`, `&`, `|`, `~`, `np.maximum` and `(a < t) & (t < b)`.",
    "bitwise_and": BRACKETS,
    "bitwise_or": BRACKETS,
    "for &": BRACKETS,
    "for |": BRACKETS,
    "math domain error": "A root or a logarithm was asked of a number that is not positive. Which "
    "term should have kept it positive?",
    "expected a nonnegative input": "A root was asked of a negative number. Which term should have "
    "kept it positive?",
    "bitwise_xor": "In Python a power is `**`, not `^`.",
    "for ^": "In Python a power is `**`, not `^`.",
    "is not defined": "Is the name misspelt, or defined only further down? A letter needs quotes.",
    "converted to Python scalars": "`math` functions and `float` take one number; for arrays use "
    "NumPy's, such as `np.exp`.",
    "object is not callable": "Is a `*` missing before a bracket, or was a function's name reused?",
    "EOF when reading": "No one is there to answer `input()`; use the function's arguments.",
    "out of bounds": "Indices start at 0 and stop one short of the length.",
}


def advice(failure: Failure) -> list[str]:
    """That for the first phrase that its message holds, if any."""
    return [text for phrase, text in _ERRORS.items() if phrase in failure["message"]][:1]
