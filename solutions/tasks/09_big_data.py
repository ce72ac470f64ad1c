"""Tasks for lecture 09."""

import numpy as np
from numpy.linalg import inv, solve

import blrlib as blr
from blrcourse.tasks import Choice, Number, Written, function

SUFFICIENT, COST = "Sufficient statistics", "The cost in rows and columns"
FACTOR, LIBRARY = "The triangular factor", "What the library does"


def block(rng, N, M):
    """A column of ones, inputs off centre, and real noise."""
    Phi = np.column_stack([np.ones(N), rng.normal(0.8, 1, (N, M - 1))])
    return Phi, Phi @ rng.normal(1, 1, M) + rng.normal(0, 0.5, N)


def sums(rng, case):
    Phi, t = block(rng, 9 + 4 * case, 2 + case % 3)
    return len(t), Phi.T @ Phi, Phi.T @ t, t @ t


cluster_minutes = Number(
    2 * 5 * 3**2 / 4,
    {
        2 * 5 * 3 / 4: "The time seems to grow only in proportion to M. How many entries has G?",
        2 * 5 * 27 / 4: "M³ is the cost of solving, which is negligible here beside the sums.",
        2 * 5 * 9: "That is the time for one worker. The sums can be shared.",
        2 * 5 * 3: "The workers seem to be left out, and the time to grow only in proportion to M.",
        2 * 25 * 9 / 4: "The rows seem to be squared too. Each row is visited once.",
        2 * 25 * 3 / 4: "N and M seem to have changed places. G is M × M.",
        2 * 9 / 4: "The rows seem to be left out. They cost no memory, but they do cost time.",
        5 * 9 / 4: "That is how many times longer it takes. The question asks for minutes.",
    },
    section=COST,
)

after_the_rows_are_gone = Choice(
    "d",
    {
        "a": "That needs the sum of x³t, among others. Is it in b, or a mixture of b's entries?",
        "b": "A sum of logarithms cannot be recovered from a sum of the values.",
        "c": "You could subtract those rows' terms if you had them. Can the sums say which rows "
        "they were?",
    },
    section=SUFFICIENT,
)


@function(
    example=(4, np.array([[4.0, 6], [6, 14]]), np.array([12.0, 25]), 50.0),
    inputs=sums,
    returns="beta_ML",
    stars=2,
    section=SUFFICIENT,
)
def precision_from_sums(N, G, b, s):
    return N / least_misfit(G, b, s)


def least_misfit(G, b, s):
    return s - b @ solve(G, b)


NOISE = "04_design_matrix#Estimating the noise"


@precision_from_sums.mistake("That is the variance of the noise. β is a precision.", NOISE)
def _(N, G, b, s):
    return least_misfit(G, b, s) / N


@precision_from_sums.mistake("That is the residual sum of squares: one step remains.", NOISE)
def _(N, G, b, s):
    return least_misfit(G, b, s)


@precision_from_sums.mistake(
    "You seem to correct for the M fitted weights. Maximum likelihood does not.", NOISE
)
def _(N, G, b, s):
    return (N - len(b)) / least_misfit(G, b, s)


@precision_from_sums.mistake(
    "You seem to count the weights where the rows belong. The length of b is M.", NOISE
)
def _(N, G, b, s):
    return len(b) / least_misfit(G, b, s)


@precision_from_sums.mistake("The misfit seems to be halved, as in E_D. RSS has no ½.", NOISE)
def _(N, G, b, s):
    return 2 * N / least_misfit(G, b, s)


@precision_from_sums.mistake(
    "Your misfit equals s, which measures the targets from zero. Either the fit is left out, or "
    "the cross term is counted once and cancels the quadratic term."
)
def _(N, G, b, s):
    return N / s


@precision_from_sums.mistake(
    "The cross term of the misfit seems to be lost. Multiply out the square again."
)
def _(N, G, b, s):
    return N / (s + b @ solve(G, b))


@precision_from_sums.mistake("The misfit seems to lack its term that is quadratic in w.")
def _(N, G, b, s):
    return N / (s - 2 * b @ solve(G, b))


@precision_from_sums.mistake(
    "G seems to be inverted entry by entry. `1 / G` is not the inverse of a matrix.",
    "04_design_matrix#The normal equations",
)
def _(N, G, b, s):
    w = (1 / G) @ b
    return N / (s - 2 * w @ b + w @ G @ w)


def sums_and_level(rng, case):
    return *sums(rng, case), rng.uniform(2, 5)


@function(
    example=(4, np.array([[4.0, 6], [6, 14]]), np.array([12.0, 25]), 50.0, 2.5),
    inputs=sums_and_level,
    returns=("b_new", "s_new"),
    stars=2,
    section="Streaming",
)
def lower_targets(N, G, b, s, c):
    return b - c * G[0], s - 2 * c * b[0] + N * c**2


@lower_targets.mistake(
    "c seems to be taken once from each entry of b. Every row's target changes, and each is "
    "multiplied by that row's basis values."
)
def _(N, G, b, s, c):
    return b - c, ...


@lower_targets.mistake(
    "Every entry of b seems to fall by Nc. That is right only for the column of ones."
)
def _(N, G, b, s, c):
    return b - N * c, ...


@lower_targets.mistake("Only the first entry of b has changed, but every entry involves t.")
def _(N, G, b, s, c):
    return b - N * c * np.eye(len(b))[0], ...


@lower_targets.mistake(
    "The diagonal of G holds the columns' sums of squares. You need their plain sums."
)
def _(N, G, b, s, c):
    return b - c * np.diag(G), ...


@lower_targets.mistake("The targets seem to be raised by c, not lowered.")
def _(N, G, b, s, c):
    return b + c * G[0], s + 2 * c * b[0] + N * c**2


@lower_targets.mistake("c² seems to be added once, but it arises in every row.")
def _(N, G, b, s, c):
    return ..., s - 2 * c * b[0] + c**2


@lower_targets.mistake("The square of a difference is not the difference of the squares.")
def _(N, G, b, s, c):
    return ..., s - N * c**2


@lower_targets.mistake(
    "The cross term in s seems to use all of b. It needs only the sum of the targets."
)
def _(N, G, b, s, c):
    return ..., s - 2 * c * b.sum() + N * c**2


@lower_targets.mistake(
    "The cross term in s seems to use the new b. It needs the sum of the targets as they were."
)
def _(N, G, b, s, c):
    return ..., s - 2 * c * (b[0] - N * c) + N * c**2


digits_left_by_qr = Number(
    11,
    {
        6: "That is what is left by the route through G. The factor works with Φ's condition.",
        5: "That is how many digits are at risk. The question asks how many are left.",
        10: "That is how many digits the route through G puts at risk.",
        -4: "The eigenvalues are G's, so their ratio is already the squared condition number.",
        12: "The largest eigenvalue seems to be left out. A condition number is a ratio.",
        13.5: "The square root seems to be taken twice.",
    },
    section="The condition number",
)

mending_lost_digits = Choice(
    "b",
    {
        "a": "`solve` would work with the same G. When were the digits lost?",
        "c": "More rows of the same kind multiply all of G's eigenvalues alike. What happens to "
        "their ratio?",
        "d": "A change of units keeps the angle between the columns. Which option changes it?",
    },
    stars=2,
    section="A clock that starts late",
)

intercept_from_triangle = Number(
    2.5,
    {
        0.5: "That is the slope, which the second row gives. Carry it up to the first.",
        4: "The first row involves both weights, and the slope seems to be left out.",
        5: "The intercept has a coefficient in the first row too.",
        5.5: "The slope's term seems to have kept its sign on crossing the equation.",
        -2: "The slope seems to be read off the last column without dividing by the diagonal.",
        8: "The last column holds the stand-in targets, not the weights.",
    },
    section=FACTOR,
)


def triangle(A):
    return np.linalg.qr(A, mode="r")


def two_triangles(rng, case):
    M = 2 + case % 3
    return tuple(triangle(np.column_stack(block(rng, N, M))) for N in (8 + case, 20))


@function(
    example=(
        np.array([[2.0, 2, 4], [0, 1, 3], [0, 0, 2]]),
        np.array([[3.0, 6, 3], [0, 2, 1], [0, 0, 3]]),
    ),
    inputs=two_triangles,
    returns=("w", "rss"),
    instead_of=[blr.maximum_likelihood, blr.summarize],
    stars=2,
    section=LIBRARY,
)
def fit_two_triangles(R_1, R_2):
    return read_off(merged(R_1, R_2))


def merged(R_1, R_2):
    return triangle(np.vstack([R_1, R_2]))


def read_off(R):
    return solve(R[:-1, :-1], R[:-1, -1]), R[-1, -1] ** 2


@fit_two_triangles.mistake(
    "The triangles seem to be added. Each stands in for rows of data, and rows are not merged by "
    "adding them.",
    "Common mistakes",
)
def _(R_1, R_2):
    return read_off(R_1 + R_2)


@fit_two_triangles.mistake(
    "The two fits seem to be averaged, as if both blocks said equally much about every weight.",
    "Common mistakes",
)
def _(R_1, R_2):
    return (read_off(R_1)[0] + read_off(R_2)[0]) / 2, ...


@fit_two_triangles.mistake(
    "The blocks' own residual sums seem to be added. Each was reached with that block's own best "
    "weights; one curve for both fits worse."
)
def _(R_1, R_2):
    return ..., read_off(R_1)[1] + read_off(R_2)[1]


@fit_two_triangles.mistake(
    "The corner of the triangle is a length, up to its sign, and not yet a sum of squares.", FACTOR
)
def _(R_1, R_2):
    return ..., merged(R_1, R_2)[-1, -1]


@fit_two_triangles.mistake("That is the length of the residuals, not its square.", FACTOR)
def _(R_1, R_2):
    return ..., abs(merged(R_1, R_2)[-1, -1])


@fit_two_triangles.mistake("The last column holds the stand-in targets, not the weights.", FACTOR)
def _(R_1, R_2):
    return merged(R_1, R_2)[:-1, -1], ...


@fit_two_triangles.mistake(
    "The corner of the summed Gram matrices is tᵀt, the misfit of w = 0.", FACTOR
)
def _(R_1, R_2):
    return ..., (R_1.T @ R_1 + R_2.T @ R_2)[-1, -1]


@fit_two_triangles.mistake(
    "Only the first block seems to count. Was the stack made into a triangle again?"
)
def _(R_1, R_2):
    return read_off(R_1)[0], ...


@fit_two_triangles.mistake(
    "You seem to factorise the summed Gram matrices. A triangle comes from the QR of rows of data, "
    "or of what stands in for them."
)
def _(R_1, R_2):
    return read_off(triangle(R_1.T @ R_1 + R_2.T @ R_2))


@fit_two_triangles.mistake(
    "Every weight is zero. Were the targets read from the triangle's last row, and not from its "
    "last column?",
    FACTOR,
)
def _(R_1, R_2):
    return np.zeros(len(R_1) - 1), ...


def sites(rng, case):
    M, alpha = 2 + case % 3, rng.uniform(2, 4)
    blocks = [block(rng, 4 + 3 * k, M) for k in range([3, 2, 5, 4, 6, 3][case])]
    posts = [blr.posterior(Phi, t, alpha=alpha, beta=1.5) for Phi, t in blocks]
    return np.array([p.mean for p in posts]), np.array([p.cov for p in posts]), alpha


@function(
    example=(
        np.array([[1.0, 2], [3, 1]]),
        np.array([[[0.2, 0.1], [0.1, 0.3]], [[0.25, 0], [0, 0.1]]]),
        2.0,
    ),
    inputs=sites,
    returns=("m_N", "S_N"),
    stars=3,
    section="Common mistakes",
)
def pool_posteriors(means, covs, alpha):
    return with_extra_priors(means, covs, (1 - len(means)) * alpha)


def with_extra_priors(means, covs, extra):
    S_N = inv(inv(covs).sum(axis=0) + extra * np.eye(means.shape[1]))
    return S_N @ sum(map(solve, covs, means)), S_N


@pool_posteriors.mistake("The prior seems to be counted once for every site.")
def _(means, covs, alpha):
    return ..., with_extra_priors(means, covs, 0)[1]


@pool_posteriors.mistake("Every copy of the prior seems to be removed. The answer still needs one.")
def _(means, covs, alpha):
    return ..., with_extra_priors(means, covs, -len(means) * alpha)[1]


@pool_posteriors.mistake("One copy of the prior seems to be removed, however many sites there are.")
def _(means, covs, alpha):
    return ..., with_extra_priors(means, covs, -alpha)[1]


@pool_posteriors.mistake("The prior seems to be added again, though each site already holds it.")
def _(means, covs, alpha):
    return ..., with_extra_priors(means, covs, alpha)[1]


@pool_posteriors.mistake("α seems to be taken from every entry. The prior's precision is diagonal.")
def _(means, covs, alpha):
    return ..., inv(inv(covs).sum(axis=0) - (len(means) - 1) * alpha)


@pool_posteriors.mistake(
    "The means seem to be averaged, as if every site said equally much about every weight."
)
def _(means, covs, alpha):
    return means.mean(axis=0), ...


@pool_posteriors.mistake(
    "The covariances seem to be added. More data should narrow a posterior.", "Merging"
)
def _(means, covs, alpha):
    return ..., covs.sum(axis=0)


@pool_posteriors.mistake("Your second value is the precision matrix, not the covariance.")
def _(means, covs, alpha):
    return ..., inv(with_extra_priors(means, covs, (1 - len(means)) * alpha)[1])


@pool_posteriors.mistake(
    "The prior seems to be removed from the linear term too. What does a prior with mean zero "
    "add to that term?",
    "05_posterior#Any Gaussian prior",
)
def _(means, covs, alpha):
    m_N, S_N = with_extra_priors(means, covs, (1 - len(means)) * alpha)
    return m_N - alpha * S_N @ means.sum(axis=0), S_N


triangle_of_a_mean = Written(stars=2)
