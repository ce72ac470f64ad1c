"""Tasks for lecture 07."""

import numpy as np
from numpy.linalg import inv

import blrlib as blr
from blrcourse.tasks import Choice, Number, Written, function

GAUSSIAN = "The targets as one Gaussian"
MISTAKES = "Common mistakes"
GAMMA = "The effective number of parameters"
LINE = np.array([[1.0, 0], [1, 1], [1, 2], [1, 3]]), np.array([1.0, 3, 2, 5])


def regression(rng, case):
    """Off-centre inputs, real noise, N ≠ M, and precisions far from 1 and from each other."""
    N, M = [(7, 3), (13, 2), (8, 4), (10, 5), (17, 3), (5, 2)][case]
    Phi = np.column_stack([np.ones(N), rng.normal(0.8, 1, (N, M - 1))])
    t = Phi @ rng.normal(0, 1, M) + rng.normal(0, 0.5, N)
    return Phi, t, rng.uniform(0.2, 0.7), rng.uniform(3, 9)


def log_normal(miss, var):
    return -np.log(2 * np.pi * var) / 2 - miss**2 / (2 * var)


one_target_evidence = Number(
    log_normal(1, 3**2 / 0.5 + 1 / 0.25),
    {
        log_normal(1, 18): "The noise seems to be missing from the target's variance.",
        log_normal(1, 10): "The input seems not to be squared. How does a variance scale?",
        log_normal(1, 4): "That is the likelihood of w = 0. The weight is uncertain too.",
        log_normal(0, 4): "That is the best weight's likelihood. The evidence averages over all.",
        log_normal(1, 6): "The input seems to be missing. It multiplies the weight.",
        log_normal(1, 4.75): "The precisions seem to be used as if they were variances.",
        log_normal(1, 38): "α and β seem to have changed places.",
        log_normal(1, 22**2): "The variance seems to be used as a standard deviation.",
        log_normal(1, 22) + np.log(2 * np.pi) / 2: "The term with 2π is missing.",
        log_normal(1, 22) + np.log(22): "The logarithm of the variance has the wrong sign.",
        np.exp(log_normal(1, 22)): "That is the evidence itself; its logarithm is asked for.",
    },
    section=GAUSSIAN,
)

larger_model_probability = Number(
    np.e**2 / (np.e**2 + 4),
    {
        np.e**2 / (np.e**2 + 1): "The prior probabilities of the models seem to be ignored.",
        4 / (np.e**2 + 4): "That is the probability of the line.",
        np.e**2: "That is the Bayes factor, which is not a probability.",
        np.e**2 / 4: "Those are the posterior odds. They still have to become a probability.",
        np.e**2 / (np.e**2 + 0.25): "The prior probabilities seem to be swapped.",
        1 / (4 * np.e**2 + 1): "The Bayes factor is upside down. Which log evidence is higher?",
        100 / 104: "These are natural logarithms, not logarithms to base 10.",
        1 / 3: "The difference of the logarithms seems to be used as the Bayes factor itself.",
        200 / 1008: "The logarithms seem to be used as if they were the evidences.",
    },
    section="Choosing the degree",
)

parameters_in_use = Number(
    36 / 38 + 4 / 6 + 1 / 3,
    {
        4: "That counts the weights. The data do not determine them all.",
        3: "That is the rank. A direction that is measured weakly counts only in part.",
        9 / 11 + 1 / 3 + 1 / 9: "β seems to be missing, or to have changed places with α.",
        2 / 38 + 2 / 6 + 2 / 3 + 1: "That adds up the prior's shares, not the data's.",
        2 / 38 + 2 / 6 + 2 / 3: "That adds up the prior's shares in the measured directions.",
        41 / 43: "The eigenvalues seem to be summed first. Each direction has its own share.",
        72 / 73 + 8 / 9 + 2 / 3: "α seems to be inverted. It is already a precision.",
        2.25 / 4.25 + 0.25 / 2.25 + 1 / 33: "β seems to be inverted. It is already a precision.",
    },
    section=GAMMA,
)

vaguer_prior = Choice(
    "d",
    {
        "a": "The predictions hardly change. But the evidence averages over the prior, and so "
        "starts by predicting with no data at all.",
        "b": "A wider prior allows more curves. How much probability is left for the good ones?",
        "c": "Both do fall. Is the price of a wider prior paid once, or once for each weight?",
    },
    stars=2,
    section="Two different questions",
)


def with_prior(rng, case):
    Phi, t, _, beta = regression(rng, case)
    M = Phi.shape[1]
    L = rng.normal(0, 0.5, (M, M))
    return Phi, t, rng.normal(0.5, 1, M), L @ L.T + 0.3 * np.eye(M), beta


@function(
    example=(*LINE, np.array([1.0, 2]), np.array([[2.0, 1], [1, 2]]), 4.0),
    inputs=with_prior,
    instead_of=[blr.log_evidence],
    stars=2,
    section=GAUSSIAN,
)
def log_marginal(Phi, t, m_0, S_0, beta):
    return blr.log_evidence(Phi, t, prior=blr.Gaussian(m_0, S_0), beta=beta)


def covariance(Phi, S_0, beta):
    return Phi @ S_0 @ Phi.T + np.eye(len(Phi)) / beta


def height(miss, C, *, square=1, det=1, dimensions=None):
    """A Gaussian log density, with a handle on each of its three terms."""
    constant = (len(C) if dimensions is None else dimensions) * np.log(2 * np.pi)
    return -(square * miss @ inv(C) @ miss + det * np.linalg.slogdet(C)[1] + constant) / 2


@log_marginal.mistake("The prior mean seems to be ignored. Which targets does this prior expect?")
def _(Phi, t, m_0, S_0, beta):
    return height(t, covariance(Phi, S_0, beta))


@log_marginal.mistake("β seems to be used as the noise's variance. It is a precision.")
def _(Phi, t, m_0, S_0, beta):
    return height(t - Phi @ m_0, covariance(Phi, S_0, 1 / beta))


@log_marginal.mistake("S_0 seems to be inverted. Here it is covariances that add, not precisions.")
def _(Phi, t, m_0, S_0, beta):
    return height(t - Phi @ m_0, covariance(Phi, inv(S_0), beta))


@log_marginal.mistake("The log-determinant seems to have the wrong sign.", MISTAKES)
def _(Phi, t, m_0, S_0, beta):
    return height(t - Phi @ m_0, covariance(Phi, S_0, beta), det=-1)


@log_marginal.mistake("The log-determinant seems to be missing, so a wide model pays nothing.")
def _(Phi, t, m_0, S_0, beta):
    return height(t - Phi @ m_0, covariance(Phi, S_0, beta), det=0)


@log_marginal.mistake("The determinant seems to be used without taking its logarithm.")
def _(Phi, t, m_0, S_0, beta):
    C = covariance(Phi, S_0, beta)
    return height(t - Phi @ m_0, C, det=0) - np.linalg.det(C) / 2


@log_marginal.mistake("A factor ½ seems to be missing from the log-determinant.")
def _(Phi, t, m_0, S_0, beta):
    return height(t - Phi @ m_0, covariance(Phi, S_0, beta), det=2)


@log_marginal.mistake("A factor ½ seems to be missing from the quadratic term.")
def _(Phi, t, m_0, S_0, beta):
    return height(t - Phi @ m_0, covariance(Phi, S_0, beta), square=2)


@log_marginal.mistake("The term with 2π seems to be dropped, but a density needs it.")
def _(Phi, t, m_0, S_0, beta):
    return height(t - Phi @ m_0, covariance(Phi, S_0, beta), dimensions=0)


@log_marginal.mistake("The term with 2π counts the weights. What is this a density over?")
def _(Phi, t, m_0, S_0, beta):
    return height(t - Phi @ m_0, covariance(Phi, S_0, beta), dimensions=len(m_0))


@log_marginal.mistake("The targets seem to be treated as independent. They share w.", MISTAKES)
def _(Phi, t, m_0, S_0, beta):
    return log_normal(t - Phi @ m_0, np.diag(covariance(Phi, S_0, beta))).sum()


@log_marginal.mistake("That is the likelihood of m_0. The weights' uncertainty is missing.")
def _(Phi, t, m_0, S_0, beta):
    return log_normal(t - Phi @ m_0, 1 / beta).sum()


@log_marginal.mistake(
    "The quadratic term seems to use the covariance matrix where its inverse belongs."
)
def _(Phi, t, m_0, S_0, beta):
    return height(t - Phi @ m_0, inv(covariance(Phi, S_0, beta)), det=-1)


@function(
    example=(*LINE, 2.0, 4.0),
    inputs=regression,
    returns=("gamma", "alpha_new", "beta_new"),
    stars=2,
    section="Choosing the precisions",
)
def reestimate(Phi, t, alpha, beta):
    return updates(Phi, t, alpha, beta)


def updates(Phi, t, alpha, beta, gamma=None):
    post = blr.posterior(Phi, t, alpha=alpha, beta=beta)
    m_N = post.mean
    gamma = len(m_N) - alpha * np.trace(post.cov) if gamma is None else gamma
    return gamma, gamma / (m_N @ m_N), (len(t) - gamma) / np.sum((t - Phi @ m_N) ** 2)


@reestimate.mistake("β seems to be missing from the eigenvalues. They should be precisions.", GAMMA)
def _(Phi, t, alpha, beta):
    return updates(Phi, t, alpha, beta, updates(Phi, t, alpha, 1)[0])


@reestimate.mistake("The eigenvalues seem to include α already, so it is counted twice.", GAMMA)
def _(Phi, t, alpha, beta):
    lam = alpha + np.linalg.eigvalsh(beta * Phi.T @ Phi)
    return updates(Phi, t, alpha, beta, np.sum(lam / (alpha + lam)))


@reestimate.mistake("γ seems to add up the prior's shares, not the data's.", GAMMA)
def _(Phi, t, alpha, beta):
    return updates(Phi, t, alpha, beta, Phi.shape[1] - updates(Phi, t, alpha, beta)[0])


@reestimate.mistake("Diagonal entries seem to stand in for eigenvalues.", GAMMA)
def _(Phi, t, alpha, beta):
    lam = beta * (Phi**2).sum(axis=0)
    return updates(Phi, t, alpha, beta, np.sum(lam / (alpha + lam)))


@reestimate.mistake("The new β makes no allowance for the parameters that were fitted.", GAMMA)
def _(Phi, t, alpha, beta):
    return *updates(Phi, t, alpha, beta)[:2], updates(Phi, t, alpha, beta, 0)[2]


@reestimate.mistake("The new β allows for all M weights, though the data fix fewer.", GAMMA)
def _(Phi, t, alpha, beta):
    return ..., ..., updates(Phi, t, alpha, beta, Phi.shape[1])[2]


@reestimate.mistake("The new α counts all M weights, though the data fix fewer.", GAMMA)
def _(Phi, t, alpha, beta):
    return ..., updates(Phi, t, alpha, beta, Phi.shape[1])[1], ...


@reestimate.mistake("The new β is twice too large. E_D is only half the sum of squares.")
def _(Phi, t, alpha, beta):
    return ..., ..., 2 * updates(Phi, t, alpha, beta)[2]


@reestimate.mistake("The least-squares weights seem to stand in for the posterior mean.")
def _(Phi, t, alpha, beta):
    return updates(Phi, t, 1e-14, beta, updates(Phi, t, alpha, beta)[0])


@reestimate.mistake("A length seems to stand where a sum of squares belongs. A norm is its root.")
def _(Phi, t, alpha, beta):
    gamma, alpha_new, beta_new = updates(Phi, t, alpha, beta)
    return gamma, np.sqrt(gamma * alpha_new), np.sqrt((len(t) - gamma) * beta_new)


def with_folds(rng, case):
    """Folds of unequal sizes, in no order."""
    Phi, t, alpha, beta = regression(rng, case)
    K = [2, 4, 3, 3, 5, 2][case]
    return Phi, t, rng.permutation(np.arange(len(t)) % K), alpha, beta


@function(
    example=(*LINE, np.array([0, 1, 1, 2]), 2.0, 4.0),
    inputs=with_folds,
    instead_of=[blr.log_evidence],
    stars=3,
    section="Cross-validation",
)
def folds_jointly(Phi, t, fold, alpha, beta):
    def evidence(rows):
        return blr.log_evidence(Phi[rows], t[rows], alpha=alpha, beta=beta)

    return sum(evidence(fold >= 0) - evidence(fold != k) for k in np.unique(fold))


def forecasts(Phi, t, fold, alpha, beta, seen=np.not_equal):
    """Each fold's misses and their covariance, after fitting the rows where `seen(fold, k)`."""
    for k in np.unique(fold):
        rows, out = seen(fold, k), fold == k
        S = inv(alpha * np.eye(Phi.shape[1]) + beta * Phi[rows].T @ Phi[rows])
        yield t[out] - beta * Phi[out] @ S @ Phi[rows].T @ t[rows], covariance(Phi[out], S, beta)


def total(*arguments):
    return sum(height(miss, C) for miss, C in forecasts(*arguments))


@folds_jointly.mistake(
    "Each point seems to be scored alone, as in the lecture. The points of a fold share the same "
    "uncertain weights, so their errors covary.",
    GAUSSIAN,
)
def _(*arguments):
    return sum(log_normal(miss, np.diag(C)).sum() for miss, C in forecasts(*arguments))


@folds_jointly.mistake("The held-out points seem to take part in their own fit.", MISTAKES)
def _(*arguments):
    return total(*arguments, lambda fold, k: fold >= 0)


@folds_jointly.mistake("Each fold seems to be predicted from itself, not from the other folds.")
def _(*arguments):
    return total(*arguments, np.equal)


@folds_jointly.mistake("Each fold seems to be predicted from the prior, with no training points.")
def _(*arguments):
    return total(*arguments, lambda fold, k: fold < 0)


@folds_jointly.mistake(
    "That is the log evidence, which predicts each fold from the earlier folds only.",
    "Two different questions",
)
def _(*arguments):
    return total(*arguments, np.less)


@folds_jointly.mistake("That plugs in the posterior mean. The weights' uncertainty is missing.")
def _(Phi, t, fold, alpha, beta):
    folds = forecasts(Phi, t, fold, alpha, beta)
    return sum(log_normal(miss, 1 / beta).sum() for miss, _ in folds)


@folds_jointly.mistake(
    "Each fold's density seems to be centred on zero. What do the others predict?"
)
def _(Phi, t, fold, alpha, beta):
    folds = enumerate(forecasts(Phi, t, fold, alpha, beta))
    return sum(height(t[fold == k], C) for k, (_, C) in folds)


@folds_jointly.mistake("That is an average over the folds; their sum is asked for.")
def _(Phi, t, fold, alpha, beta):
    return total(Phi, t, fold, alpha, beta) / (fold.max() + 1)


@folds_jointly.mistake("The last fold seems to be left out. The labels start at 0.")
def _(*arguments):
    return sum(height(miss, C) for miss, C in list(forecasts(*arguments))[:-1])


@folds_jointly.mistake("Only the last fold seems to be counted. Is the total overwritten?")
def _(*arguments):
    return height(*list(forecasts(*arguments))[-1])


infinite_alpha = Choice(
    "a",
    {
        "b": "The evidence tested one prior on one basis. Could a real curve need weights that "
        "this prior finds absurd?",
        "c": "The limit is a proper model, with an evidence of its own, and it can be the highest.",
        "d": "α is a precision. Does a large one make the prior wide or narrow?",
    },
    section="When everything is noise",
)

when_noise_wins = Written(stars=3)
