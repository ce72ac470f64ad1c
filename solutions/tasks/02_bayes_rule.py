"""Tasks for lecture 02."""

import numpy as np

import blrlib as blr
from blrcourse.tasks import Choice, Number, Written, function

BAYES, EVIDENCE, MISTAKES = "Reversing the condition", "The evidence", "Common mistakes"
REPEATS, SHAPES = "A second test", "00_start_here#NumPy shapes"
NO_PRIOR = "The base rate seems to be ignored: the prior has no effect on your posterior."


def masses(rng, *shape):
    """Uneven probabilities, none near zero, that sum to 1 along the last axis."""
    P = rng.uniform(0.1, 1, shape)
    return P / P.sum(axis=-1, keepdims=True)


def causes(rng, case):
    K, J = [(3, 4), (4, 2), (3, 3), (2, 5), (5, 3), (4, 4)][case]
    return masses(rng, K), masses(rng, K, J)


faulty_supplier = Number(
    0.016 / 0.043,
    {
        0.16: (
            "That is P(faulty | C), a share of C's sensors. The condition is the wrong way round: "
            "you need a share of the faulty ones.",
            MISTAKES,
        ),
        0.16 / 0.23: (
            "The base rate seems to be ignored, as if the three suppliers sent equal numbers.",
            MISTAKES,
        ),
        0.016: (
            "That is the probability of 'from C and faulty'. It is not normalised: you already "
            "know that the sensor is faulty.",
            EVIDENCE,
        ),
        0.1: "That is the prior. The fault is news about where the sensor came from.",
        0.043: ("That is the evidence, the probability of a fault from any supplier.", EVIDENCE),
        0.016 / 0.027: ("C's own faulty sensors seem to be missing from the evidence.", EVIDENCE),
        0.016 / 0.028: ("B's faulty sensors seem to be missing from the evidence.", EVIDENCE),
        0.016 / 0.031: ("A's faulty sensors seem to be missing from the evidence.", EVIDENCE),
        0.16 / 0.043: "The prior seems to be missing from the numerator. Can the answer exceed 1?",
        0.016 / 0.23: ("Your evidence seems to add fault rates with no weights.", EVIDENCE),
        0.048 / 0.23: ("Your evidence seems to weight the three suppliers equally.", EVIDENCE),
        0.027 / 0.043: "That is the probability that the sensor did not come from C.",
    },
    section=BAYES,
)

exclusive_weather = Choice(
    "d",
    {
        "a": "That takes exclusive for independent. Does a frost leave the chance of a warm night "
        "as it was?",
        "b": "Multiplying is for independent events, and this takes exclusive for independent. "
        "How often do both happen?",
        "c": (
            "Ruling out frost does not make a warm night certain. Exclusive events need not cover "
            "every outcome.",
            "Conditioning",
        ),
    },
    section=MISTAKES,
)

both_alarms = Number(
    0.48 / 0.92,
    {
        0.48 / 1.4: (
            "You seem to take independent for exclusive. These alarms can sound together, so "
            "adding their probabilities counts the overlap twice.",
            "01_probability#What follows from the axioms",
        ),
        0: ("Independent is not exclusive: these alarms can sound together.", MISTAKES),
        0.48: "That is the probability of both before you heard anything. Silence is ruled out.",
        1: "That is P(at least one | both). The condition is the wrong way round.",
        0.92: "That is the probability of the condition, that at least one alarm sounds.",
        0.48 / 0.44: "You seem to condition on exactly one alarm. 'At least one' includes both.",
        0.48 * 0.92: "You seem to multiply by the probability of the condition, as if 'both' and "
        "'at least one' were independent. Ruling out silence should raise the answer.",
        0.6: "That supposes that you know the first alarm is sounding. It may be only the second.",
        0.8: "That supposes that you know the second alarm is sounding. It may be only the first.",
        0.7: "That averages the two alarms. List the four outcomes, and strike out silence.",
        1 / 3: "Three outcomes remain, but they are not equally probable.",
    },
    stars=2,
    section="Conditioning",
)


@function(
    example=(np.array([0.8, 0.2]), np.array([[0.5, 0.4, 0.1], [0.1, 0.3, 0.6]])),
    inputs=causes,
    instead_of=[blr.bayes_rule, blr.evidence, blr.probability],
    stars=2,
    section=BAYES,
)
def reverse_table(prior, table):
    return np.column_stack([blr.bayes_rule(prior, column) for column in table.T])


def joint_of(prior, table):
    return prior[:, None] * table


@reverse_table.mistake(
    "Your entries are still P(reading | cause), the condition the wrong way round. If you "
    "normalised, check the axis: each posterior belongs to one reading.",
    MISTAKES,
)
def _(prior, table):
    return table


@reverse_table.mistake(
    "Transposing moves the numbers, but they are still P(reading | cause). That is a different "
    "probability from P(cause | reading).",
    MISTAKES,
)
def _(prior, table):
    return table.T


@reverse_table.mistake(NO_PRIOR, MISTAKES)
def _(prior, table):
    return table / table.sum(axis=0)


@reverse_table.mistake(
    "That is the joint distribution. It is not normalised: each posterior must sum to 1.", EVIDENCE
)
def _(prior, table):
    return joint_of(prior, table)


@reverse_table.mistake("The prior is in your evidence, but seems to be missing from the numerator.")
def _(prior, table):
    return table / (prior @ table)


@reverse_table.mistake(
    "Your evidence seems to add the likelihoods as they stand, though some causes are more "
    "probable than others.",
    EVIDENCE,
)
def _(prior, table):
    return joint_of(prior, table) / table.sum(axis=0)


@reverse_table.mistake(
    "The prior seems to run along the readings. A flat array is matched to the last axis of a "
    "table, and here the causes are the first.",
    SHAPES,
)
def _(prior, table):
    return prior * table / (prior * table).sum(axis=0)


def paired_values(rng, case):
    """Values off centre. Extra mass in two corners keeps the covariance clear of zero."""
    prior, table = causes(rng, case)
    joint = 0.5 * joint_of(prior, table)
    joint[[0, -1], [0, -1] if case % 2 else [-1, 0]] += [0.3, 0.2]
    x, y = (np.cumsum(rng.uniform(0.5, 2, size)) for size in joint.shape)
    return x, y, joint


@function(
    example=(np.array([1.0, 3]), np.array([0.0, 1, 4]), np.array([[2, 3, 1], [1, 0, 3]]) / 10),
    inputs=paired_values,
    stars=2,
    section="Covariance",
)
def table_covariance(x, y, joint):
    return (x - x @ joint.sum(axis=1)) @ joint @ (y - y @ joint.sum(axis=0))


def deviations(x, y, joint):
    return x - x @ joint.sum(axis=1), y - y @ joint.sum(axis=0)


@table_covariance.mistake("That is the mean of the product XY. The means have not been taken off.")
def _(x, y, joint):
    return x @ joint @ y


@table_covariance.mistake(
    "You seem to centre on the plain averages of `x` and `y`. The values are not equally probable.",
    "The sum rule",
)
def _(x, y, joint):
    return (x - x.mean()) @ joint @ (y - y.mean())


@table_covariance.mistake(
    "The means that you take off seem to be plain averages, which ignore the probabilities.",
    "The sum rule",
)
def _(x, y, joint):
    return x @ joint @ y - x.mean() * y.mean()


@table_covariance.mistake(
    "You get zero for every table. Weighting pairs equally, or by the product of the marginals, "
    "assumes that X and Y are independent.",
    "Independence",
)
def _(x, y, joint):
    return 0.0


@table_covariance.mistake("That is the correlation. A covariance keeps the units of X and Y.")
def _(x, y, joint):
    u, v = deviations(x, y, joint)
    return u @ joint @ v / np.sqrt((u**2 @ joint).sum() * (joint @ v**2).sum())


@table_covariance.mistake(
    "You seem to divide by the number of pairs. The probabilities already do the averaging."
)
def _(x, y, joint):
    u, v = deviations(x, y, joint)
    return u @ joint @ v / joint.size


@table_covariance.mistake(
    "The two marginals seem to be swapped. The axis that you sum over is the one that disappears.",
    "The sum rule",
)
def _(x, y, joint):
    u, v = deviations(x, y, joint.T)
    return u @ joint @ v


below_given_x = Number(
    0.84 / 2.2,
    {
        0.336: "That is an area under a slice of the joint density. The slice is not normalised.",
        0.84: "That is an area under x + 4y. The slice is not normalised.",
        0.408: "That is the marginal probability. It ignores what you know about X.",
        2.6 / 2.2: "That is the conditional density at 0.6. A probability is an area under it.",
        1.04: "That is the joint density at one point. Condition, and then find an area.",
        0.88: "That is the marginal density of X at 0.2, which is only a step on the way.",
        0.5 / 2.9: "That is P(X < 0.2 | Y = 0.6). The condition is the wrong way round.",
        0.66 / 1.3: "That is P(X < 0.6 | Y = 0.2). The variables have changed places.",
        0.156 / 0.42: "You seem to condition on X < 0.2. You know X exactly.",
        0.84 / 0.88: "The factor 2/5 seems to be missing from the numerator only.",
        0.336 / 2.2: "The factor 2/5 seems to be missing from the denominator only.",
        0.336 / 0.2: "You seem to divide by the value of X, not by its density there.",
        1.36 / 2.2: "That is the probability that Y is above 0.6.",
        0.6: "That takes Y to be uniform. Along this slice the density rises with y.",
        0: "An exact value of X has probability zero, but you can still condition on it.",
    },
    stars=2,
    section="The rules for densities",
)


def several_readings(rng, case):
    """More readings than kinds of reading, so that some repeat."""
    prior, table = causes(rng, case)
    J = table.shape[1]
    return prior, table, rng.permutation(np.r_[np.arange(J), rng.integers(J, size=2)])


@function(
    example=(
        np.array([0.8, 0.2]),
        np.array([[0.5, 0.4, 0.1], [0.1, 0.3, 0.6]]),
        np.array([2, 0, 2]),
    ),
    inputs=several_readings,
    returns=("posterior", "evidence"),
    instead_of=[blr.bayes_rule, blr.evidence],
    stars=2,
    section=REPEATS,
)
def weigh_readings(prior, table, readings):
    likelihood = product(table, readings)
    return blr.bayes_rule(prior, likelihood), blr.evidence(prior, likelihood)


def product(table, readings):
    return table[:, readings].prod(axis=1)


def normalised(weights):
    return weights / weights.sum()


@weigh_readings.mistake("The posterior is not normalised: it should sum to 1.", EVIDENCE)
def _(prior, table, readings):
    return prior * product(table, readings), ...


@weigh_readings.mistake(
    "Your posterior is the likelihood, P(readings | cause): the condition is the wrong way round.",
    MISTAKES,
)
def _(prior, table, readings):
    return product(table, readings), ...


@weigh_readings.mistake(NO_PRIOR, MISTAKES)
def _(prior, table, readings):
    return normalised(product(table, readings)), ...


@weigh_readings.mistake(
    "The likelihoods seem to be added. That is the rule for exclusive alternatives; these "
    "readings all happened, independently given the cause."
)
def _(prior, table, readings):
    return normalised(prior * table[:, readings].sum(axis=1)), ...


@weigh_readings.mistake(
    "The prior seems to enter once for every reading. There is one cause, chosen once."
)
def _(prior, table, readings):
    return normalised(prior ** len(readings) * product(table, readings)), ...


@weigh_readings.mistake(
    "Only the last reading seems to count. Does each update start again from the first prior?"
)
def _(prior, table, readings):
    return normalised(prior * table[:, readings[-1]]), ...


@weigh_readings.mistake("Only the first reading seems to count. Is `return` inside the loop?")
def _(prior, table, readings):
    return normalised(prior * table[:, readings[0]]), ...


@weigh_readings.mistake("A repeated value seems to count only once. Each repeat is new data.")
def _(prior, table, readings):
    return normalised(prior * product(table, np.unique(readings))), ...


@weigh_readings.mistake(
    "Your evidence is that of the last update alone. The whole sequence is asked for.", EVIDENCE
)
def _(prior, table, readings):
    return ..., normalised(prior * product(table, readings[:-1])) @ table[:, readings[-1]]


@weigh_readings.mistake(
    "Your evidence treats the readings as independent outright. They are so only given the "
    "cause: each one changes what to expect of the next."
)
def _(prior, table, readings):
    return ..., (prior @ table)[readings].prod()


@weigh_readings.mistake("Your evidence adds the likelihoods without regard to the prior.", EVIDENCE)
def _(prior, table, readings):
    return ..., product(table, readings).sum()


@weigh_readings.mistake("Your evidence is always 1. Was it taken after normalising?", EVIDENCE)
def _(prior, table, readings):
    return ..., 1.0


zero_covariance = Choice(
    "b",
    {
        "a": "That is independence, which is more than zero covariance. Think of Y = X², with X "
        "symmetric about 0.",
        "c": (
            "Standard deviations do not add, even for independent variables.",
            "The variance of a sum",
        ),
        "d": (
            "Subtracting an uncertain number does not remove uncertainty. Could this formula "
            "come out negative?",
            "The variance of a sum",
        ),
    },
    section="Covariance",
)


def coin_record(rng, case):
    K = 4 + 2 * case
    h, N, k = [(3, 8, 2), (5, 7, 3), (0, 3, 4), (7, 12, 2), (2, 9, 5), (6, 6, 3)][case]
    return np.sort(rng.uniform(0.05, 0.95, K)), masses(rng, K), h, N, k


@function(
    example=(np.array([0.2, 0.5, 0.8]), np.array([0.5, 0.3, 0.2]), 3, 4, 2),
    inputs=coin_record,
    instead_of=[blr.bayes_rule, blr.evidence],
    stars=3,
    section="A posterior on a grid",
)
def run_of_heads(w, prior, h, N, k):
    return blr.bayes_rule(prior, tossed(w, h, N)) @ w**k


def tossed(w, h, N):
    return w**h * (1 - w) ** (N - h)


@run_of_heads.mistake(
    "You seem to treat the coming tosses as independent outright. They are so only given w: "
    "each head makes the next more probable.",
    REPEATS,
)
def _(w, prior, h, N, k):
    return (normalised(prior * tossed(w, h, N)) @ w) ** k


@run_of_heads.mistake("The posterior seems not to be normalised before it is used.", EVIDENCE)
def _(w, prior, h, N, k):
    return (prior * tossed(w, h, N)) @ w**k


@run_of_heads.mistake(NO_PRIOR, MISTAKES)
def _(w, prior, h, N, k):
    return normalised(tossed(w, h, N)) @ w**k


@run_of_heads.mistake(
    "You seem to weight each w by P(data | w), which has the condition the wrong way round.",
    MISTAKES,
)
def _(w, prior, h, N, k):
    return tossed(w, h, N) @ w**k


@run_of_heads.mistake("That is the prediction before any toss was seen. The data should change it.")
def _(w, prior, h, N, k):
    return prior @ w**k


@run_of_heads.mistake("You seem to use only the most probable w. The others are still possible.")
def _(w, prior, h, N, k):
    return w[np.argmax(prior * tossed(w, h, N))] ** k


@run_of_heads.mistake("You seem to take the observed share of heads for w, as if it were certain.")
def _(w, prior, h, N, k):
    return (h / N) ** k


@run_of_heads.mistake("The tails seem to be left out of the likelihood. They are data too.")
def _(w, prior, h, N, k):
    return normalised(prior * w**h) @ w**k


@run_of_heads.mistake("`N` seems to be taken for the number of tails. It counts all the tosses.")
def _(w, prior, h, N, k):
    return normalised(prior * tossed(w, h, N + h)) @ w**k


@run_of_heads.mistake("That is the probability of one more head, however long the run asked for.")
def _(w, prior, h, N, k):
    return normalised(prior * tossed(w, h, N)) @ w


odds_multiply = Written(stars=2)
