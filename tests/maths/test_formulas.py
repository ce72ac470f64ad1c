"""Formulas against statsmodels, and all that they must never do in silence."""

import datetime
import pickle
import unicodedata

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import blrlib as blr

BIRDS = pd.DataFrame(blr.datasets.penguins().data)
NEW = BIRDS.iloc[[200, 300]]  # Of one species or two, so they could not give the levels themselves.


@pytest.mark.parametrize(
    "formula",
    [
        "body_mass ~ flipper_length * species",
        "body_mass ~ species + island + I(bill_length**2)",
        "np.log(body_mass) ~ center(flipper_length) * np.log(bill_depth)",
        "body_mass ~ species + flipper_length - 1",
        "body_mass ~ 0 + flipper_length",
        "body_mass ~ species / bill_length",
        "body_mass ~ bs(flipper_length, df=4)",
        "body_mass ~ C(species, Treatment('Gentoo'))",
        "body_mass ~ 1",
    ],
)
@pytest.mark.parametrize("noise_scale", [None, "flipper_length"])
def test_it_agrees_with_statsmodels(formula, noise_scale):
    weights = BIRDS[noise_scale] ** -2 if noise_scale else 1.0
    theirs = smf.wls(formula, BIRDS, weights=weights).fit()
    ours = pickle.loads(pickle.dumps(blr.fit(formula, BIRDS, noise_scale=noise_scale)))
    assert_allclose(np.sort(ours.weights.interval()), np.sort(theirs.conf_int().T), rtol=1e-7)
    assert_allclose(ours.noise_std, theirs.scale**0.5)
    band = theirs.get_prediction(NEW, weights=NEW[noise_scale] ** -2 if noise_scale else 1.0)
    assert_allclose(ours.predict(NEW).interval(), band.conf_int(obs=True).T)
    assert_allclose(ours.predict(NEW).curve.interval(), band.conf_int().T)


def test_engel():
    engel = blr.datasets.engel()
    assert (
        round(blr.fit("food ~ income", engel, noise_scale=engel["income"] ** 0.5).w[1], 2) == 0.54
    )
    model = blr.fit("food ~ income", engel, noise_scale="income")
    assert round(model.w[1], 2) == 0.57 and "× income" in repr(model)


def test_every_kind_of_table_gives_one_answer():
    formula = "body_mass ~ flipper_length * species"
    expected = blr.fit(formula, BIRDS)
    polars = pl.DataFrame(BIRDS.to_dict("list"))
    for table in (
        blr.datasets.penguins(),
        BIRDS.to_dict("list"),
        BIRDS.convert_dtypes(),
        BIRDS.astype({"flipper_length": "uint8", "species": "category"}).set_index("island"),
        BIRDS.astype(object),
        polars,
        polars.cast({"species": pl.Categorical}),
        polars.cast({"species": pl.Enum(["Adelie", "Emperor", "Chinstrap", "Gentoo"])}),
    ):
        model = blr.fit(formula, table)
        assert repr(model) == repr(expected)
        assert_allclose(expected.predict(table).mean, model.predict(BIRDS).mean)
    one = {"species": "Gentoo", "flipper_length": 210}
    assert_allclose(expected.predict(one).mean, expected.predict(pd.Series(one)).mean)
    assert "species[Gentoo]" in expected.names and "measured from Adelie" in repr(expected)


@pytest.mark.parametrize(
    "name",
    [
        "bill length",
        "größe",
        "µ",
        "C",
        "class",
        "Ozone.R",
        "mass (g)",
        "x-ray",
        "a+b",
        "2020",
        "log",
    ],
)
def test_any_name(name):
    table = BIRDS.rename(columns={"bill_length": unicodedata.normalize("NFD", name)})
    expected = blr.fit("body_mass ~ bill_length + log(bill_length) + C(species)", BIRDS)
    for typed in [f"`{name}`", name][: 1 if name in ("a+b", "2020") else 2]:
        model = blr.fit(f"body_mass ~ {typed} + log({typed}) + C(species)", table)
        assert model.names[1:3] == (name, f"log({name})")
        assert_allclose(model.predict(table).mean, expected.predict(BIRDS).mean)


def test_a_dot_is_every_other_column():
    model = blr.fit(
        "log(body_mass) ~ . - bill_depth",
        BIRDS.drop(columns="species").assign(bill_depth=None),
        groups="island",
    )
    assert model.names == ("intercept", "bill_length", "flipper_length")


def test_truth_values_and_text_keep_their_own_operations():
    table = BIRDS.assign(long=BIRDS.bill_length > 45)
    for right, column in (
        ("I(~long)", ~table.long),
        ("long", table.long),
        ("I(island.str.len())", table.island.str.len()),
    ):
        assert_allclose(
            blr.fit(f"body_mass ~ {right}", table).w, blr.fit(column, table.body_mass).w
        )


def test_dates():
    dates = pd.date_range("2001-01-01", periods=60, freq="MS")
    t = 2 * (dates.year + dates.day_of_year / 365) + (dates.month == 7) + np.sin(np.arange(60)) / 99
    forms = dates, dates.date, dates.tz_localize("Asia/Tokyo"), dates.as_unit("s")
    tables = [pd.DataFrame({"t": t, "day": form}) for form in forms]
    for table in [*tables, pl.DataFrame({"t": t.to_numpy(), "day": list(dates.date)})]:
        model = blr.fit("t ~ day + I(day.dt.month == 7)", table)
        assert model.names[1] == "years(day)"
        assert_allclose(model.w[1:], [2, 1], atol=0.01)
    prior = {"day": (0, 1e-3), "I(day.dt.month==7)": (0, 1e-3)}
    assert_allclose(blr.fit(model._reader.formula.text, tables[0], prior=prior).w[1:], 0, atol=0.01)
    for day in "2010-07-01", datetime.date(2010, 7, 1):
        assert_allclose(model.predict({"day": [day]}).mean, 2 * 2010.5 + 1, atol=0.03)


def spoiled(column, value):
    table = BIRDS.astype({column: object}).iloc[5:]
    table.loc[7, column] = value
    return table


@pytest.mark.parametrize(
    ("formula", "table", "message"),
    [
        ("body_mass ~ species", spoiled("species", None), r"'species' has a missing value in row 2 \(labelled 7"),
        ("body_mass ~ species", spoiled("species", " "), "missing value in row 2"),
        ("body_mass ~ bill_depth", spoiled("body_mass", np.nan), "'body_mass' has a missing"),
        ("body_mass ~ bill_depth", spoiled("bill_depth", "lost"), "'lost' in row 2"),
        ("body_mass ~ bill_depth", spoiled("body_mass", "heavy"), "'heavy' in row 2"),
        ("body_mass ~ log(bill_depth)", spoiled("bill_depth", 0), r"log\(bill_depth\) is -inf in row 2"),
        ("t ~ x", {"t": [1, 2, 3], "x": ["1,5", "2,5", "3"]}, "decimal="),
        ("t ~ x", {"t": [1, 2, 3], "x": ["2020-01-01"] * 3}, "dates as text"),
        ("t ~ x", pl.DataFrame({"t": [1, 2, 3], "x": [1, None, 2]}), "missing value in row 1"),
        ("t ~ center(x)", {"t": [1, 2, 3], "x": pd.date_range("2020", periods=3)}, r"years\("),
        ("body_mass ~ bill_depth + bill_depth**2", BIRDS, r"I\(bill_depth\*\*2\)"),
        ("body_mass ~ bill_depth + (1|island)", BIRDS, "groups="),
        ("body_mass ~ flipper", BIRDS, "Is it 'flipper_length'"),
        ("body_mass ~ log(flipper)", BIRDS, "no column 'flipper'"),
        ("species ~ bill_depth", BIRDS, "one column of numbers"),
        ("body_mass + bill_depth ~ species", BIRDS, "one column of numbers"),
        ("body_mass ~ C(species, levels=['Adelie', 'Gentoo'])", BIRDS, "'Chinstrap' in row"),
        ("body_mass ~ species", spoiled("species", "NA"), "'NA' in row 2"),
        ("body_mass ~ log(bill_depth)", spoiled("bill_depth", "lost"), "'lost' in row 2"),
        ("t ~ x", {"t": [1, None], "x": [None, 2]}, r"subset=\['t', 'x'\]"),
        ("body_mass - bill_depth ~ species", BIRDS, r"I\(body_mass - bill_depth\)"),
        ("body_mass", BIRDS, "target ~ inputs"),
        ("body_mass ~ (species", BIRDS, "formula"),
    ],
)  # fmt: skip
def test_what_fit_refuses(formula, table, message):
    with pytest.raises(ValueError, match=message):
        blr.fit(formula, table)


@pytest.mark.parametrize(
    ("formula", "new", "message"),
    [
        ("species", {"species": ["Adelie", "gentoo"]}, "'species' gives 'gentoo' in row 1"),
        ("species", {"species": [1]}, "'species' gives 1 in row 0"),
        ("C(bill_depth > 17) + C(flipper_length // 20)", {"bill_depth": 1, "flipper_length": [0]}, "'flipper_length' gives 0"),
        ("bill_depth", {"bill_depth": [1, np.nan]}, "missing value in row 1"),
        ("bill_depth", {"bill_depth": ["deep"]}, "held numbers"),
        ("bill_depth", {"depth": [1]}, "exactly one column 'bill_depth'"),
        ("I(bill_depth - bill_depth.mean())", NEW, "other rows"),
    ],
)  # fmt: skip
def test_what_predict_refuses(formula, new, message):
    model = blr.fit(f"body_mass ~ {formula}", BIRDS)
    with pytest.raises(ValueError, match=message):
        model.predict(new)


def test_the_table_keeps_names_as_text_and_becomes_a_frame():
    model = blr.fit("t ~ `<b>$x$`", {"t": [1, 3, 2, 5], "<b>$x$": [1, 2, 3, 4]})
    assert "&lt;b&gt;" in model._repr_html_() and "<b>" not in model._repr_html_()
    assert_allclose(model.to_frame(0.5).loc["<b>$x$", "high"], model.weights.interval(0.5)[1][1])


@pytest.mark.parametrize(
    "formula",
    ["y ~ log(1980)", "log(1980) ~ x", "y ~ 1980", "y ~ x:1980", "y ~ x + C(1980)", "y ~ . - 1980"],
)
def test_a_column_named_by_a_number_needs_backticks(formula):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(1, 2, (12, 5)), columns=["y", "x", 1980, 1, 2])
    with pytest.raises(ValueError, match=r"1980 is a number, and not the column.*`1980`"):
        blr.fit(formula, table)
    assert len(blr.fit("y ~ log(`1980`) + poly(x, 2) - 1", table).w) == 3


@pytest.mark.parametrize("formula", ["y ~ 2:x", "y ~ x:2"])
def test_a_multiple_of_a_column_cannot_take_its_name(formula):
    with pytest.raises(ValueError, match=r"Write I\(2 \* x\)"):
        blr.fit(formula, {"x": [1, 2, 3, 4], "y": [1, 3, 2, 5]})
