"""Data kept as a summary, which can be streamed, merged and fitted (lecture 09)."""

from numpy.typing import ArrayLike

from blrlib.factor import Factor, factorize
from blrlib.inference import posterior
from blrlib.likelihood import maximum_likelihood
from blrlib.regression import fit
from blrlib.selection import log_evidence, maximize_evidence


class Summary(Factor):
    """All that any fit needs to know of `N` rows, in about M² numbers.

    Summaries add with `+` or `sum`. Each method is the function of the same name, with the summary
    in the place of Phi and t.
    """

    posterior = posterior
    maximum_likelihood = maximum_likelihood
    log_evidence = log_evidence
    maximize_evidence = maximize_evidence
    fit = fit

    def __repr__(self) -> str:
        return f"Summary of {self.N:,} rows and {len(self.origin) - 1} columns"


def summarize(Phi: ArrayLike, t: ArrayLike) -> Summary:
    """Reduce rows to a `Summary`, for Phi of shape (N, M) and t of shape (N,).

    >>> seen = summarize([[1, 0], [1, 1]], [1, 3]) + summarize([[1, 2]], [2])
    >>> (41 * seen.posterior(alpha=2, beta=4).mean).round(6)
    array([48., 26.])
    """
    return Summary(**vars(factorize(Phi, t)))
