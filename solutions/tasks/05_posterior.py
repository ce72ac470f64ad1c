"""Tasks for lecture 05."""

import numpy as np
from numpy.linalg import inv

import blrlib as blr
from blrcourse.tasks import Choice, Number, Written, function

FORMULAS = "The posterior mean and covariance"


def regression(rng, case):
    """Off-centre inputs, real noise, N ≠ M, and precisions far from 1 and from each other."""
    N, M = [(7, 3), (12, 2), (2, 4), (9, 5), (20, 3), (5, 2)][case]
    Phi = np.column_stack([np.ones(N), rng.normal(0.8, 1, (N, M - 1))])
    t = Phi @ rng.normal(0, 1, M) + rng.normal(0, 0.5, N)
    return Phi, t, rng.uniform(0.2, 0.7), rng.uniform(3, 9)


def belief(rng, M):
    """A Gaussian with a mean away from zero and correlated weights."""
    L = rng.normal(0, 0.5, (M, M))
    return rng.normal(0.5, 1, M), L @ L.T + 0.3 * np.eye(M)


prior_precision = Number(
    1 / 9,
    {
        9: "That is the prior's variance. α is a precision.",
        3: "That is the prior's standard deviation. α is a precision.",
        1 / 3: "That is one over the standard deviation. A precision is one over the variance.",
        1 / 36: "±6 is the range that holds 95%, which is not one standard deviation.",
        1 / 6: "±6 is two standard deviations, and a precision is one over the square of one.",
    },
    tolerance=0.045,  # Either 2 or 1.96 standard deviations.
    section="The prior as a family of curves",
)

one_weight_mean = Number(
    4 * 11 / (3 + 4 * 5),
    {
        11 / 5: "That is the least-squares slope. The prior should pull it towards zero.",
        11 / 23: "The noise precision seems to be missing from the linear term.",
        11 / 8: "That is ridge regression with the penalty α, as if the noise had variance 1.",
        44 / 8: "The noise precision seems to be missing from the quadratic term.",
        44 / 15: "The inputs seem to be summed without squaring. ΦᵀΦ multiplies each by itself.",
        33 / 19: "α and β seem to have changed places.",
        44 * 23: "You seem to have multiplied by the posterior precision instead of the variance.",
        0.25 * 11 / (1 / 3 + 0.25 * 5): "You seem to have used variances where precisions belong.",
    },
    section="Completing the square",
)


@function(
    example=(np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 3, 2]), 2.0, 4.0),
    inputs=regression,
    returns=("m_N", "S_N"),
    instead_of=[blr.posterior],
    stars=2,
    section=FORMULAS,
)
def posterior(Phi, t, alpha, beta):
    post = blr.posterior(Phi, t, alpha=alpha, beta=beta)
    return post.mean, post.cov


def precision(Phi, alpha, beta):
    return alpha * np.eye(Phi.shape[1]) + beta * Phi.T @ Phi


def with_covariance(S, Phi, t, beta):
    return beta * S @ Phi.T @ t, S


@posterior.mistake("α and β seem to be swapped. One belongs to the prior, the other to the data.")
def _(Phi, t, alpha, beta):
    return with_covariance(inv(precision(Phi, beta, alpha)), Phi, t, alpha)


@posterior.mistake("β seems to be missing from m_N. Precise targets should pull harder.")
def _(Phi, t, alpha, beta):
    return with_covariance(inv(precision(Phi, alpha, beta)), Phi, t, 1)


@posterior.mistake("β seems to be missing from S_N. Precise data should narrow the posterior more.")
def _(Phi, t, alpha, beta):
    return with_covariance(inv(precision(Phi, alpha, 1)), Phi, t, beta)


@posterior.mistake(
    "This is ridge regression with the penalty α, as if the noise had variance 1: β is missing.",
    "MAP and ridge regression",
)
def _(Phi, t, alpha, beta):
    return inv(precision(Phi, alpha, 1)) @ Phi.T @ t, ...


@posterior.mistake(
    "Your S_N is the precision matrix, S_N⁻¹. It grows with more data; a covariance should shrink."
)
def _(Phi, t, alpha, beta):
    return ..., precision(Phi, alpha, beta)


@posterior.mistake(
    "α seems to be added to every entry of the matrix. The prior treats the weights as "
    "independent, so it adds nothing off the diagonal.",
    "Common mistakes",
)
def _(Phi, t, alpha, beta):
    return ..., inv(alpha + beta * Phi.T @ Phi)


@posterior.mistake(
    "You seem to have taken one over each entry, which is not the inverse of a matrix.",
    "A_maths_primer#Inverse",
)
def _(Phi, t, alpha, beta):
    return ..., 1 / precision(Phi, alpha, beta)


@posterior.mistake("The precisions seem to be used as if they were variances.")
def _(Phi, t, alpha, beta):
    return ..., inv(precision(Phi, 1 / alpha, 1 / beta))


@posterior.mistake(
    "α seems to be inverted. The prior's covariance is α⁻¹I, but here precisions are being added."
)
def _(Phi, t, alpha, beta):
    return ..., inv(precision(Phi, 1 / alpha, beta))


@posterior.mistake(
    "Your S_N is β times too large. Ridge's matrix gives the right mean because a β cancels "
    "there; in the covariance it does not.",
    "MAP and ridge regression",
)
def _(Phi, t, alpha, beta):
    return ..., inv(precision(Phi, alpha / beta, 1))


@posterior.mistake("The prior seems to be missing: α has no effect on your answer.")
def _(Phi, t, alpha, beta):
    return ..., inv(precision(Phi, 0, beta))


@posterior.mistake(
    "You seem to have added the two covariances, or inverted term by term. Precisions add; "
    "the inverse of a sum is not the sum of the inverses."
)
def _(Phi, t, alpha, beta):
    return ..., np.eye(Phi.shape[1]) / alpha + inv(beta * Phi.T @ Phi)


@posterior.mistake(
    "S_N seems to be multiplied entry by entry, with `*`, where a matrix product is needed.",
    "00_start_here#NumPy shapes",
)
def _(Phi, t, alpha, beta):
    return beta * inv(precision(Phi, alpha, beta)) * (Phi.T @ t), ...


@posterior.mistake(
    "m_N seems to be computed with the precision matrix where the covariance belongs. With one "
    "weight, did completing the square multiply by the precision, or divide by it?",
    "Completing the square",
)
def _(Phi, t, alpha, beta):
    return beta * precision(Phi, alpha, beta) @ Phi.T @ t, ...


what_narrows = Choice(
    "c",
    {
        "a": "Look at which of Φ and t appear in S_N. With β fixed, a good fit earns nothing.",
        "b": "Scatter does not widen S_N while β is held fixed. Does t appear in its formula?",
        "d": "The number of points is not all that counts: S_N depends on where they are.",
    },
    section=FORMULAS,
)

ridge_penalty = Number(
    0.5**2 / 2**2,
    {
        0.25: "That is α alone, or a ratio of standard deviations. λ is a ratio of precisions.",
        16: "The ratio is upside down. More noise should mean a larger penalty.",
        4: "That is β alone, or a ratio of standard deviations that is upside down.",
        1: "That is α times β. The penalty weighs one against the other.",
    },
    section="MAP and ridge regression",
)


def one_more_point(rng, case):
    M = 2 + case % 3
    return *belief(rng, M), rng.normal(0.8, 1, M), rng.normal(2, 1), rng.uniform(3, 9)


@function(
    example=(np.array([1.0, 0]), np.array([[2.0, 1], [1, 2]]), np.array([1.0, 2]), 3.0, 4.0),
    inputs=one_more_point,
    returns=("m_new", "S_new"),
    instead_of=[blr.posterior],
    stars=2,
    section="One point at a time",
)
def absorb(m, S, phi, t, beta):
    post = blr.posterior([phi], [t], prior=blr.Gaussian(m, S), beta=beta)
    return post.mean, post.cov


def updated(m, S, phi, t, beta):
    S_new = inv(inv(S) + beta * np.outer(phi, phi))
    return S_new @ (inv(S) @ m + beta * phi * t), S_new


@absorb.mistake(
    "φφᵀ seems to have come out as one number. For a flat array `.T` does nothing, so "
    "`phi @ phi.T` is the inner product; you need the M × M outer product."
)
def _(m, S, phi, t, beta):
    return ..., inv(inv(S) + beta * phi @ phi)


@absorb.mistake(
    "φφᵀ seems to have come out as a vector of squares: `*` multiplies entry by entry, and `.T` "
    "does nothing to a flat array. You need the M × M outer product."
)
def _(m, S, phi, t, beta):
    return ..., inv(inv(S) + beta * phi * phi)


@absorb.mistake(
    "The old mean seems to be forgotten, as if the prior were centred on zero.",
    "Any Gaussian prior",
)
def _(m, S, phi, t, beta):
    return updated(0 * m, S, phi, t, beta)


@absorb.mistake("The old covariance seems to be used where the old precision belongs.")
def _(m, S, phi, t, beta):
    return ..., updated(m, inv(S), phi, t, beta)[1]


@absorb.mistake("Your second value is the new precision matrix, not the new covariance.")
def _(m, S, phi, t, beta):
    return ..., inv(updated(m, S, phi, t, beta)[1])


@absorb.mistake("The point seems to be counted twice, once more than it was measured.")
def _(m, S, phi, t, beta):
    return updated(m, S, phi, t, 2 * beta)


@absorb.mistake("β seems to be missing from the new mean, though it is there in the covariance.")
def _(m, S, phi, t, beta):
    return updated(m, S, phi, t / beta, beta)


@absorb.mistake("β seems to be missing from the new covariance.")
def _(m, S, phi, t, beta):
    return ..., updated(m, S, phi, t, 1)[1]


@absorb.mistake(
    "The old mean seems to be weighted by the new precision, which already holds this point, "
    "so the point is counted twice. Was the matrix overwritten before the mean was computed?"
)
def _(m, S, phi, t, beta):
    S_new = updated(m, S, phi, t, beta)[1]
    return m + beta * S_new @ phi * t, S_new


@absorb.mistake("The old mean needs weighting by the old precision.", "Any Gaussian prior")
def _(m, S, phi, t, beta):
    return updated(S @ m, S, phi, t, beta)


@absorb.mistake("The old mean seems to be weighted by the old covariance, not the old precision.")
def _(m, S, phi, t, beta):
    return updated(S @ S @ m, S, phi, t, beta)


reused_data = Choice(
    "b",
    {
        "a": "Monday's posterior already holds Monday's points. What happens when the update "
        "receives them again?",
        "c": "Every point that enters an update adds to the precision. Can that widen anything?",
        "d": "Any Gaussian may serve as a prior, a posterior included. Look at the data instead.",
    },
    stars=2,
    section="Common mistakes",
)


def two_weights(rng, case):
    M = 2 + case % 3
    m, S = belief(rng, M)
    j, k = rng.choice(M, 2, replace=False).tolist()
    return m, S, j, k


@function(
    example=(np.array([1.0, 4]), np.array([[4.0, 1], [1, 2]]), 0, 1),
    inputs=two_weights,
    returns=("mean", "sd"),
    stars=3,
    section="The multivariate Gaussian",
)
def weight_difference(m, S, j, k):
    return m[j] - m[k], np.sqrt(S[j, j] + S[k, k] - 2 * S[j, k])


@weight_difference.mistake("The two weights seem to be treated as independent. They covary.")
def _(m, S, j, k):
    return ..., np.sqrt(S[j, j] + S[k, k])


@weight_difference.mistake(
    "That is the spread of the sum. Weights that rise and fall together have a steadier difference."
)
def _(m, S, j, k):
    return ..., np.sqrt(S[j, j] + S[k, k] + 2 * S[j, k])


@weight_difference.mistake("The covariance seems to be counted once. It stands in S twice.")
def _(m, S, j, k):
    return ..., np.sqrt(S[j, j] + S[k, k] - S[j, k])


@weight_difference.mistake("That is the variance; the standard deviation is asked for.")
def _(m, S, j, k):
    return ..., S[j, j] + S[k, k] - 2 * S[j, k]


@weight_difference.mistake(
    "The variances seem to be subtracted. Taking away an uncertain number adds uncertainty."
)
def _(m, S, j, k):
    return ..., np.sqrt(S[j, j] - S[k, k])


@weight_difference.mistake("Standard deviations do not subtract. Work with variances.")
def _(m, S, j, k):
    return ..., np.sqrt(S[j, j]) - np.sqrt(S[k, k])


@weight_difference.mistake("Standard deviations do not add. Work with variances.")
def _(m, S, j, k):
    return ..., np.sqrt(S[j, j]) + np.sqrt(S[k, k])


@weight_difference.mistake(
    "The mean seems to have lost its sign, which is what says which weight is the larger."
)
def _(m, S, j, k):
    return abs(m[j] - m[k]), ...


precision_weighting = Written(stars=2)
