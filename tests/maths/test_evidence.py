"""The evidence and its maximum, leave-one-out, and the normal-inverse-gamma model."""

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import integrate, optimize, stats
from support import PHI_A, T_A, problem, reference

import blrlib as blr

seeds = st.integers(0, 10**6)


def marginal(Phi, t, alpha, beta):
    """The evidence as a Gaussian over the targets, with no posterior in sight."""
    return stats.multivariate_normal(cov=Phi @ Phi.T / alpha + np.eye(len(t)) / beta).logpdf(t)


@pytest.mark.parametrize(
    ("Phi", "t", "alpha", "beta", "expected"),
    [
        (PHI_A, T_A, 2, 4, -7.60733082299),
        ([[1]], [0], 1, 1, -np.log(4 * np.pi) / 2),
        (PHI_A, [0, 0, 0], 2, 4, -2.53416009129),
        ([*PHI_A, [1, 1]], [*T_A, 3], 2, 4, -10.1713302353),
    ],
)
def test_worked_cases_whole_and_merged(Phi, t, alpha, beta, expected):
    merged = sum(blr.summarize([row], [value]) for row, value in zip(Phi, t))
    assert blr.log_evidence(Phi, t, alpha=alpha, beta=beta) == pytest.approx(expected, abs=1e-10)
    assert merged.log_evidence(alpha=alpha, beta=beta) == pytest.approx(expected, abs=1e-10)


def test_bishops_ten_points():
    x, t = np.loadtxt(reference("published/curvefitting.txt")).T
    designs = [blr.design_matrix(x, blr.polynomial(degree)) for degree in range(10)]
    values = [blr.log_evidence(Phi, t, alpha=0.005, beta=11.1) for Phi in designs[:5]]
    assert_allclose(values, [-23.102677, -17.884186, -20.308787, -13.934109, -13.712935], atol=1e-6)
    assert [blr.maximize_evidence(Phi, t).alpha for Phi in designs] == [np.inf] * 10


@pytest.mark.parametrize("k", [1e-100, 1e-6, 1, 1e6, 1e100])
def test_the_maximum_does_not_depend_on_units(k):
    best = blr.maximize_evidence([*PHI_A, [1, 3]], k * np.array([1, 3, 4, 7]))
    assert_allclose([best.alpha * k**2, best.beta * k**2], [0.433423571, 3.000844567], rtol=2e-8)


@given(seeds, st.integers(1, 12), st.integers(1, 6))
def test_evidence_against_the_marginal_gaussian(seed, N, M):
    Phi, t = problem(seed, N, M)
    assert blr.log_evidence(Phi, t, alpha=0.3, beta=5) == pytest.approx(marginal(Phi, t, 0.3, 5))


@given(seeds, st.integers(6, 15), st.integers(1, 5), st.sampled_from([0.01, 1, 10]))
def test_the_maximum_is_global(seed, N, M, noise):
    Phi, t = problem(seed, N, M, noise)
    Phi = Phi * 10 ** np.random.default_rng(seed).uniform(-3, 3, M)  # This makes several peaks.
    best, seen = blr.maximize_evidence(Phi, t), blr.summarize(Phi, t)
    assert best.log_evidence == pytest.approx(seen.log_evidence(alpha=best.alpha, beta=best.beta))
    for start in range(-15, 16, 6):
        found = optimize.minimize(
            lambda p: -seen.log_evidence(alpha=np.exp(p[0]), beta=np.exp(p[1])),
            [start, -2 * np.log(noise)],
            bounds=[(-40, 40)] * 2,
        )
        assert -found.fun < best.log_evidence + 1e-5
    if best.alpha < np.inf:
        m = best.posterior.mean
        assert_allclose(
            best.gamma,
            [best.alpha * m @ m, N - 2 * best.beta * blr.data_error(m, Phi, t)],
            rtol=1e-5,
        )


def test_the_maximum_on_raw_years_against_mpmath():
    x = np.arange(1990.0, 2020)
    Phi, t = blr.design_matrix(x, blr.polynomial(3)), ((x - 2003) / 5) ** 2 + np.sin(9 * x) / 50
    best = blr.maximize_evidence(Phi, t)
    with mp.workdps(80):
        P, v = mp.matrix(Phi.tolist()), mp.matrix(t.tolist())

        def exact(alpha, beta):
            C = P * P.T / alpha + mp.eye(30) / beta
            return -(30 * mp.log(2 * mp.pi) + mp.log(mp.det(C)) + (v.T * mp.lu_solve(C, v))[0]) / 2

        assert best.log_evidence == pytest.approx(float(exact(best.alpha, best.beta)), abs=1e-4)
        assert max(exact(best.alpha * k, best.beta) for k in (0.8, 1.25)) < best.log_evidence


def test_no_signal_is_a_usable_result():
    best = blr.maximize_evidence([[1, 0], [1, 1], [1, 2], [1, 3]], [1, -1, -1, 1])
    assert (best.alpha, best.gamma) == (np.inf, 0) and "no signal" in repr(best)
    pred = blr.predictive(best.posterior, PHI_A, beta=best.beta)
    assert_allclose([pred.mean, pred.std], [[0] * 3, [1] * 3])
    assert not blr.posterior(PHI_A, T_A, prior=best.posterior, beta=1).sample(2, 0).any()


@pytest.mark.parametrize(
    ("Phi", "t"),
    [
        (PHI_A, [5, 5, 5]),
        (PHI_A, [0, 0, 0]),
        (PHI_A, [0.1, 0.4, 0.7]),
        ([[1, 0, 0], [0, 9, 0]], [1, 12]),
    ],
)
def test_no_maximum_is_reported(Phi, t):
    with pytest.raises(blr.UndeterminedError, match="no maximum"):
        blr.maximize_evidence(Phi, t)


@given(seeds, st.integers(1, 8), st.integers(1, 6), st.sampled_from([1e-12, 0.3, 50]))
def test_leave_one_out_equals_refitting(seed, N, M, alpha):
    Phi, t = problem(seed, N, M)
    loo = blr.leave_one_out(Phi, t, alpha=alpha, beta=4)
    for n in range(N):
        post = blr.posterior(np.delete(Phi, n, 0), np.delete(t, n), alpha=alpha, beta=4)
        pred = blr.predictive(post, Phi[[n]], beta=4)
        assert_allclose([loo.mean[n], loo.std[n]], [*pred.mean, *pred.std], rtol=1e-6, atol=1e-6)


def test_normal_inverse_gamma_against_quadrature_over_the_noise():
    Phi, t = problem(3, 5, 2)
    mean, V = np.array([0.5, -1]), np.array([[2, 0.4], [0.4, 1]])
    prior = blr.NormalInverseGamma(mean, V, a=1.5, b=0.7)

    def evidence(Phi, t):
        def joint(beta):
            cov = (np.eye(len(t)) + Phi @ V @ Phi.T) / beta
            return stats.multivariate_normal(Phi @ mean, cov).pdf(t) * stats.gamma.pdf(
                beta, 1.5, scale=1 / 0.7
            )

        return np.log(integrate.quad(joint, 0, 80, epsabs=0)[0])

    assert prior.log_evidence(Phi, t) == pytest.approx(evidence(Phi, t))
    post = prior.update(Phi[:1], t[:1]).update(blr.summarize(Phi[1:4], t[1:4]))
    pred = post.predict(Phi[4:])
    assert_allclose(pred.logpdf(t[4]), evidence(Phi, t) - evidence(Phi[:4], t[:4]))

    w, beta = post.sample(400_000, 0)
    draws = w @ Phi[4] + np.random.default_rng(1).normal(0, beta**-0.5)
    assert_allclose(np.ravel(pred.interval(0.9)), np.quantile(draws, [0.05, 0.95]), atol=0.02)
    assert_allclose([*pred.std, *pred.curve.std], [draws.std(), (w @ Phi[4]).std()], rtol=0.01)
