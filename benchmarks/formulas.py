"""Formulas, priors and groups beside Bambi and statsmodels: the time, and Bambi's draws.

uv run --with bambi --with "numpy<2.6" python benchmarks/formulas.py
"""

import logging
import statistics
import time
import warnings

import bambi
import numpy as np
import pandas as pd
import pymc
import statsmodels.formula.api as smf

import blrlib as blr

WIDE = 1e6  # The sd of a prior that stands in for a flat one.


def seconds(call, repeats):
    call()  # Whatever compiles or imports has then done so.
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def homes(N, J):
    rng = np.random.default_rng(0)
    county = np.append(np.arange(J), rng.choice(J, N - J, p=rng.dirichlet(np.ones(J))))
    table = pd.DataFrame({"county": county.astype(str), "floor": rng.integers(0, 2, N)})
    table["soil"] = rng.normal(size=J)[county]
    offsets = rng.normal(0, 0.3, J)[county]
    table["t"] = 1.5 - 0.7 * table.floor + 0.4 * table.soil + offsets + rng.normal(0, 0.75, N)
    return table


def sampler(formula, table, prior, groups=None):
    """Bambi's model with our priors, which its flat ones become by one added term."""
    priors = {name: bambi.Prior("Normal", mu=mean, sigma=sd) for name, (mean, sd) in prior.items()}
    priors |= {"Intercept": bambi.Prior("Flat"), "sigma": bambi.Prior("HalfFlat")}
    if groups:
        formula += f" + (1|{groups})"
        priors[f"1|{groups}"] = bambi.Prior("Normal", mu=0, sigma=bambi.Prior("HalfFlat"))
    model = bambi.Model(formula, table, priors=priors)
    model.build()
    with model.backend.model as graph:
        log_prior = -pymc.math.log(graph["sigma"])
        if groups:
            log_prior += pymc.logp(pymc.HalfCauchy.dist(graph["sigma"]), graph[f"1|{groups}_sigma"])
        pymc.Potential("ours", log_prior)
    return lambda **options: model.fit(progressbar=False, random_seed=0, **options).posterior


def agreement(model, posterior, groups):
    """The largest gap between the means, in our sds, and the largest relative gap in the sds."""
    ours = pd.DataFrame(model.sample(200_000, 0))
    theirs = {"intercept": posterior["Intercept"], "noise_std": posterior["sigma"]}
    for name in model.names[1:]:
        term, _, level = name.removesuffix("]").partition("[")
        theirs[name] = posterior[term].sel({f"{term}_dim": level}) if level else posterior[term]
    if groups:
        theirs["group_std"] = posterior[f"1|{groups}_sigma"]
        for label in model.groups.names:
            theirs[f"{groups}[{label}]"] = posterior[f"1|{groups}"].sel(
                {f"{groups}__factor_dim": label}
            )
    theirs = pd.DataFrame({name: draws.to_numpy().ravel() for name, draws in theirs.items()})
    means = ((theirs.mean() - ours.mean()) / ours.std()).abs().max()
    return means, (theirs.std() / ours.std() - 1).abs().max()


def main():
    birds = pd.DataFrame(blr.datasets.penguins().data)
    houses = homes(900, 85)
    on_birds = "body_mass ~ flipper_length + species"
    on_houses = "t ~ floor + soil"
    cases = [
        ("penguins", on_birds, birds, {}, None),
        (
            "penguins, with priors",
            on_birds,
            birds,
            {"flipper_length": (30, 5), "species": (0, 200)},
            None,
        ),
        ("900 rows in 85 groups", on_houses, houses, {}, "county"),
        ("the same, with a prior", on_houses, houses, {"floor": (0, 0.1)}, "county"),
    ]
    print("| Model | `fit`, ms | and printed | Bambi | statsmodels | Gap in means | Gap in sds |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for label, formula, table, prior, groups in cases:

        def fit(formula=formula, table=table, prior=prior, groups=groups):
            return blr.fit(formula, table, prior=prior, groups=groups)

        def classical(formula=formula, table=table, groups=groups):
            if groups:  # Its default optimiser takes ten times as long here, and does not converge.
                return smf.mixedlm(formula, table, groups=groups).fit(method="powell")
            return smf.ols(formula, table).fit()

        ours = seconds(fit, 50)
        printed = seconds(lambda: repr(fit()), 20)
        theirs = "" if prior else f"{seconds(classical, 30) / ours:.1f}×"
        terms = {term.strip(): (0, WIDE) for term in formula.partition("~")[2].split("+")}
        sample = sampler(formula, table, terms | prior, groups)
        sampled = seconds(sample, 1)
        means, sds = agreement(fit(), sample(draws=5000), groups)
        print(
            f"| {label} | {1000 * ours:.1f} | {1000 * printed:.1f} | {sampled / ours:.0f}× "
            f"| {theirs} | {means:.2f} sd | {sds:.0%} |",
            flush=True,
        )

    many = homes(1_000_000, 10_000)
    print("\n| A million rows in 10,000 groups | Seconds |\n|---|--:|")
    start = time.perf_counter()
    model = blr.fit(on_houses, many, groups="county")
    print(f"| `fit` | {time.perf_counter() - start:.1f} |")
    for label, call in (
        ("`predict`, at every row", lambda: model.predict(many)),
        ("`leave_one_out`", model.leave_one_out),
    ):
        start = time.perf_counter()
        call()
        print(f"| {label} | {time.perf_counter() - start:.1f} |")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    main()
