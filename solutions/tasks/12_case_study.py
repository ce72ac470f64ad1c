"""Tasks for lecture 12."""

import numpy as np

import blrlib as blr
from blrcourse.tasks import Choice, Number, Written, function

DESIGN = "04_design_matrix#The design matrix"
MARGINAL = "07_evidence#The targets as one Gaussian"
TEMPLATE = "A template for your own table"

birds_to_hold_out = Choice(
    "d",
    {
        "a": "The lecture's job was to forecast. Which species are in the last 86 rows, and "
        "would the model have met them all?",
        "b": "Birds picked for their errors are not like new birds, and even a true model "
        "would fail on them.",
        "c": "The evidence ranks models against each other. The best of them can still have a "
        "band that is wrong.",
    },
    section="Setting years aside",
)


def some_birds(rng, case):
    """In the last two cases a species is absent: the last, then one in the middle."""
    K = [3, 2, 4, 3, 3, 4][case]
    present = np.delete(np.arange(K), {4: [2], 5: [1]}.get(case, []))
    group = rng.permutation(np.resize(present, 7 + case))
    return rng.normal(46, 4, len(group)), group, K, rng.uniform(38, 42)


@function(
    example=(np.array([40.0, 47, 50, 39]), np.array([0, 2, 1, 0]), 3, 42.0),
    inputs=some_birds,
    returns="Phi",
    stars=2,
    section=DESIGN,
)
def species_design(length, group, K, centre):
    return with_indicators(length - centre, group, range(1, K))


def with_indicators(column, group, codes):
    return np.column_stack([np.ones(len(group)), column, group[:, None] == np.array(codes)])


@species_design.mistake("Species 0 seems to have an indicator too. The ones already set its level.")
def _(length, group, K, centre):
    return with_indicators(length - centre, group, range(K))


@species_design.mistake("The last species seems to be the one left without an indicator.")
def _(length, group, K, centre):
    return with_indicators(length - centre, group, range(K - 1))


@species_design.mistake(
    "The code itself seems to be a column, which claims that species 2 differs from species 0 "
    "twice as much as species 1 does. The codes are only names."
)
def _(length, group, K, centre):
    return np.column_stack([np.ones(len(group)), length - centre, group])


@species_design.mistake(
    "The lengths seem to be centred on their own mean. New birds would then be measured from a "
    "different origin than the training birds."
)
def _(length, group, K, centre):
    return with_indicators(length - length.mean(), group, range(1, K))


@species_design.mistake("The lengths do not seem to be centred.")
def _(length, group, K, centre):
    return with_indicators(length, group, range(1, K))


@species_design.mistake("The column of ones seems to be missing.")
def _(length, group, K, centre):
    return with_indicators(length - centre, group, range(1, K))[:, 1:]


ABSENT = (
    "The columns seem to depend on which species are present. An absent species still has a "
    "weight, so it still needs its column."
)


@species_design.mistake(ABSENT)
def _(length, group, K, centre):
    return with_indicators(length - centre, group, np.unique(group)[1:])


@species_design.mistake(ABSENT)
def _(length, group, K, centre):
    return with_indicators(length - centre, group, range(1, group.max() + 1))


prior_depth_sd = Number(
    np.sqrt(4 + 2.4**2 + 9 + 2.25),
    {
        21.01: "That is the variance; the standard deviation is asked for.",
        np.sqrt(18.76): "That is the spread of the line alone. A measurement also has noise.",
        8.9: "Standard deviations seem to be added. For independent parts, variances add.",
        np.sqrt(30.01): "Both indicators seem to be counted. A bird belongs to one species.",
        np.sqrt(12.01): "The Gentoo's own weight seems to be left out, and it is uncertain too.",
        np.sqrt(415.25): "The length does not seem to be measured from the centre.",
        np.sqrt(15.41): "The slope's uncertainty needs scaling by this bird's entry in its column.",
        np.sqrt(16.21): "Multiplying a weight by a number multiplies its variance by the square.",
        np.sqrt(20.26): "The noise seems to enter as a standard deviation, among variances.",
    },
    stars=2,
    section="06_predictive#Two kinds of uncertainty",
)


def with_own_prior(rng, case):
    N, M = [(7, 3), (12, 2), (3, 4), (9, 4), (15, 3), (5, 2)][case]
    Phi = np.column_stack([np.ones(N), rng.normal(0.8, 1, (N, M - 1))])
    m_0, sd, sigma = rng.normal(2, 1, M), rng.uniform(1.3, 3, M), rng.uniform(0.4, 0.7)
    return Phi, Phi @ rng.normal(m_0, sd) + rng.normal(0, sigma, N), m_0, sd, sigma


@function(
    example=(
        np.array([[1.0, 0], [1, 1], [1, 2]]),
        np.array([1.0, 3, 2]),
        np.array([2.0, 1]),
        np.array([2.0, 3]),
        0.5,
    ),
    inputs=with_own_prior,
    returns="the log evidence",
    instead_of=[blr.log_evidence],
    stars=3,
    section=MARGINAL,
)
def evidence_in_units(Phi, t, m_0, sd, sigma):
    return blr.log_evidence(Phi, t, prior=blr.Gaussian(m_0, np.diag(sd**2)), beta=sigma**-2)


def marginal(Phi, t, m_0, variances, noise, halves=(0.5, 0.5, 0.5)):
    """The log density of t, with a factor for each of its misfit, determinant and constant."""
    C, r = (Phi * variances) @ Phi.T + noise * np.eye(len(t)), t - Phi @ m_0
    terms = r @ np.linalg.solve(C, r), np.linalg.slogdet(C)[1], len(t) * np.log(2 * np.pi)
    return -np.dot(halves, terms)


@evidence_in_units.mistake("The prior's mean seems to be ignored, as if the targets centred on 0.")
def _(Phi, t, m_0, sd, sigma):
    return marginal(Phi, t, 0 * m_0, sd**2, sigma**2)


@evidence_in_units.mistake("The prior's standard deviations seem to be used as variances.")
def _(Phi, t, m_0, sd, sigma):
    return marginal(Phi, t, m_0, sd, sigma**2)


@evidence_in_units.mistake("The noise's standard deviation seems to be used as a variance.")
def _(Phi, t, m_0, sd, sigma):
    return marginal(Phi, t, m_0, sd**2, sigma)


@evidence_in_units.mistake("Neither `sd` nor `sigma` is a variance, but both seem to be used so.")
def _(Phi, t, m_0, sd, sigma):
    return marginal(Phi, t, m_0, sd, sigma)


@evidence_in_units.mistake("The prior's precisions seem to stand where its variances belong.")
def _(Phi, t, m_0, sd, sigma):
    return marginal(Phi, t, m_0, sd**-2, sigma**2)


@evidence_in_units.mistake("The constant with 2π seems to be missing.")
def _(Phi, t, m_0, sd, sigma):
    return marginal(Phi, t, m_0, sd**2, sigma**2, (0.5, 0.5, 0))


@evidence_in_units.mistake(
    "The constant seems to count the weights. This is a density over the targets."
)
def _(Phi, t, m_0, sd, sigma):
    return marginal(Phi, t, m_0, sd**2, sigma**2, (0.5, 0.5, len(sd) / len(t) / 2))


@evidence_in_units.mistake(
    "The determinant seems to be missing. It is what charges a model for spreading its bets."
)
def _(Phi, t, m_0, sd, sigma):
    return marginal(Phi, t, m_0, sd**2, sigma**2, (0.5, 0, 0.5))


@evidence_in_units.mistake(
    "The targets seem to be scored one by one. They share their weights, so they covary."
)
def _(Phi, t, m_0, sd, sigma):
    return blr.Prediction(Phi @ m_0, Phi**2 @ sd**2, sigma**2).logpdf(t).sum()


separate_slopes_chance = Number(
    1 / (1 + np.exp(1.5)),
    {
        np.exp(-1.5): "Those are the odds against parallel lines. Probabilities must sum to 1.",
        1 / (1 + np.exp(-1.5)): "That belongs to parallel lines. Less negative means more likely.",
        366.5 / 1261.5: "The logarithms seem to be normalised. Undo them first.",
        1 / (1 + 10**1.5): "These are natural logarithms, not logarithms to base 10.",
        1 / 3: "That is the probability before the data.",
        np.exp(1.5): "That is the ratio of two evidences, not a probability.",
    },
    section="07_evidence#Choosing the degree",
)


def scored_birds(rng, case):
    K = 2 + case % 3
    group = rng.permutation(np.repeat(np.arange(K), 3 + np.arange(K)))
    mean, var = rng.normal(17, 2, len(group)), rng.uniform(1.5, 5, len(group))
    return mean + rng.normal(group - 0.7, np.sqrt(var)), mean, var, group, K


@function(
    example=(
        np.array([19.0, 14, 21, 13]),
        np.array([17.0, 17, 15, 16]),
        np.array([4.0, 9, 4, 1]),
        np.array([0, 1, 0, 1]),
        2,
    ),
    inputs=scored_birds,
    returns=("bias", "rms"),
    stars=2,
    section="Checking before forecasting",
)
def residuals_by_species(t, mean, var, group, K):
    return summarised((t - mean) / np.sqrt(var), group)


def summarised(z, group):
    counts = np.bincount(group)
    return np.bincount(group, z) / counts, np.sqrt(np.bincount(group, z**2) / counts)


@residuals_by_species.mistake(
    "The residuals seem to be divided by the variance, which does not have their units."
)
def _(t, mean, var, group, K):
    return summarised((t - mean) / var, group)


@residuals_by_species.mistake("The residuals are still in millimetres: they are not standardised.")
def _(t, mean, var, group, K):
    return summarised(t - mean, group)


@residuals_by_species.mistake("The residuals seem to be predicted minus measured.")
def _(t, mean, var, group, K):
    return summarised((mean - t) / np.sqrt(var), group)


@residuals_by_species.mistake(
    "Your rms is a standard deviation, which forgives a species for being off centre."
)
def _(t, mean, var, group, K):
    z = (t - mean) / np.sqrt(var)
    return ..., np.array([z[group == k].std() for k in range(K)])


@residuals_by_species.mistake("Your rms is the mean square, with no root.")
def _(t, mean, var, group, K):
    return ..., summarised((t - mean) / np.sqrt(var), group)[1] ** 2


@residuals_by_species.mistake(
    "Your rms is the mean absolute value. Was the root taken before the mean?"
)
def _(t, mean, var, group, K):
    return ..., summarised(abs(t - mean) / np.sqrt(var), group)[0]


@residuals_by_species.mistake(
    "Your rms is only the size of the bias. Was the mean taken before squaring, so that opposite "
    "residuals cancel?"
)
def _(t, mean, var, group, K):
    return ..., abs(summarised((t - mean) / np.sqrt(var), group)[0])


@residuals_by_species.mistake(
    "Each species seems to be averaged over all the birds, with zeros for the other species."
)
def _(t, mean, var, group, K):
    z = (t - mean) / np.sqrt(var)
    return np.bincount(group, z) / len(t), np.sqrt(np.bincount(group, z**2) / len(t))


birds_inside_sd = Number(
    np.sqrt(86 * 0.95 * 0.05),
    {
        86 * 0.95 * 0.05: "That is the variance; the standard deviation is asked for.",
        86 * 0.95: "That is the expected number, not its spread.",
        86 * 0.05: "That is the expected number outside, not a spread.",
        np.sqrt(0.0475 / 86): "That is the spread of the share inside, not of the number.",
        np.sqrt(0.0475): "That is for one bird.",
        86 * np.sqrt(0.0475): "Standard deviations add only if the birds all miss together.",
        np.sqrt(86 * 0.95): "One bird's variance is not its mean: a certain event has none.",
    },
    section="02_bayes_rule#The variance of a sum",
)

slope_changes_sign = Choice(
    "b",
    {
        "a": "Both can be true. Which birds does each slope compare?",
        "c": "The first fit does not know the species. Is its slope about birds of one species?",
        "d": "Nobody changed a bill. A weight compares different birds, which may also differ in "
        "age, sex or size.",
    },
    stars=2,
    section=TEMPLATE,
)

honest_second_attempt = Written(stars=2)
