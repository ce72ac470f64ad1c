"""The quick routes for many new rows against slow ones, and Dask against rows in memory."""

import pickle
import tracemalloc

import dask
import dask.array as da
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import blrlib as blr
from blrlib._numerics import student
from blrlib._numerics.mixtures import Mixtures

LEVELS = [1e-6, 0.01, 0.5, 0.95, 1 - 1e-12]
RNG = np.random.default_rng(0)
X = RNG.normal(3, 2, (40, 3))
T = X.sum(axis=1) + RNG.normal(size=40)
GROUPS = np.arange(40) % 5
SCALE = RNG.uniform(1, 3, 40)
KINDS = {
    "flat": {},
    "shrunk": {"shrink": True},
    "priors": {"prior": {"x0": (0, 0.3)}},
    "weighted": {"noise_scale": SCALE},
    "grouped": {"groups": GROUPS},
    "weighted and grouped": {"groups": GROUPS, "noise_scale": SCALE},
}
every_kind = pytest.mark.parametrize("options", KINDS.values(), ids=KINDS)


def for_new_rows(options, N):
    return {
        name: np.resize(options[name], N) for name in options.keys() & {"groups", "noise_scale"}
    }


def scipys(dof, *centre_and_scale):
    special = {1: stats.cauchy, np.inf: stats.norm}.get(dof)
    return special(*centre_and_scale) if special else stats.t(dof, *centre_and_scale)


def numbers(pred, t):
    return [pred.mean, pred.std, *pred.interval(), *pred.curve.interval(0.5), pred.logpdf(t)]


@pytest.mark.parametrize("dof", [0.5, 1, 1.3, 2, 5, 29, 1e3, 1e9, np.inf])
def test_the_polynomial_gives_scipys_tail(dof):
    z = np.append(0, np.geomspace(1e-8, 1e8, 5000)) * np.resize([1, -1], 5001)
    reference = scipys(dof)
    density = np.exp(student.log_density(z, dof))
    assert_allclose(density, reference.pdf(z), rtol=1e-9, atol=1e-300)
    assert_allclose(student.tail(z, dof, density), reference.sf(np.abs(z)), rtol=2e-10)


@pytest.mark.parametrize("dof", [1, 3, 30, np.inf])
@pytest.mark.parametrize("disagreement", [1e-4, 0.1, 3])
def test_mixtures_agree_with_scipy(dof, disagreement):
    rng = np.random.default_rng(1)
    p = rng.dirichlet(np.full(12, 0.3), 300)
    centres = disagreement * rng.normal(size=p.shape)
    scales = np.exp(disagreement * rng.normal(size=p.shape))
    ours = Mixtures(p, centres, scales**2, dof)
    each = scipys(dof, centres, scales)

    def averaged(function, values):
        return (p * function(values[:, None])).sum(axis=1)

    t = rng.normal(size=300)
    assert_allclose(np.exp(ours.logpdf(t)), averaged(each.pdf, t), rtol=1e-10)
    assert_allclose(ours.tails(t), [averaged(each.cdf, t), averaged(each.sf, t)], rtol=1e-9)
    for level in LEVELS:
        tail = (1 - level) / 2
        low, high = ours.interval(tail)
        beyond = [averaged(each.cdf, low), averaged(each.sf, high)]
        assert_allclose(beyond, tail, rtol=0, atol=3e-5 * min(tail, level))


@pytest.mark.parametrize(("N", "M"), [(2, 1), (3, 5), (6, 5), (30, 16)])
def test_a_shrunk_interval_holds_its_level_far_from_the_data(N, M):
    rng = np.random.default_rng(2)
    inputs = rng.normal(size=(N, M))
    model = blr.fit(inputs, inputs.sum(axis=1) + rng.normal(size=N))
    curves = model._curves
    p = curves.post.probabilities
    new = rng.normal(size=(40, M)) * np.geomspace(0.01, 1e6, 40)[:, None]
    centres, scale2 = curves.each(new - curves.columns.centre, np.ones(40), None)
    each = scipys(curves.post.dof, centres, np.sqrt(scale2 + curves.noise))
    for level in LEVELS:
        tail = (1 - level) / 2
        low, high = model.predict(new).interval(level)
        allowed = 1e-5 * min(tail, level)
        for beyond, end, outwards in (each.cdf, low, -1), (each.sf, high, 1):
            # Two points leave so sharp a peak that the last digit of an end can matter.
            rounding = outwards * 8 * np.spacing(np.abs(end))
            assert (beyond((end + rounding)[:, None]) @ p < tail + allowed).all()
            assert (beyond((end - rounding)[:, None]) @ p > tail - allowed).all()


@pytest.mark.parametrize("M", [1, 23, 24, 25, 49, 211])
def test_the_banded_product_gives_the_textbook_variance(M):
    rng = np.random.default_rng(6)
    Phi = np.column_stack([np.ones(1501), rng.normal(5, 1, (1501, M))])
    t = rng.normal(size=1501)
    units = np.geomspace(1e-6, 1e6, M)
    Q, _ = np.linalg.qr(Phi)
    RSS = np.sum((t - Q @ (t @ Q)) ** 2)
    pred = blr.fit(Phi[:, 1:] * units, t).predict(Phi[:, 1:] * units)
    assert_allclose(pred.curve.var, RSS / (pred.dof - 2) * (Q**2).sum(axis=1), rtol=1e-10)


def test_leaving_out_one_of_many_grouped_rows_is_refitting():
    rng = np.random.default_rng(3)
    groups = rng.integers(0, 30, 3001)
    x = rng.normal(size=(3001, 2))
    t = x.sum(axis=1) + rng.normal(size=30)[groups] + rng.normal(size=3001)
    loo = blr.fit(x, t, groups=groups).leave_one_out()
    for row in 0, 1500, 3000:
        others = np.arange(3001) != row
        refitted = blr.fit(x[others], t[others], groups=groups[others])
        pred = refitted.predict(x[[row]], groups=groups[[row]])
        assert_allclose([loo.mean[row], loo.std[row]], [*pred.mean, *pred.std], rtol=1e-6)
        assert_allclose(loo.log_density[row], pred.logpdf(t[row]), rtol=1e-6)
        ends = np.ravel(pred.interval(1 - 2 * stats.norm.sf(abs(loo.z[row]))))
        assert_allclose(ends[int(loo.z[row] > 0)], t[row], atol=1e-4)


@every_kind
@pytest.mark.parametrize("sizes_are_known", [True, False])
def test_dask_rows_are_predicted_as_numpy_rows(options, sizes_are_known):
    model = blr.fit(X, T, **options)
    new = np.random.default_rng(4).normal(size=(2503, 3))
    lazy = da.from_array(new, chunks=((1, 1300, 0, 1202), 2))
    if not sizes_are_known:
        lazy = lazy[lazy[:, 0] < np.inf]
    given = for_new_rows(options, len(new))
    pred = model.predict(lazy, **{name: da.from_array(given[name], 999) for name in given})
    expected = numbers(model.predict(new, **given), new[:, 0])
    assert_allclose(numbers(pred, new[:, 0]), expected, rtol=1e-9, atol=1e-9)


@every_kind
def test_dask_rows_are_never_all_in_memory(options):
    N, M = 12_000, 400
    rng = np.random.default_rng(5)
    wide = np.zeros((40, M))
    wide[:, :3] = X
    if options.get("shrink"):
        wide += rng.normal(size=wide.shape)
    model = blr.fit(
        np.tile(wide, (11, 1)), np.resize(T, 440), **(options | for_new_rows(options, 440))
    )
    lazy = da.ones((N, M), chunks=(200, M)) * wide[0]
    given = for_new_rows(options, N)
    tracemalloc.start()
    with dask.config.set(scheduler="synchronous"):
        model.predict(lazy, **given).interval()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < lazy.nbytes / 3


@every_kind
def test_a_missing_value_in_a_dask_array_is_named(options):
    new = X.copy()
    new[13, 1] = np.nan
    with pytest.raises(ValueError, match="block 1 of X_new has nan in row 3, column 1"):
        blr.fit(X, T, **options).predict(da.from_array(new, 10), **for_new_rows(options, 40))


def test_rows_that_change_after_predict_give_no_wrong_interval():
    model = blr.fit(X, T, shrink=True)
    new = X.copy()
    lazy = model.predict(da.zeros(X.shape, chunks=-1).map_blocks(lambda _: new.copy()))
    in_memory = model.predict(new)
    expected = in_memory.interval()
    new[7] += 1
    assert_allclose(pickle.loads(pickle.dumps(in_memory)).interval(), expected)
    with pytest.raises(ValueError, match="X_new has changed"):
        lazy.interval()
