"""Tasks for lecture 01."""

import numpy as np

import blrlib as blr
from blrcourse.tasks import Choice, Number, Written, function

RULES = "What follows from the axioms"
SCALING = "Rules for means and variances"
MISTAKES = "Common mistakes"
SHAPES = "00_start_here#NumPy shapes"

neither_rain_nor_wind = Number(
    0.32,
    {
        0.2: "The days with both rain and wind seem to be counted twice.",
        0.8: "That counts the overlap twice, and aims at the opposite event: rain or wind.",
        0.68: "That is the chance of rain or wind, or both. The question asks for neither.",
        0.88: "That is the chance of 'not both', which still allows one of the two.",
        0.55 * 0.65: "You seem to have multiplied two chances. The axioms give no such rule, "
        "and the overlap is given.",
        1 - 0.45 * 0.35: "You seem to have multiplied two chances. The overlap is given, and "
        "'not both' is not 'neither'.",
        0.44: "The overlap seems to be removed twice, so days with both count as having neither.",
        0.56: "That is the chance of exactly one of the two.",
        0.08: "The overlap seems to be counted three times. It is already part of both totals.",
        0.92: "The overlap is already part of both totals, and the question asks for neither.",
        1.2: "'No rain' and 'no wind' overlap, so their chances do not simply add.",
        0.55: "That is the chance of no rain, but some of those days are windy.",
        0.65: "That is the chance of no wind, but some of those days are rainy.",
    },
    section=RULES,
)

two_likely_events = Choice(
    "d",
    {
        "a": "Only the chances of exclusive events must total 1 or less. Can these two overlap?",
        "b": "The axioms give no rule for multiplying. What if every B were also an A?",
        "c": "Adding the two counts their overlap twice. How large could that overlap be?",
    },
    stars=2,
    section=RULES,
)


def two_events(rng, case):
    """Unequal masses, with outcomes in both events, in each alone, and in neither."""
    region = rng.permutation(np.r_[0, 1, 2, 3, rng.integers(0, 4, 1 + 2 * case)])
    weights = rng.uniform(1, 6, len(region))
    return region % 2 == 1, region >= 2, weights / weights.sum()


@function(
    example=(
        np.array([True, True, False, False]),
        np.array([True, False, True, False]),
        np.array([0.15, 0.05, 0.35, 0.45]),
    ),
    inputs=two_events,
    instead_of=[blr.probability],
    section=RULES,
)
def exactly_one(A, B, mass):
    return blr.probability(A != B, mass)


@exactly_one.mistake("The overlap seems to be counted twice, once with each event.")
def _(A, B, mass):
    return mass @ A + mass @ B


@exactly_one.mistake(
    "That is the chance of at least one: the outcomes in both events are still counted."
)
def _(A, B, mass):
    return mass @ (A | B)


@exactly_one.mistake("That is the chance that both happen.", "Outcomes and events")
def _(A, B, mass):
    return mass @ (A & B)


@exactly_one.mistake("That is 'not both', which includes neither.", "Outcomes and events")
def _(A, B, mass):
    return mass @ ~(A & B)


@exactly_one.mistake("That is A without B. There is another way for exactly one to happen.")
def _(A, B, mass):
    return mass @ (A & ~B)


@exactly_one.mistake("That is B without A. There is another way for exactly one to happen.")
def _(A, B, mass):
    return mass @ (B & ~A)


@exactly_one.mistake("You seem to count outcomes as if they were equally likely.", MISTAKES)
def _(A, B, mass):
    return np.mean(A != B)


@exactly_one.mistake("That is a number of outcomes, not a probability.", "The three axioms")
def _(A, B, mass):
    return np.sum(A != B)


@exactly_one.mistake("The masses seem to be averaged, which is not additivity.", "The three axioms")
def _(A, B, mass):
    return mass[A != B].mean()


@exactly_one.mistake(
    "You seem to multiply the chances of two events. They alone do not fix the overlap: "
    "find it from the outcomes."
)
def _(A, B, mass):
    return (mass @ A) * (mass @ ~B) + (mass @ ~A) * (mass @ B)


@exactly_one.mistake("Each outcome's mass is still separate. Was `*` meant to be `@`?", SHAPES)
def _(A, B, mass):
    return mass * (A != B)


def tally(rng, case):
    """Unevenly spaced values, off centre, with counts that all differ."""
    K = 3 + case
    return np.cumsum(rng.uniform(0.5, 3, K)), rng.choice(np.arange(1, 30), K, replace=False)


@function(
    example=(np.array([1.0, 2, 6]), np.array([5, 3, 2])),
    inputs=tally,
    returns=("mean", "sd"),
    stars=2,
    section="Mean and variance",
)
def tally_moments(x, counts):
    return centre(x, counts), np.sqrt(scatter(x, counts))


def centre(x, counts):
    return counts @ x / counts.sum()


def scatter(x, counts):
    return centre((x - centre(x, counts)) ** 2, counts)


@tally_moments.mistake("That is the variance; the standard deviation is asked for.")
def _(x, counts):
    return ..., scatter(x, counts)


@tally_moments.mistake("The mean treats the values as equally likely, whatever their counts.")
def _(x, counts):
    return x.mean(), ...


@tally_moments.mistake("The counts seem to be used as probabilities, but they do not sum to 1.")
def _(x, counts):
    return counts @ x, ...


@tally_moments.mistake("You seem to divide by the number of different values, not of records.")
def _(x, counts):
    return np.mean(counts * x), ...


@tally_moments.mistake("The terms seem to be averaged after weighting, which divides twice.")
def _(x, counts):
    return centre(x, counts) / len(x), ...


@tally_moments.mistake(
    "Your mean is an array of separate terms: `*` multiplies entry by entry and adds nothing up.",
    SHAPES,
)
def _(x, counts):
    return x * counts / counts.sum(), ...


@tally_moments.mistake(
    "Your mean is the plain sum of the values. A column (K, 1) times a vector (K,) does that: "
    "it pairs every value with every probability.",
    "00_start_here#A column is not a vector",
)
def _(x, counts):
    return x.sum(), ...


@tally_moments.mistake("The spread seems to ignore the counts: rare values weigh as much as any.")
def _(x, counts):
    return ..., x.std()


@tally_moments.mistake("The squared distances from the mean seem to be averaged without weights.")
def _(x, counts):
    return ..., np.sqrt(np.mean((x - centre(x, counts)) ** 2))


@tally_moments.mistake("The squared distances seem to be weighted by counts, not probabilities.")
def _(x, counts):
    return ..., np.sqrt(scatter(x, counts) * counts.sum())


@tally_moments.mistake("The weights seem to be squared along with the distances.")
def _(x, counts):
    return ..., np.linalg.norm((x - centre(x, counts)) * counts) / counts.sum()


@tally_moments.mistake("The spread seems to be measured from zero, not from the mean.")
def _(x, counts):
    return ..., np.sqrt(centre(x**2, counts))


@tally_moments.mistake("In the short cut for the variance, the mean has the wrong units.", SCALING)
def _(x, counts):
    return ..., np.sqrt(centre(x**2, counts) - centre(x, counts))


@tally_moments.mistake("That is the mean absolute distance, which is another measure of spread.")
def _(x, counts):
    return ..., centre(np.abs(x - centre(x, counts)), counts)


@tally_moments.mistake(
    "You seem to divide by N − 1. Nothing is being estimated: the tally is the whole distribution."
)
def _(x, counts):
    return ..., np.sqrt(scatter(x, counts) * counts.sum() / (counts.sum() - 1))


fahrenheit_precision = Number(
    1 / 0.72**2,
    {
        0.72: "That is the standard deviation in °F. A precision is asked for.",
        0.72**2: "That is the variance in °F². A precision is asked for.",
        1 / 0.72: "You seem to have inverted a standard deviation, which gives no precision.",
        6.25: "That is the precision in Celsius. It depends on the units.",
        6.25 / 1.8: ("The variance seems to be scaled as a standard deviation is.", SCALING),
        0.16 * 1.8: ("That is a variance, and scaled as a standard deviation is.", SCALING),
        6.25 * 1.8**2: "The precision seems to be scaled as a variance is. Should it rise?",
        6.25 * 1.8: "The precision seems to be scaled as a standard deviation is. Should it rise?",
        1 / (0.4 * 1.8**2): "0.4 seems to be read as a variance. It is a standard deviation.",
        1 / 32.72**2: ("The 32 seems to widen the spread, but moves all readings alike.", SCALING),
        1 / (0.72**2 + 32): ("The 32 seems to be added to the variance. It only shifts.", SCALING),
        6.25 * 1.8 + 32: ("A precision does not convert as a temperature does.", SCALING),
    },
    stars=2,
    section="Precision",
)

tall_density = Choice(
    "b",
    {
        "a": ("The limit of 1 is on areas. How wide is the region where p is this high?", MISTAKES),
        "c": "A single exact value has probability zero, and a density is not a percentage.",
        "d": "A density is probability per unit. What becomes of it when the unit shrinks?",
    },
    section="Densities",
)

ramp_probability = Number(
    0.84,
    {
        0.16: "That is the chance of waiting less than 0.2 hours.",
        0.21: ("You seem to have made the peak 1. It is the area that must be 1.", MISTAKES),
        0.105: "You seem to have left c at 1. The total area is then not 1.",
        0.96: "You seem to have found c over the range 0 to 1, but the density stops at 0.5.",
        0.42: "Check c: the whole region is a triangle, and you seem to have made its area ½.",
        1.68: "No probability exceeds 1. A ½ seems to be lost from the integral.",
        0.6: "That is the fraction of the range, as if the density were flat.",
        1.6: "That is the density at 0.2. A probability is an area, not a height.",
        2.4: "That is a difference of two heights. A probability is an area.",
        0.48: "That is a rectangle of the height at 0.2, but the density keeps rising.",
        1.2: "That is a rectangle of the peak's height, but the density is lower before it.",
        0.36: "That is a triangle alone, but the density is already above zero at 0.2.",
        8: "That is c. Now use it to find the probability.",
    },
    stars=2,
    section="Densities",
)


def near_a_bell(rng, case):
    """Wide bells and narrow ones, of which the narrow peak above 1."""
    mu, beta = rng.uniform(1.5, 3), rng.uniform(12, 30) if case % 2 else rng.uniform(0.3, 0.7)
    return mu + np.r_[0.3, rng.uniform(-2.5, 2.5, 3 + case)] / np.sqrt(beta), mu, beta


@function(
    example=(np.array([1.5, 2, 2.25]), 2.0, 16.0),
    inputs=near_a_bell,
    instead_of=[blr.Gaussian.logpdf],
    section="Precision",
)
def bell_height(x, mu, beta):
    return np.exp(blr.Gaussian([mu], [[1 / beta]]).logpdf(x[:, None]))


def bell(distance, front, inside):
    """A Gaussian, with the precision in front and that in the exponent free to differ."""
    return np.sqrt(front / (2 * np.pi)) * np.exp(-inside * distance**2 / 2)


@bell_height.mistake("β seems to be used as the variance. A large β should make a narrow bell.")
def _(x, mu, beta):
    return bell(x - mu, 1 / beta, 1 / beta)


@bell_height.mistake("β seems to be used as the standard deviation. It is a precision.")
def _(x, mu, beta):
    return bell(x - mu, beta**-2, beta**-2)


@bell_height.mistake("The variance seems to stand where the standard deviation belongs.", MISTAKES)
def _(x, mu, beta):
    return bell(x - mu, beta**2, beta**2)


@bell_height.mistake("The standard deviation seems to stand where the variance belongs.", MISTAKES)
def _(x, mu, beta):
    return bell(x - mu, beta**0.5, beta**0.5)


@bell_height.mistake("The heights seem to be capped at 1. Only areas have that limit.", MISTAKES)
def _(x, mu, beta):
    return np.minimum(bell(x - mu, beta, beta), 1)


@bell_height.mistake("The heights seem to be scaled to sum to 1, as masses do.", "Densities")
def _(x, mu, beta):
    return bell(x - mu, beta, beta) / bell(x - mu, beta, beta).sum()


@bell_height.mistake("Your bell always peaks at 1. It is the area that must be 1.", "The Gaussian")
def _(x, mu, beta):
    return bell(x - mu, 2 * np.pi, beta)


@bell_height.mistake("β seems to be upside down in front. A narrower bell must be taller.")
def _(x, mu, beta):
    return bell(x - mu, 1 / beta, beta)


@bell_height.mistake("β seems to be upside down in the exponent. A large β should fall off fast.")
def _(x, mu, beta):
    return bell(x - mu, beta, 1 / beta)


@bell_height.mistake("The factor in front seems to have lost its square root.")
def _(x, mu, beta):
    return bell(x - mu, beta**2 / (2 * np.pi), beta)


@bell_height.mistake("β seems to have slipped outside the square root in front.")
def _(x, mu, beta):
    return bell(x - mu, beta**2, beta)


@bell_height.mistake("π seems to multiply where it should divide: `a / 2 * b` is `(a / 2) * b`.")
def _(x, mu, beta):
    return bell(x - mu, beta * np.pi**2, beta)


@bell_height.mistake("The ½ seems to be missing from the exponent.")
def _(x, mu, beta):
    return bell(x - mu, beta, 2 * beta)


@bell_height.mistake("The exponent seems to have lost its sign: your curve rises away from μ.")
def _(x, mu, beta):
    return bell(x - mu, beta, -beta)


def histogram(rng, case):
    """Unequal bins, some above 1. The interval spans bins, lies within one, or overhangs an end."""
    K = 5 + case
    edges = 1 + np.cumsum(rng.uniform(0.04, 0.14, K + 1))
    heights = rng.uniform(1, 4, K)
    inside = edges[:-1] + np.diff(edges) * rng.uniform(0.1, 0.4, K)
    later = edges[:-1] + np.diff(edges) * rng.uniform(0.6, 0.9, K)
    a, b = [
        (inside[1], later[3]),
        (later[0], inside[4]),
        (inside[2], later[2]),
        (edges[0] - 0.3, later[2]),
        (later[3], edges[-1] + 0.3),
        (inside[2], inside[-2]),
    ][case]
    return edges, heights / (heights @ np.diff(edges)), a, b


@function(
    example=(np.array([0, 0.2, 0.3, 0.5, 1]), np.array([0.5, 2, 3, 0.2]), 0.25, 0.6),
    inputs=histogram,
    stars=3,
    section="Densities",
)
def histogram_area(edges, heights, a, b):
    return heights @ covered(edges, a, b)


def covered(edges, a, b):
    return np.diff(np.clip(edges, a, b))


def whole(edges, a, b):
    return (a <= edges[:-1]) & (edges[1:] <= b)


@histogram_area.mistake("Heights seem to be added as if they were masses. They are per unit of x.")
def _(edges, heights, a, b):
    return heights @ (covered(edges, a, b) > 0)


@histogram_area.mistake("The heights of whole bins seem to be added, with no regard to widths.")
def _(edges, heights, a, b):
    return heights @ whole(edges, a, b)


@histogram_area.mistake("You seem to take a fraction of each height, as if it were the bin's mass.")
def _(edges, heights, a, b):
    return heights @ (covered(edges, a, b) / np.diff(edges))


@histogram_area.mistake("Bins that are only partly inside the interval seem to be left out.")
def _(edges, heights, a, b):
    return heights * np.diff(edges) @ whole(edges, a, b)


@histogram_area.mistake("Bins that are only partly inside the interval seem to count in full.")
def _(edges, heights, a, b):
    return heights * np.diff(edges) @ (covered(edges, a, b) > 0)


@histogram_area.mistake(
    "Each bin seems to be in or out by its middle. These are too wide for that."
)
def _(edges, heights, a, b):
    middles = (edges[:-1] + edges[1:]) / 2
    return heights * np.diff(edges) @ ((a < middles) & (middles < b))


@histogram_area.mistake("Each bin seems to be in or out by its left edge, but may be partly in.")
def _(edges, heights, a, b):
    return heights * np.diff(edges) @ ((a <= edges[:-1]) & (edges[:-1] < b))


@histogram_area.mistake("Bins outside the interval seem to contribute negative widths.")
def _(edges, heights, a, b):
    return heights @ (np.minimum(edges[1:], b) - np.maximum(edges[:-1], a))


@histogram_area.mistake(
    "Bins outside the interval seem to add area. An absolute value turns a gap into an overlap."
)
def _(edges, heights, a, b):
    return heights @ np.abs(np.minimum(edges[1:], b) - np.maximum(edges[:-1], a))


@histogram_area.mistake("The last bin seems to be left out. Does your loop stop one short?")
def _(edges, heights, a, b):
    return heights[:-1] @ covered(edges, a, b)[:-1]


@histogram_area.mistake("The heights seem to be capped at 1. Only areas have that limit.", MISTAKES)
def _(edges, heights, a, b):
    return np.minimum(heights, 1) @ covered(edges, a, b)


@histogram_area.mistake("The bins' areas are still separate. Was `*` meant to be `@`?", SHAPES)
def _(edges, heights, a, b):
    return heights * covered(edges, a, b)


@histogram_area.mistake(
    "Every height seems to meet every width, as when a column (K, 1) multiplies a vector (K,).",
    "00_start_here#A column is not a vector",
)
def _(edges, heights, a, b):
    return heights.sum() * covered(edges, a, b).sum()


best_single_guess = Written(stars=2)
