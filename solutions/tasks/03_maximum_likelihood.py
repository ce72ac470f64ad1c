"""Tasks for lecture 03."""

import math

import numpy as np

import blrlib as blr
from blrcourse.tasks import Choice, Number, Written, function

LOGS = "The log-likelihood"
BETA = "The beta prior"
ERRORS = "The frequentist view"
BIAS = "The variance comes out too small"
GAUSSIAN = "Maximum likelihood for a Gaussian"
INTERVALS = "Confidence and credible intervals"
PRECISION = "01_probability#Precision"

likelihood_reading = Choice(
    "d",
    {
        "a": "That reads the likelihood as a density over w. To say which w is more probable "
        "takes a prior as well.",
        "b": "That reads the likelihood as a probability of w. In P(D | w), which of the two is "
        "taken as given?",
        "c": "The likelihood is not a density over w. Its values add up to 1 over the possible "
        "data, with w held fixed.",
    },
    section="The likelihood",
)

BENT, FAIR = 0.8**4 * 0.2, 0.5**5

bent_coin_chance = Number(
    BENT / (BENT + 9 * FAIR),
    {
        BENT / (BENT + FAIR): (
            "You seem to have rescaled the likelihoods to add up to 1, as if they were a "
            "distribution over w. That assumes that the two kinds of coin are equally common.",
            "Common mistakes",
        ),
        BENT: "That is the likelihood: the chance of the tosses given the coin, not the reverse.",
        5 * BENT: "That is a likelihood: the chance of four heads given the coin, not the reverse.",
        30 * BENT: "That is the likelihood rescaled to be a density over w, but w can take only "
        "two values here, and they are not equally common.",
        BENT / FAIR: "That is the likelihood ratio. It compares the coins as explanations of the "
        "tosses, and knows nothing of how common they are.",
        BENT / FAIR / 10: "The evidence must allow for both kinds of coin, each with its prior.",
        BENT / (9 * FAIR): "Those are the odds of bent against fair. A probability is asked for.",
        BENT / 10: "That is likelihood times prior, which has still to be normalised.",
        BENT / 2: "That is likelihood times prior, which has still to be normalised.",
        9 * FAIR / (BENT + 9 * FAIR): "That is the chance that the coin is fair.",
        9 * BENT / (9 * BENT + FAIR): "The two priors seem to have changed places.",
        0.8**4 / (0.8**4 + 9 * 0.5**4): "The tail seems to be left out. It is evidence too.",
        0.8 / (0.8 + 9 * 0.5): "That uses one head only. All five tosses enter the likelihood.",
        0.1: "That is the prior. The tosses should change it.",
        0.8: "That is the best-fitting chance of heads, not the chance that the coin is bent.",
    },
    section="The Bayesian view",
)


def readings(rng, case):
    """Two long records, with densities so low that their product is exactly zero."""
    N = [5, 12, 1500, 3, 20, 2000][case]
    mu, beta = rng.uniform(3, 8), rng.uniform(0.1, 0.4)
    return rng.normal(mu + 1, 2, N), mu, beta


@function(
    example=(np.array([1.0, 2, 6]), 2.0, 0.25),
    inputs=readings,
    instead_of=[blr.log_likelihood],
    stars=2,
    section=GAUSSIAN,
)
def readings_log_likelihood(t, mu, beta):
    return blr.log_likelihood([mu], np.ones((len(t), 1)), t, beta=beta)


def height(t, beta):
    return len(t) / 2 * np.log(beta / (2 * np.pi))


def misfit(t, mu, beta):
    return beta / 2 * np.sum((t - mu) ** 2)


def densities(t, mu, beta):
    return np.sqrt(beta / (2 * np.pi)) * np.exp(-beta / 2 * (t - mu) ** 2)


UNDERFLOW = (
    "This is right for a few readings, but on a long record the product of the densities "
    "underflows to zero before its logarithm is taken. Can you avoid forming the product?"
)


@readings_log_likelihood.mistake(UNDERFLOW, LOGS)
def _(t, mu, beta):
    return np.log(np.prod(densities(t, mu, beta)))


@readings_log_likelihood.mistake(UNDERFLOW, LOGS)
def _(t, mu, beta):
    return math.log(np.prod(densities(t, mu, beta)))  # Raises at zero, where NumPy gives -inf.


@readings_log_likelihood.mistake(
    "That is the likelihood itself, which underflows to zero on a long record. Its logarithm is "
    "asked for.",
    LOGS,
)
def _(t, mu, beta):
    return np.prod(densities(t, mu, beta))


@readings_log_likelihood.mistake(
    "The densities seem to be added before the logarithm is taken. Independent readings multiply.",
    LOGS,
)
def _(t, mu, beta):
    return np.log(np.sum(densities(t, mu, beta)))


@readings_log_likelihood.mistake("β seems to be used as a variance. It is a precision.", PRECISION)
def _(t, mu, beta):
    return height(t, 1 / beta) - misfit(t, mu, 1 / beta)


@readings_log_likelihood.mistake(
    "β seems to be used as a standard deviation. It is a precision.", PRECISION
)
def _(t, mu, beta):
    return height(t, beta**-2) - misfit(t, mu, beta**-2)


@readings_log_likelihood.mistake(
    "The variance seems to stand where the standard deviation belongs. SciPy's `scale`, for one, "
    "is a standard deviation.",
    PRECISION,
)
def _(t, mu, beta):
    return height(t, beta**2) - misfit(t, mu, beta**2)


@readings_log_likelihood.mistake(
    "The standard deviation seems to stand where the variance belongs.", PRECISION
)
def _(t, mu, beta):
    return height(t, beta**0.5) - misfit(t, mu, beta**0.5)


@readings_log_likelihood.mistake(
    "The misfit is right, but the term in front has variance and precision the wrong way round. "
    "Should a more precise Gaussian have a higher peak or a lower one?",
    PRECISION,
)
def _(t, mu, beta):
    return height(t, 1 / beta) - misfit(t, mu, beta)


@readings_log_likelihood.mistake(
    "The term in front is right, but the squares are scaled as if β were a variance.", PRECISION
)
def _(t, mu, beta):
    return height(t, beta) - misfit(t, mu, 1 / beta)


@readings_log_likelihood.mistake("The ½ in the Gaussian's exponent seems to be missing.")
def _(t, mu, beta):
    return height(t, beta) - 2 * misfit(t, mu, beta)


@readings_log_likelihood.mistake(
    "The square root in the Gaussian's normalising factor seems to be lost."
)
def _(t, mu, beta):
    return 2 * height(t, beta) - misfit(t, mu, beta)


@readings_log_likelihood.mistake(
    "The normalising factor seems to be counted once. Every reading brings its own."
)
def _(t, mu, beta):
    return height(t, beta) / len(t) - misfit(t, mu, beta)


@readings_log_likelihood.mistake(
    "The normalising factor seems to be dropped. Without it, a wider Gaussian always scores better."
)
def _(t, mu, beta):
    return -misfit(t, mu, beta)


@readings_log_likelihood.mistake("The constant with 2π seems to be dropped. Keep every term.")
def _(t, mu, beta):
    return height(t, 2 * np.pi * beta) - misfit(t, mu, beta)


@readings_log_likelihood.mistake(
    "The misfit has the wrong sign: readings far from μ should lower the likelihood."
)
def _(t, mu, beta):
    return height(t, beta) + misfit(t, mu, beta)


@readings_log_likelihood.mistake("The logarithm of the normalising factor has the wrong sign.")
def _(t, mu, beta):
    return -height(t, beta) - misfit(t, mu, beta)


@readings_log_likelihood.mistake(
    "The readings seem to be compared with their own average. The likelihood scores whichever μ "
    "it is given."
)
def _(t, mu, beta):
    return height(t, beta) - misfit(t, t.mean(), beta)


@readings_log_likelihood.mistake(
    "π seems to be on the wrong side of a fraction. Python reads `a / 2 * b` as `(a / 2) * b`."
)
def _(t, mu, beta):
    return height(t, beta * np.pi**2) - misfit(t, mu, beta)


@readings_log_likelihood.mistake(
    "The deviations seem to be added before they are squared, so those of opposite sign cancel."
)
def _(t, mu, beta):
    return height(t, beta) - beta / 2 * np.sum(t - mu) ** 2


def scatter(t):
    return np.sum((t - t.mean()) ** 2)


def two_groups(rng, case):
    """Groups that differ in size and in mean, with a spread far from 1."""
    N_1, N_2 = [(3, 7), (9, 4), (2, 5), (12, 20), (6, 3), (15, 8)][case]
    return rng.normal(4, 3, N_1), rng.normal(11, 3, N_2)


@function(
    example=(np.array([1.0, 3]), np.array([5.0, 8, 11])),
    inputs=two_groups,
    instead_of=[blr.maximum_likelihood],
    stars=3,
    section=GAUSSIAN,
)
def shared_precision(t_1, t_2):
    Phi = np.repeat(np.eye(2), [len(t_1), len(t_2)], axis=0)
    return blr.maximum_likelihood(Phi, np.r_[t_1, t_2]).beta


def pooled(t_1, t_2, lost=0):
    return (scatter(t_1) + scatter(t_2)) / (len(t_1) + len(t_2) - lost)


@shared_precision.mistake("That is the variance. A precision is asked for.", PRECISION)
def _(t_1, t_2):
    return pooled(t_1, t_2)


@shared_precision.mistake("That is the standard deviation. A precision is asked for.", PRECISION)
def _(t_1, t_2):
    return pooled(t_1, t_2) ** 0.5


@shared_precision.mistake(
    "That is one over the standard deviation, which is not the precision.", PRECISION
)
def _(t_1, t_2):
    return pooled(t_1, t_2) ** -0.5


@shared_precision.mistake(
    "You seem to use N − 1. That is a correction for bias, which maximum likelihood does not make.",
    BIAS,
)
def _(t_1, t_2):
    return 1 / pooled(t_1, t_2, lost=1)


@shared_precision.mistake(
    "You seem to take one from the size of each group. That makes the variance unbiased, but does "
    "not maximise the likelihood.",
    BIAS,
)
def _(t_1, t_2):
    return 1 / pooled(t_1, t_2, lost=2)


@shared_precision.mistake(
    "Each group's variance seems to divide by N − 1, as with `ddof=1`. Maximum likelihood does "
    "not correct for bias.",
    BIAS,
)
def _(t_1, t_2):
    return 1 / np.average([t_1.var(ddof=1), t_2.var(ddof=1)], weights=[len(t_1), len(t_2)])


@shared_precision.mistake(
    "The scatter seems to be measured about one common mean, so the gap between the groups "
    "counts as noise."
)
def _(t_1, t_2):
    return 1 / np.r_[t_1, t_2].var()


@shared_precision.mistake(
    "The two variances seem to get equal weight. The larger group has more terms in the "
    "log-likelihood."
)
def _(t_1, t_2):
    return 2 / (t_1.var() + t_2.var())


@shared_precision.mistake(
    "The two variances seem to be added. That is the rule for a sum of two random quantities, "
    "whereas these are two estimates of one variance."
)
def _(t_1, t_2):
    return 1 / (t_1.var() + t_2.var())


SEPARATE = (
    "You seem to fit a precision to each group and then combine the two. Write one "
    "log-likelihood for all the data, and maximise that."
)


@shared_precision.mistake(SEPARATE)
def _(t_1, t_2):
    return 1 / t_1.var() + 1 / t_2.var()


@shared_precision.mistake(SEPARATE)
def _(t_1, t_2):
    return (1 / t_1.var() + 1 / t_2.var()) / 2


@shared_precision.mistake(SEPARATE)
def _(t_1, t_2):
    return np.average([1 / t_1.var(), 1 / t_2.var()], weights=[len(t_1), len(t_2)])


@shared_precision.mistake(
    "The number of readings seems to be missing. A sum of squares grows with more data; the "
    "noise does not."
)
def _(t_1, t_2):
    return 1 / (scatter(t_1) + scatter(t_2))


@shared_precision.mistake(
    "Each group's variance seems to stand where its sum of squares belongs. A variance has "
    "already been divided by the size of the group."
)
def _(t_1, t_2):
    return (len(t_1) + len(t_2)) / (t_1.var() + t_2.var())


birds_needed = Number(
    25,
    {
        5: "The standard error does not fall in proportion to N: halving it takes more than "
        "twice the data.",
        5**0.5: "A square root seems to be taken where one needed undoing.",
        20: "You seem to compare the variance of the mean with 0.8, which is a standard deviation.",
        6.25: ("The standard deviation seems to stand where the variance belongs.", PRECISION),
        400: ("One over the precision is the variance, not the standard deviation.", PRECISION),
        0.0625 / 0.8**2: ("The precision seems to be used as a variance.", PRECISION),
        (0.0625 / 0.8) ** 2: ("The precision seems to be used as a standard deviation.", PRECISION),
        16: "That is the variance of one bird's flipper. The target of 0.8 mm has still to enter.",
        0.04: "The ratio is upside down. A smaller error should need more birds.",
        26: ("N − 1 belongs to estimating a variance. Here the spread is known.", BIAS),
        24: ("N − 1 belongs to estimating a variance. Here the spread is known.", BIAS),
        **dict.fromkeys(
            [1.96**2 * 25, 97, 100],
            "That makes half of a 95% interval 0.8 mm. The target is one standard error.",
        ),
    },
    section=BIAS,
)


def resampling(rng, case):
    """Skewed data, so that mean and median differ, and B ≠ N."""
    N, B = [(7, 12), (10, 6), (5, 30), (16, 9), (9, 40), (12, 25)][case]
    return 10 + rng.exponential(4, N), rng.integers(N, size=(B, N))


@function(
    example=(np.array([2.0, 4, 9]), np.array([[0, 0, 2], [1, 2, 2], [0, 1, 1], [2, 2, 0]])),
    inputs=resampling,
    stars=2,
    section="The bootstrap",
)
def median_standard_error(t, picks):
    return medians(t, picks).std()


def medians(t, picks):
    return np.median(t[picks], axis=1)


@median_standard_error.mistake("That is the standard error of the mean, not of the median.")
def _(t, picks):
    return t[picks].mean(axis=1).std()


@median_standard_error.mistake("That is a variance. A standard error has the data's units.", ERRORS)
def _(t, picks):
    return medians(t, picks).var()


@median_standard_error.mistake("You seem to divide by B − 1, where the task asks for B.")
def _(t, picks):
    return medians(t, picks).std(ddof=1)


@median_standard_error.mistake(
    "You seem to divide by √N. Each median already rests on N points, so their spread allows for N."
)
def _(t, picks):
    return medians(t, picks).std() / np.sqrt(len(t))


@median_standard_error.mistake(
    "You seem to divide by √B. Resampling more often brings no new data, so it cannot shrink the "
    "error."
)
def _(t, picks):
    return medians(t, picks).std() / np.sqrt(len(picks))


@median_standard_error.mistake("The medians seem to run down the columns. A resample is a row.")
def _(t, picks):
    return medians(t, picks.T).std()


@median_standard_error.mistake("Those are medians of positions. Look the values up in `t` first.")
def _(t, picks):
    return np.median(picks, axis=1).std()


@median_standard_error.mistake(
    "The spread is zero, as if one median were taken of everything. Each resample needs its own."
)
def _(t, picks):
    return 0.0


@median_standard_error.mistake("That is the average of the medians. How much do they vary?", ERRORS)
def _(t, picks):
    return medians(t, picks).mean()


SPREAD_OF_DATA = "That is the spread of single readings. A standard error is that of an estimate."


@median_standard_error.mistake(SPREAD_OF_DATA, ERRORS)
def _(t, picks):
    return t[picks].std()


@median_standard_error.mistake(SPREAD_OF_DATA, ERRORS)
def _(t, picks):
    return t.std()


@median_standard_error.mistake("That formula holds for a mean. A median needs the resamples.")
def _(t, picks):
    return t.std() / np.sqrt(len(t))


def two_heads(a, b):
    return a / (a + b) * (a + 1) / (a + b + 1)


two_more_heads = Number(
    two_heads(7, 4),
    {
        (7 / 11) ** 2: "That treats the two tosses as independent. They are so only given w: a "
        "first head would tell you something about w.",
        7 / 11: "That is the chance of one head. Two in a row are asked for.",
        8 / 12: "That is the posterior's peak, or the chance of the second head given the first. "
        "The chance of both heads is asked for.",
        (6 / 9) ** 2: "That plugs in the posterior's peak. A prediction averages over all of it.",
        (5 / 6) ** 2: "That plugs in the maximum-likelihood estimate, and ignores the prior.",
        5 / 6: "That is the maximum-likelihood estimate of w. Use the prior too.",
        7 / 11 * 8 / 11: "The first new head adds to the number of tosses as well as to the heads.",
        7 / 11 * 7 / 12: "The first new toss is a head, so it adds to the number of heads too.",
        7 / 11 + 8 / 12: "The chances seem to be added, but both heads have to happen.",
        two_heads(2, 3): "That is the prediction from the prior. The six tosses should change it.",
        (2 / 5) ** 2: "That plugs in the prior's mean. The six tosses should change it.",
        two_heads(6, 2): ("That comes from a flat prior, not the one given.", BETA),
        two_heads(6, 3): ("The exponents of w and 1 − w seem to be taken for a and b.", BETA),
        two_heads(7, 9): ("All six tosses seem to be counted as tails as well.", BETA),
        two_heads(3, 8): ("Heads and tails seem to have changed places.", BETA),
        two_heads(8, 3): ("The prior's a and b seem to have changed places.", BETA),
    },
    stars=2,
    section="Predicting the next toss",
)

confidence_promise = Choice(
    "a",
    {
        "b": "That reads a confidence interval as a credible one. A probability for w, given "
        "these data, needs a prior, and none was used.",
        "c": "The interval is aimed at the true w, not at later estimates. It is centred on an "
        "estimate that has an error of its own.",
        "d": "That reads the likelihood as a density over w. The recipe measures no area under it.",
    },
    section=INTERVALS,
)


def experiment(rng, case):
    """N is small enough for factorials to fit in a float."""
    return rng.uniform(0.12, 0.42), [8, 15, 25, 40, 70, 120][case], rng.uniform(1.2, 2.6)


def counts(w, N):
    """Every estimate that N tosses can give, and its probability."""
    h = np.arange(N + 1)
    return h / N, np.array([float(math.comb(N, k)) for k in h]) * w**h * (1 - w) ** (N - h)


def catches(w, N, z, error=lambda p, N: np.sqrt(p * (1 - p) / N)):
    estimate = np.arange(N + 1) / N
    return np.abs(estimate - w) <= z * error(estimate, N)


def coverage(w, N, z, error):
    return counts(w, N)[1] @ catches(w, N, z, error)


# The example's interval for three heads misses w, but catches it if the error is at all too wide.
@function(example=(0.4, 4, 1.5), inputs=experiment, stars=3, section=INTERVALS)
def exact_coin_coverage(w, N, z):
    return counts(w, N)[1] @ catches(w, N, z)


@exact_coin_coverage.mistake(
    "The standard error seems to use the true w. The experimenter knows only the count, so each "
    "count has its own width.",
    ERRORS,
)
def _(w, N, z):
    return coverage(w, N, z, lambda p, N: np.sqrt(w * (1 - w) / N))


@exact_coin_coverage.mistake("The width seems to use a variance for the standard error.", ERRORS)
def _(w, N, z):
    return coverage(w, N, z, lambda p, N: p * (1 - p) / N)


@exact_coin_coverage.mistake(
    "The width seems to use the spread of one toss, not that of an average of N.", ERRORS
)
def _(w, N, z):
    return coverage(w, N, z, lambda p, N: np.sqrt(p * (1 - p)))


@exact_coin_coverage.mistake("N seems to have slipped outside the square root.", ERRORS)
def _(w, N, z):
    return coverage(w, N, z, lambda p, N: np.sqrt(p * (1 - p)) / N)


@exact_coin_coverage.mistake("The standard error seems to use N − 1. This recipe does not.", ERRORS)
def _(w, N, z):
    return coverage(w, N, z, lambda p, N: np.sqrt(p * (1 - p) / (N - 1)))


@exact_coin_coverage.mistake(
    "Every count seems to get the same weight, but some are far more probable than others.",
    "The likelihood",
)
def _(w, N, z):
    return catches(w, N, z).mean()


@exact_coin_coverage.mistake(
    "Each count seems to get the probability of one sequence, but many sequences share a count.",
    "The likelihood",
)
def _(w, N, z):
    h = np.arange(N + 1)
    return (w**h * (1 - w) ** (N - h)) @ catches(w, N, z)


@exact_coin_coverage.mistake(
    "Each count seems to be weighted as if its own estimate were true. The tosses come from the "
    "true w."
)
def _(w, N, z):
    return np.array([counts(h / N, N)[1][h] for h in range(N + 1)]) @ catches(w, N, z)


@exact_coin_coverage.mistake(
    "Every count seems to succeed. Is the interval centred on w itself, or are its two ends "
    "joined by `or`?"
)
def _(w, N, z):
    return 1.0


@exact_coin_coverage.mistake("The multiplier seems to be fixed at 1.96. Use the argument `z`.")
def _(w, N, z):
    return counts(w, N)[1] @ catches(w, N, 1.96)


@exact_coin_coverage.mistake(
    "That is what the Gaussian approximation promises. The task is to find what the recipe "
    "delivers, count by count."
)
def _(w, N, z):
    return math.erf(z / math.sqrt(2))


known_mean_variance = Written(stars=2)
