"""Each equation against something that shares no code with it: mpmath, quadrature, simulation."""

import mpmath as mp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, optimize, stats
from support import PHI_A, T_A, exact_posterior, floats, problem

import blrlib as blr


def test_probability_against_thrown_dice():
    a, b = np.indices((6, 6)) + 1
    x, y = np.random.default_rng(0).integers(1, 7, (2, 400_000))
    assert blr.probability(a + b == 7) == pytest.approx(np.mean(x + y == 7), abs=0.003)
    conditional = blr.probability(a == 6, given=a + b > 9)
    assert conditional == pytest.approx(np.mean(x[x + y > 9] == 6), abs=0.01)


def test_bayes_rule_and_evidence_against_the_beta_distribution():
    w = (np.arange(2000) + 0.5) / 2000
    prior, likelihood = np.full(2000, 1 / 2000), stats.binom.pmf(7, 10, w)
    assert_allclose(2000 * blr.bayes_rule(prior, likelihood), stats.beta.pdf(w, 8, 4), rtol=1e-5)
    assert blr.evidence(prior, likelihood) == pytest.approx(1 / 11)


def test_bases_against_their_definitions():
    x = [-0.3, 0.2, 1.7]
    Phi = blr.design_matrix(
        x,
        blr.polynomial(2),
        blr.fourier(period=3, harmonics=2),
        blr.gaussian_bumps([0, 1], width=0.4),
        blr.sigmoid_bumps([0.5], width=0.2),
        np.tanh,
    )
    for v, row in zip(x, Phi):
        waves = [f(2 * mp.pi * k * v / 3) for k in (1, 2) for f in (mp.sin, mp.cos)]
        bumps = [mp.exp(-((v - c) ** 2) / 0.32) for c in (0, 1)]
        expected = [1, v, v * v, *waves, *bumps, 1 / (1 + mp.exp((0.5 - v) / 0.2)), mp.tanh(v)]
        assert_allclose(row, np.array(expected, float))


def test_bases_of_several_inputs():
    Phi = blr.design_matrix(
        [[2, 3]], blr.polynomial(2), blr.gaussian_bumps([[2, 1]], width=2), bias=False
    )
    assert_allclose(Phi, [[2, 3, 4, 9, np.exp(-0.5)]])
    assert blr.design_matrix([4, 5], blr.polynomial(0)).tolist() == [[1], [1]]


def test_log_likelihood_against_scipy():
    Phi, t = problem(1, 9, 3)
    expected = stats.norm.logpdf(t, Phi @ [1, 2, 3], 7**-0.5).sum()
    assert blr.log_likelihood([1, 2, 3], Phi, t, beta=7) == pytest.approx(expected)


def test_maximum_likelihood_against_a_search():
    Phi, t = problem(2, 15, 3)
    best = optimize.minimize(
        lambda p: -stats.norm.logpdf(t, Phi @ p[:3], np.exp(-p[3] / 2)).sum(), np.zeros(4)
    ).x
    ml = blr.maximum_likelihood(Phi, t)
    assert_allclose([*ml.w, np.log(ml.beta)], best, atol=1e-4)


def test_standard_errors_against_scipy():
    Phi, t = problem(3, 12, 2)
    line = stats.linregress(Phi[:, 1], t)
    assert_allclose(blr.maximum_likelihood(Phi, t).stderr, [line.intercept_stderr, line.stderr])


@pytest.mark.parametrize(("N", "M"), [(1, 1), (2, 5), (12, 4), (900, 4)])
def test_posterior_against_mpmath(N, M):
    Phi, t = problem(4, N, M)
    post = blr.posterior(Phi, t, alpha=0.3, beta=7)
    with mp.workdps(40):
        m, S = exact_posterior(Phi, t, 0.3, 7)
    assert_allclose(post.mean, floats(m), rtol=1e-11)
    assert_allclose(post.cov, floats(S), rtol=1e-10)


@pytest.mark.parametrize("N", [60, 400])
def test_variances_survive_a_badly_conditioned_design(N):
    x = np.linspace(-9, -3, N)
    Phi, t = blr.design_matrix(x, blr.polynomial(10)), np.sin(x)
    pred = blr.predictive(blr.posterior(Phi, t, alpha=1e-12, beta=1e4), Phi[::20], beta=1e4)
    with mp.workdps(80):
        m, S = exact_posterior(Phi, t, 1e-12, 1e4)
        rows = mp.matrix(Phi[::20].tolist())
        mean, cov = floats(rows * m), floats(rows * S * rows.T)
    assert_allclose(pred.mean, mean, atol=1e-6)
    assert_allclose(pred.curve.var, cov.diagonal(), rtol=1e-4)


def test_posterior_and_predictive_against_quadrature():
    axis = np.linspace(-4, 5, 301)
    w = np.stack(np.meshgrid(axis, axis, indexing="ij"), axis=-1)

    def integral(values):
        return integrate.simpson(integrate.simpson(values, x=axis), x=axis)

    joint = stats.norm.pdf(w, 0, 2**-0.5).prod(-1)
    joint *= stats.norm.pdf(T_A, w @ np.transpose(PHI_A), 0.5).prod(-1)
    density = joint / integral(joint)
    post = blr.posterior(PHI_A, T_A, alpha=2, beta=4)
    assert_allclose(np.exp(post.logpdf(w)), density, atol=1e-9)
    new = integral(stats.norm.pdf(2.2, w @ [1, 3], 0.5) * density)
    assert_allclose(blr.predictive(post, [[1, 3]], beta=4).logpdf(2.2), np.log(new))


def test_the_log_posterior_has_two_minus_signs():
    post = blr.posterior(PHI_A, T_A, alpha=2, beta=4)
    constants = [
        post.logpdf(w) + 4 * blr.data_error(w, PHI_A, T_A) + 2 * blr.weight_error(w)
        for w in np.random.default_rng(5).normal(size=(5, 2))
    ]
    assert_allclose(constants, constants[0])


def test_gaussian_against_scipy_and_its_own_samples():
    mean, cov = [1, -2, 0.5], [[2, 0.9, -0.3], [0.9, 1, 0.1], [-0.3, 0.1, 0.5]]
    gaussian = blr.Gaussian(mean, cov)
    draws = gaussian.sample(200_000, 6)
    assert_allclose(
        gaussian.logpdf(draws[:9]), stats.multivariate_normal(mean, cov).logpdf(draws[:9])
    )
    assert_allclose(draws.mean(axis=0), mean, atol=0.02)
    assert_allclose(np.cov(draws.T), cov, atol=0.02)
    assert_allclose(gaussian.precision @ gaussian.cov, np.eye(3), atol=1e-12)


def test_intervals_cover_as_often_as_they_claim():
    rng, hits = np.random.default_rng(7), []
    for _ in range(2500):
        Phi = rng.normal(1, 1, (5, 3))
        y = Phi @ rng.normal(0, 0.5**-0.5, 3)
        t = y + rng.normal(0, 0.5, 5)
        pred = blr.predictive(blr.posterior(Phi[:4], t[:4], alpha=0.5, beta=4), Phi[4:], beta=4)
        bands = (pred.interval(0.9), t[4]), (pred.curve.interval(0.9), y[4])
        hits.append([low[0] < value < high[0] for (low, high), value in bands])
    assert_allclose(np.mean(hits, axis=0), 0.9, atol=0.02)
