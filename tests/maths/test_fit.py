"""`fit`: right, honest, and blind to units."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import integrate, stats
from sklearn.linear_model import BayesianRidge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator
from support import simulated

import blrlib as blr
from blrlib.sklearn import BayesianRegressor


def sample(seed, N, M, signal=2):
    return simulated(np.random.default_rng(seed), N, M, signal)


def brute_force(X, t, x_new):
    """The predictive density, from N × N covariances and a plain double integral."""
    N = len(t)
    Z = (np.vstack([X, x_new]) - X.mean(axis=0)) / X.std(axis=0)
    log_g, log_var = np.arange(-18, 24, 0.2), np.arange(-30, 16, 0.2)[:, None]

    def marginal(Z, t):
        contrasts = np.linalg.svd(np.ones((1, len(t)))).Vh[1:]  # These remove the intercept.
        d, U = np.linalg.eigh(contrasts @ Z @ Z.T @ contrasts.T / N)
        variances = np.exp(log_var)[..., None] * (1 + np.exp(log_g)[:, None] * np.maximum(d, 0))
        density = np.exp(stats.norm.logpdf(U.T @ contrasts @ t, 0, variances**0.5).sum(axis=-1))
        return (density * np.exp(log_g) / (1 + np.exp(log_g)) ** 2).sum() / np.sqrt(len(t))

    return lambda t_new: marginal(Z, np.append(t, t_new)) / marginal(Z[:N], t)


@pytest.mark.parametrize(("N", "M"), [(4, 1), (9, 3), (7, 6), (6, 11)])
def test_against_brute_force(N, M):
    X, t, X_new, t_new = sample(N, N, M)
    pred, density = blr.fit(X, t).predict(X_new[:1]), brute_force(X, t, X_new[:1])
    assert_allclose(np.exp(pred.logpdf(t_new[:3])), [density(v) for v in t_new[:3]], rtol=1e-5)

    def integral(f, low=-np.inf, high=np.inf):
        return integrate.quad(lambda v: f(v) * np.exp(pred.logpdf(v)[0]), low, high)[0]

    (low,), (high,) = pred.interval(0.9)
    assert_allclose(
        [integral(np.ones_like, high=low), integral(np.ones_like, high)], 0.05, rtol=1e-5
    )
    assert_allclose(pred.mean, integral(lambda v: v), rtol=1e-5)
    assert_allclose(pred.var, integral(lambda v: (v - pred.mean[0]) ** 2), rtol=1e-5)


@pytest.mark.parametrize("signal", [0.5, 5])
@pytest.mark.parametrize(("N", "M"), [(6, 1), (6, 5), (20, 18), (20, 40), (200, 10)])
def test_honest_on_simulated_data(N, M, signal):
    inside, gain = [], []
    for seed in range(250):
        X, t, X_new, t_new = sample(seed, N, M, signal)
        pred = blr.fit(X, t).predict(X_new)
        low, high = pred.interval(0.95)
        inside.append((low < t_new) & (t_new < high))
        peer = stats.norm.logpdf(t_new, *BayesianRidge().fit(X, t).predict(X_new, return_std=True))
        gain.append(pred.logpdf(t_new) - peer)
    assert 0.91 <= np.mean(inside) < 0.995
    assert N <= M or np.mean(gain) > -0.002  # At N = 200 the two agree to within chance.


@given(st.integers(0, 10**6), st.sampled_from([3, 8, 40, 3000]), st.integers(1, 9))
def test_units_origins_and_constant_columns_do_not_matter(seed, N, M):
    X, t, X_new, _ = sample(seed, N, M)
    rng = np.random.default_rng(seed)
    scale = rng.choice([-1, 1], M) * 10 ** rng.uniform(-30, 30, M)
    shift, k = scale * 10 ** rng.uniform(-2, 6, M), 10 ** rng.uniform(-30, 30)

    def moved(X):
        return np.column_stack([X * scale + shift, np.full(len(X), 0.1)])

    plain, other = (
        blr.fit(X, t).predict(X_new),
        blr.fit(moved(X), k * (t + 1e6)).predict(moved(X_new)),
    )
    assert_allclose(np.divide(other.interval(), k) - 1e6, plain.interval(), rtol=1e-5, atol=1e-5)


def test_the_band_is_narrowest_in_the_middle_of_the_data():
    pred = blr.fit([99, 100, 101], [1, 2, 4]).predict(np.arange(95, 106))
    low, high = pred.interval(0.95)
    assert np.argmin(high - low) == 5 and np.isfinite(high).all() and np.isinf(pred.var).all()


@pytest.mark.parametrize("noise", [1e-3, 1e-6, 1e-11])
def test_the_band_follows_the_noise_however_small(noise):
    X, _, X_new, _ = sample(0, 200, 3)
    t = X @ [1, 2, 3] + noise * np.random.default_rng(1).standard_normal(200)
    assert_allclose(blr.fit(X, t).predict(X_new).std, noise, rtol=0.15)


@pytest.mark.parametrize("N", [3, 4, 50, 5000])
@pytest.mark.parametrize("slope", [0, 0.3])
def test_data_without_noise_get_the_exact_curve(N, slope):
    model = blr.fit(x := np.linspace(1990, 2020, N), 0.7 + slope * x)
    assert_allclose(model.predict([2100]).interval(), 0.7 + slope * 2100)
    assert "no noise" in repr(model) and model.noise_std == 0


def test_directions_without_data_stay_uncertain():
    x = np.arange(10.0)
    low, high = blr.fit(np.column_stack([x, x]), 2 * x).predict([[3, 3], [3, 9]]).interval()
    assert high[0] - low[0] < 1e-9 and high[1] - low[1] > 5


def test_a_table_keeps_its_names_and_units():
    birds = pd.DataFrame(blr.datasets.penguins().data)
    X, t = birds[["flipper_length", "bill_depth"]], birds["body_mass"]
    model, ml = blr.fit(X, t), blr.maximum_likelihood(blr.design_matrix(X, blr.polynomial(1)), t)
    assert (np.abs(model.w - ml.w) < 0.3 * ml.stderr).all()
    assert_allclose(model.weights.std, ml.stderr, rtol=0.02)
    assert [line.split()[0] for line in repr(model).splitlines()[1:4]] == ["intercept", *X]
    assert_allclose(model.predict(birds).mean, model.predict(X.to_numpy()).mean)
    for first in birds.iloc[0], {"bill_depth": 18.7, "flipper_length": 181}:
        assert_allclose(model.predict(first).mean, model.predict(X).mean[:1])
    assert blr.fit(birds["bill_depth"], t).names == ("intercept", "bill_depth")
    assert pickle.loads(pickle.dumps(model.predict(X))).interval()[0].shape == (342,)
    with pytest.raises(ValueError, match="one column 'bill_depth'"):
        model.predict(birds[["flipper_length", "bill_length"]])
    with pytest.raises(ValueError, match="'Adelie' in row 0, column 'species'"):
        blr.fit(birds, t)
    with pytest.raises(ValueError, match="nan in row 0, column 'bill_depth'"):
        model.predict(X.assign(bill_depth=np.nan))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_estimator():
    check_estimator(BayesianRegressor())
    X, t, X_new, _ = sample(0, 30, 4)
    pipeline, pred = (
        make_pipeline(StandardScaler(), BayesianRegressor()).fit(X, t),
        blr.fit(X, t).predict(X_new),
    )
    assert_allclose(pipeline.predict(X_new, return_std=True), [pred.mean, pred.std])
    assert_allclose(pipeline.predict(X_new), pred.mean)
