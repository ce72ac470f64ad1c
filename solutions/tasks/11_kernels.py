"""Tasks for lecture 11."""

import numpy as np
from numpy.linalg import inv

from blrcourse.tasks import Choice, Number, Written, function

LIMIT, CONDITIONING = "Ever more bumps", "Conditioning a Gaussian"

parabola_kernel = Number(
    43 / 4,
    {
        43: "That is the dot product of the basis vectors alone. The prior's scale is missing.",
        172: "You seem to have multiplied by α. A firmer prior should give a smaller covariance.",
        42 / 4: "The constant basis function seems to be left out.",
        7 / 4: "That is the kernel of a straight line. This basis has a third function.",
        43 / 16: "α seems to be squared. It is already one over a variance.",
        43 / 2: "You seem to have used the weights' standard deviation for their variance.",
        91 / 4: "That is the variance at 3, or a product of two sums. Pair each basis function "
        "at one input with the same function at the other.",
        21 / 4: "That is the variance at 2. The covariance involves both inputs.",
    },
    section="The prior as a kernel",
)

pinched_band = Choice(
    "d",
    {
        "a": "The weights can be as uncertain as you like. What multiplies them at x = 5?",
        "b": "Noise widens the band for a new point. Does it appear in the curve's prior variance?",
        "c": "A posterior variance is never larger than the prior's. How large is that at x = 5?",
    },
    section="Certain where there are no data",
)

one_point_process_sd = Number(
    np.sqrt(5 - 9 / 5.25 + 0.25),
    {
        np.sqrt(5 - 9 / 5.25): "That is for the curve. A new target has noise of its own.",
        5 - 9 / 5.25 + 0.25: "That is the variance; the standard deviation is asked for.",
        5 - 9 / 5.25: "That is the curve's variance. A new target's standard deviation is wanted.",
        np.sqrt(3.45): "The target that you saw seems to be treated as free of noise.",
        np.sqrt(3.2): "The noise seems to be missing from both targets.",
        np.sqrt(8): "β seems to be used as the noise's variance. It is a precision.",
        np.sqrt(5.25 - 3 / 5.25): "The covariance seems to be used once. It stands on both sides "
        "of the inverse.",
        np.sqrt(5.25 + 9 / 5.25): "Seeing a target seems to have added to the variance.",
        np.sqrt(5 - 9 / 5.25) + 0.5: "Standard deviations do not add. Work with variances.",
        np.sqrt(5.25): "That is the standard deviation before the first target was seen.",
    },
    stars=2,
    section="Predicting without weights",
)


def alpha_for(s, a=3, h=0.05):
    return s * np.sqrt(np.pi) / (a**2 * h)


WIDTH = 0.5 / np.sqrt(2)
alpha_for_bumps = Number(
    alpha_for(WIDTH),
    {
        alpha_for(0.5): "The length scale seems to be used as the bumps' width. They differ.",
        alpha_for(2 * WIDTH): "The bumps seem to be wider than the length scale. Is the factor "
        "between the two the right way up?",
        alpha_for(0.25): "The bumps seem to be half the length scale wide. The factor of 2 is "
        "between their squares.",
        3 * alpha_for(WIDTH): "The amplitude seems to be used as a variance. It is a standard "
        "deviation.",
        alpha_for(WIDTH, h=20): "20 is the number of bumps in a unit, not their spacing.",
        1 / alpha_for(WIDTH): "That is the variance of a weight. α is a precision.",
        1 / 9: "That would suit one bump alone. Many overlap, and their variances add.",
    },
    stars=2,
    section=LIMIT,
)


def two_sets(rng, case):
    N, P, D = [(5, 3, 2), (4, 6, 3), (7, 2, 1), (3, 5, 4), (6, 4, 2), (2, 7, 3)][case]
    X, Z = rng.normal(0.8, 0.7, (N, D)), rng.normal(0.5, 0.7, (P, D))
    return X, Z, rng.uniform(2.3, 3), rng.uniform(1.2, 1.8)


def squares(X, Z):
    return (X[:, None] - Z) ** 2


@function(
    example=(np.array([[0.0, 0], [1, 2]]), np.array([[0.0, 0], [1, 0], [3, 2]]), 3.0, 2.0),
    inputs=two_sets,
    returns="K",
    stars=2,
    section=LIMIT,
)
def smooth_kernel(X, Z, a, ell):
    return a**2 * np.exp(-squares(X, Z).sum(axis=2) / (2 * ell**2))


right_kernel = smooth_kernel.reference


@smooth_kernel.mistake("The amplitude seems not to be squared. A kernel is a covariance.")
def _(X, Z, a, ell):
    return right_kernel(X, Z, a**0.5, ell)


@smooth_kernel.mistake("The length scale seems not to be squared. The exponent has no units.")
def _(X, Z, a, ell):
    return right_kernel(X, Z, a, ell**0.5)


@smooth_kernel.mistake("The ½ seems to be missing from the exponent.")
def _(X, Z, a, ell):
    return right_kernel(X, Z, a, ell / 2**0.5)


@smooth_kernel.mistake(
    "The exponent is half what it should be. Is ℓ treated as the bumps' width, or is the 2 squared?"
)
def _(X, Z, a, ell):
    return right_kernel(X, Z, a, ell * 2**0.5)


@smooth_kernel.mistake("The exponent seems to be multiplied by ℓ². Check your brackets.")
def _(X, Z, a, ell):
    return right_kernel(X, Z, a, 1 / ell)


@smooth_kernel.mistake("The distance seems not to be squared.")
def _(X, Z, a, ell):
    return a**2 * np.exp(-np.sqrt(squares(X, Z).sum(axis=2)) / (2 * ell**2))


@smooth_kernel.mistake(
    "The differences seem to be summed before squaring, so that opposite ones cancel."
)
def _(X, Z, a, ell):
    return right_kernel(X.sum(axis=1)[:, None], Z.sum(axis=1)[:, None], a, ell)


@smooth_kernel.mistake(
    "You seem to add one kernel for each column. The sum over columns belongs in the distance."
)
def _(X, Z, a, ell):
    return a**2 * np.exp(-squares(X, Z) / (2 * ell**2)).sum(axis=2)


def joint_prior(rng, N, P):
    """Blocks of one well-conditioned covariance matrix, with unequal variances."""
    L = rng.normal(0.2, 0.6, (N + P, N + P))
    K = L @ L.T + 0.3 * np.eye(N + P)
    return K[:N, :N], K[N:, :N], K[N:, N:]


def seen_and_unseen(rng, case):
    N, P = [(5, 3), (2, 4), (7, 2), (3, 5), (6, 4), (4, 3)][case]
    return *joint_prior(rng, N, P), rng.normal(1, 1, N), rng.uniform(2, 6)


@function(
    example=(
        np.array([[2.0, 1], [1, 2]]),
        np.array([[1.0, 0], [1, 1], [0, 1]]),
        np.array([[2.0, 1, 0], [1, 2, 1], [0, 1, 2]]),
        np.array([1.0, 3]),
        2.0,
    ),
    inputs=seen_and_unseen,
    returns=("mean", "cov"),
    stars=2,
    section=CONDITIONING,
)
def process_posterior(K, K_star, K_new, t, beta):
    return given(inv(K + np.eye(len(t)) / beta), K_star, K_new, t)


def given(C_inv, K_star, K_new, t):
    return K_star @ C_inv @ t, K_new - K_star @ C_inv @ K_star.T


right_posterior = process_posterior.reference


@process_posterior.mistake("The targets seem to be treated as free of noise: β has no effect.")
def _(K, K_star, K_new, t, beta):
    return given(inv(K), K_star, K_new, t)


@process_posterior.mistake("β seems to be used as the noise's variance. It is a precision.")
def _(K, K_star, K_new, t, beta):
    return right_posterior(K, K_star, K_new, t, 1 / beta)


@process_posterior.mistake(
    "The noise seems to be added to every entry of K, as if all the targets shared one error.",
    "The prior as a kernel",
)
def _(K, K_star, K_new, t, beta):
    return given(inv(K + 1 / beta), K_star, K_new, t)


@process_posterior.mistake(
    "You seem to have taken one over each entry, which is not the inverse of a matrix.",
    "A_maths_primer#Inverse",
)
def _(K, K_star, K_new, t, beta):
    return given(1 / (K + np.eye(len(t)) / beta), K_star, K_new, t)


@process_posterior.mistake(
    "The targets' covariance matrix seems to be used as it stands, without being inverted.",
    "Predicting without weights",
)
def _(K, K_star, K_new, t, beta):
    return given(K + np.eye(len(t)) / beta, K_star, K_new, t)


@process_posterior.mistake("That covariance is for new targets. The curve itself has no noise.")
def _(K, K_star, K_new, t, beta):
    return ..., right_posterior(K, K_star, K_new, t, beta)[1] + np.eye(len(K_new)) / beta


@process_posterior.mistake("The data seem to add to the prior's covariance. They should reduce it.")
def _(K, K_star, K_new, t, beta):
    return ..., 2 * K_new - right_posterior(K, K_star, K_new, t, beta)[1]


@process_posterior.mistake("That is the covariance that the data explain, not what is left.")
def _(K, K_star, K_new, t, beta):
    return ..., K_new - right_posterior(K, K_star, K_new, t, beta)[1]


@process_posterior.mistake("Those are the variances alone. The whole matrix is asked for.")
def _(K, K_star, K_new, t, beta):
    return ..., np.diag(right_posterior(K, K_star, K_new, t, beta)[1])


kernel_or_weights = Choice(
    "a",
    {
        "b": "The two forms are one model, rearranged by an identity. Can their bands differ?",
        "c": "Which matrix does each form solve with, and how many rows has it here?",
        "d": "It is one particular kernel that stands for infinitely many bumps. How many basis "
        "functions stand behind this one?",
    },
    section="The cost of each form",
)


def candidates(rng, case):
    return joint_prior(rng, 1, 3 + case)[2], rng.uniform(2, 6)


@function(
    example=(np.array([[2.0, 1, 0], [1, 3, -2], [0, -2, 4]]), 2.0),
    inputs=candidates,
    returns="gain",
    stars=3,
    section=CONDITIONING,
)
def measurement_gain(cov, beta):
    return (cov**2).sum(axis=0) / (np.diag(cov) + 1 / beta)


right_gain = measurement_gain.reference


@measurement_gain.mistake("The measurement seems to be treated as free of noise.")
def _(cov, beta):
    return right_gain(cov, np.inf)


@measurement_gain.mistake("β seems to be used as the noise's variance. It is a precision.")
def _(cov, beta):
    return right_gain(cov, 1 / beta)


@measurement_gain.mistake(
    "That is the fall at the measured input alone. The other heights learn from it too."
)
def _(cov, beta):
    return np.diag(cov) ** 2 / (np.diag(cov) + 1 / beta)


@measurement_gain.mistake("The fall at the measured input itself seems to be left out.")
def _(cov, beta):
    return right_gain(cov, beta) - np.diag(cov) ** 2 / (np.diag(cov) + 1 / beta)


@measurement_gain.mistake(
    "The covariances seem not to be squared. A negative one is as informative as a positive one."
)
def _(cov, beta):
    return cov.sum(axis=0) / (np.diag(cov) + 1 / beta)


@measurement_gain.mistake("That is the total variance that remains, not the amount that it falls.")
def _(cov, beta):
    return np.trace(cov) - right_gain(cov, beta)


@measurement_gain.mistake(
    "Each term seems to be divided by the variance at the input that learns, not at the one that "
    "is measured. Check the axis of your sum."
)
def _(cov, beta):
    return (cov**2 / (np.diag(cov) + 1 / beta)).sum(axis=1)


@measurement_gain.mistake(
    "You seem to sum the fall in every entry of the covariance matrix. Only variances count."
)
def _(cov, beta):
    return cov.sum(axis=0) ** 2 / (np.diag(cov) + 1 / beta)


combining_kernels = Written(stars=2)
