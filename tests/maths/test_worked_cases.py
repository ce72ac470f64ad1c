"""Values worked by hand or published elsewhere."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import PHI_A, T_A, reference

import blrlib as blr

S_A = np.array([[11, -6], [-6, 7]]) / 82


@pytest.mark.parametrize(
    ("t", "m_N"), [(T_A, (48, 26)), ((5, 5, 5), (150, 30)), ((0, 0, 0), (0, 0))]
)
def test_posterior(t, m_N):
    post = blr.posterior(PHI_A, t, alpha=2, beta=4)
    assert_allclose(post.mean, np.array(m_N) / 41, rtol=1e-13)
    assert_allclose(post.cov, S_A, rtol=1e-13)


def test_a_repeated_row_counts_twice():
    post = blr.posterior([*PHI_A, [1, 1]], [*T_A, 3], alpha=2, beta=4)
    assert_allclose(post.mean, np.array([74, 36]) / 53)


def test_predictive():
    pred = blr.predictive(blr.posterior(PHI_A, T_A, alpha=2, beta=4), [[1, 3]], beta=4)
    assert_allclose([pred.mean, pred.curve.var, pred.var], [[126 / 41], [19 / 41], [117 / 164]])


def test_the_intercept_is_uncertain_too():
    post = blr.posterior([[1, -1], [1, 0], [1, 1]], [1, 2, 4], alpha=1, beta=1)
    assert_allclose(blr.predictive(post, [[1, 0]], beta=1).curve.var, 1 / 4)


def test_bishops_ten_points():
    x, t = np.loadtxt(reference("published/curvefitting.txt")).T
    basis = blr.polynomial(9)
    post = blr.posterior(blr.design_matrix(x, basis), t, alpha=0.005, beta=11.1)
    pred = blr.predictive(post, blr.design_matrix(0.5, basis), beta=11.1)
    assert_allclose([pred.mean[0], pred.std[0]], [0.185000, 0.344364], atol=1e-6)


def test_hubbles_table():
    table = np.loadtxt(
        reference("published/hubble1929.csv"), delimiter=",", skiprows=1, usecols=(1, 2)
    )
    nebulae = blr.datasets.hubble()
    assert_allclose(np.column_stack([nebulae["distance"], nebulae["velocity"]]), table)


def test_penguin_counts():
    species = blr.datasets.penguins()["species"]
    assert np.unique(species, return_counts=True)[1].tolist() == [151, 68, 123]


NIST = {  # name: (degree, correct digits)
    "NoInt1": (1, 14),
    "NoInt2": (1, 14),
    "Norris": (1, 11),
    "Pontius": (2, 11),
    "Wampler2": (5, 11),
    "Longley": (1, 10),
    "Wampler1": (5, 8),
    "Wampler3": (5, 8),
    "Filip": (10, 6.5),
    "Wampler4": (5, 6.5),
    "Wampler5": (5, 5),
}


def nist(name):
    path = reference(f"nist/{name}.dat")
    rows = np.loadtxt(path, skiprows=60)
    certified = np.array(re.findall(r"^\s+B\d+\s+(\S+)\s+(\S+)", path.read_text(), re.M), float)
    basis = blr.polynomial(NIST[name][0])
    Phi = blr.design_matrix(rows[:, 1:], basis, bias=not name.startswith("NoInt"))
    return Phi, rows[:, 0], certified


@pytest.mark.parametrize("name", NIST)
def test_nist(name):
    Phi, t, certified = nist(name)
    ml = blr.maximum_likelihood(Phi, t)
    assert_allclose(ml.w, certified[:, 0], rtol=10 ** -NIST[name][1])
    assert_allclose(ml.stderr, certified[:, 1], rtol=1e-6)
    assert np.isinf(ml.beta) == (name in ("Wampler1", "Wampler2"))
