"""Streams, merges and Dask give what the data in memory give."""

import tracemalloc

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from dask.distributed import Client, LocalCluster
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from support import problem
from threadpoolctl import threadpool_info, threadpool_limits

import blrlib as blr


def results(*data):
    best, ml = blr.maximize_evidence(*data), blr.maximum_likelihood(*data)
    post, weights = blr.posterior(*data, alpha=2, beta=3), blr.fit(*data).weights
    return np.hstack(
        [best.alpha, best.log_evidence, ml.w, ml.beta, post.mean, post.std, *weights.interval()]
    )


@given(st.integers(0, 10**6), st.sampled_from([12, 900, 30_000]), st.sampled_from([0, 50, 1e4]))
def test_any_split_in_any_order_gives_the_same(seed, N, offset):
    Phi, t = problem(seed, N, 4)
    Phi[:, 1] += offset
    Phi[:, 2] = np.arange(N) > N / 2  # Constant within most blocks, but not overall.
    rng = np.random.default_rng(seed)
    blocks = np.split(np.arange(N), np.sort(rng.integers(0, N, 5)))
    seen = sum(blr.summarize(Phi[blocks[i]], t[blocks[i]]) for i in rng.permutation(6))
    assert_allclose(results(seen), results(Phi, t), rtol=1e-6, atol=1e-8)
    assert_allclose(seen.maximum_likelihood().w, np.linalg.lstsq(Phi, t)[0], rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize("flaw", [0, 1e-9])
def test_a_fit_makes_no_copy_of_the_data(flaw):
    Phi, t = problem(0, 200_000, 20)
    if flaw:
        Phi[:, 2] = Phi[:, 1] + flaw * Phi[:, 2]
    tracemalloc.start()
    blr.fit(Phi, t)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < Phi.nbytes / 10


@pytest.mark.parametrize("offset", [0, 1e3])
def test_several_cores_give_the_same_and_leave_the_blas_as_it_was(offset):
    Phi, t = problem(0, 300_001, 4)
    Phi[:, 1] += offset
    with threadpool_limits(2):
        before = threadpool_info()
        assert_allclose(blr.maximum_likelihood(Phi, t).w, np.linalg.lstsq(Phi, t)[0])
        assert threadpool_info() == before


def test_what_cannot_be_merged_is_refused():
    table = pd.DataFrame({"a": [1, 2], "b": [3, 5]})
    seen = blr.summarize(table, [1, 2])
    for other in table[["b", "a"]], [[1], [2]]:
        with pytest.raises(ValueError, match="same columns"):
            seen + blr.summarize(other, [1, 2])
    with pytest.raises(TypeError, match="needs the rows"):
        blr.leave_one_out(seen, [1, 2], alpha=1, beta=1)


def test_a_cluster_of_processes():
    Phi, t = problem(1, 20_000, 4)
    lazy, lazy_t = da.from_array(Phi, chunks=(900, 3)), da.from_array(t, chunks=7000)
    with (
        LocalCluster(n_workers=3, threads_per_worker=1, dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster),
    ):
        assert_allclose(results(lazy, lazy_t), results(Phi, t), rtol=1e-7)
        design = blr.design_matrix(lazy[:, 1], blr.polynomial(2))
        assert isinstance(design, da.Array)
        assert_allclose(results(design, t), results(np.vander(Phi[:, 1], 3, True), t), rtol=1e-7)
        for call in (
            lambda *data: blr.leave_one_out(*data, alpha=1, beta=2).mean,
            lambda *data: blr.log_likelihood([1, 2, 3, 4], *data, beta=2),
            lambda X, y: blr.fit(X[:, 1], y).predict(X[:9, 1]).std,
        ):
            assert_allclose(call(lazy, lazy_t), call(Phi, t))
        with pytest.raises(ValueError, match=r"block \d+ of Phi has nan in row"):
            blr.summarize(da.where(lazy > 4, np.nan, lazy), lazy_t)


def test_each_block_is_made_once():
    made = []

    def make(block):
        made.append(len(block))
        return block

    table = da.random.default_rng(0).normal(size=(1000, 3), chunks=(50, 3))
    table = table.map_blocks(make, meta=np.empty((0, 0)))
    assert blr.fit(table[:, :2], table[:, 2]).N == sum(made) == 1000
