"""Answers as learners write them: RIGHT must pass, and each of WRONG must draw its phrase."""

import numpy as np
from scipy import stats


def point(Q, count=lambda m: 0.5, square=np.outer, old=1):
    """The batch update on one row. Q gets the old and new residuals, both means, and V."""

    def answer(m, V, a, b, phi, t):
        P = np.linalg.inv(V)
        new = np.linalg.solve(P + square(phi, phi), old * P @ m + phi * t)
        return a + count(m), b + Q(t - phi @ m, t - phi @ new, m, new, V) / 2

    return answer


def size(d, V):
    return d @ np.linalg.inv(V) @ d


def whole(e, r, m, new, V):
    return r**2 + size(new - m, V)


def ends(scale, dof=lambda a: 2 * a, mass=lambda level: level):
    return lambda m, V, a, b, level: stats.t.interval(
        mass(level), dof(a), m, scale(V.diagonal(), a, b)
    )


def usual(v, a, b):
    return (b * v / a) ** 0.5


def gaussian(m, V, a, b, level):
    return stats.norm.interval(level, m, usual(V.diagonal(), a, b))


def rounded(m, V, a, b, level):
    return [m + sign * 1.96 * usual(V.diagonal(), a, b) for sign in (-1, 1)]


def kept(lost=1, occam=1, prior=lambda g: 1, power=2, peak=False, shift=True, removed=1):
    def answer(r, N, k):
        g = k / (1 - k)
        Q = 1 - r**power + r**power / (1 + g) ** removed
        Q = Q / Q.min() if shift else Q
        with np.errstate(all="ignore"):
            p = prior(g) * (k / g) ** (occam / 2) * Q ** ((lost - N) / 2)
            return k[p.argmax()] if peak else np.sum(k * p) / np.sum(p)

    return answer


NOISE, POINT = "chance_noise_exceeds", "noise_after_one_point"
WEIGHTS, KEPT = "student_weight_intervals", "share_of_slope_kept"

RIGHT = [
    ("noise_prior_rate", 45),
    ("student_spread", 3.46),
    ("noise_given_g", 1.22),
    (NOISE, lambda a, b, s: stats.invgamma.sf(s * s, a, scale=b)),
    (NOISE, lambda a, b, s: stats.gamma(a, scale=1 / b).cdf(s**-2)),
    (POINT, point(whole)),
    (POINT, point(lambda e, r, *_: e * r)),
    (WEIGHTS, ends(usual)),
    (KEPT, kept()),
]

WRONG = [
    ("noise_prior_rate", 90, "sum of squared errors"),
    ("student_spread", 2.83, "the scale"),
    ("noise_given_g", 0.707, "RSS alone"),
    ("unbiased_plug_in", "a", "not linear"),
    ("four_precise_points", "d", "repeated row"),
    (NOISE, lambda a, b, s: stats.gamma.sf(s**-2, a, scale=1 / b), "other tail"),
    (NOISE, lambda a, b, s: stats.invgamma.sf(s, a, scale=b), "for a variance"),
    (NOISE, lambda a, b, s: stats.gamma.cdf(s**-2, a, scale=b), "as a scale"),
    (NOISE, lambda a, b, s: stats.gamma.cdf(s**-2, a), "ignored"),
    (NOISE, lambda a, b, s: stats.gamma.sf(s**2, a, scale=1 / b), "that of β"),
    (NOISE, lambda a, b, s: stats.gamma.sf(s, a, scale=1 / b), "Convert"),
    (NOISE, lambda a, b, s: 1 - stats.gamma.cdf(s, a, scale=1 / b), "Convert"),
    (NOISE, lambda a, b, s: stats.gamma.cdf(s**-2, a, 1 / b), "as a shift"),
    (POINT, point(whole, square=np.dot), "flat array"),
    (POINT, point(whole, old=0), "ignore the old one"),
    (POINT, point(lambda e, r, *rest: whole(e, r, *rest) + (e - r) ** 2), "the new V"),
    (POINT, point(whole, lambda m: 1), "whole points"),
    (POINT, point(whole, lambda m: m.size / 2), "count the weights"),
    (POINT, point(lambda *parts: 2 * whole(*parts)), "A half"),
    (POINT, point(lambda e, *_: e * e), "wholly on noise"),
    (POINT, point(lambda e, r, *_: r * r), "only the new residual"),
    (POINT, point(lambda e, r, m, new, V: size(new - m, V)), "only the distance"),
    (POINT, point(lambda e, r, *rest: whole(e, e, *rest)), "All of Q"),
    (POINT, point(lambda e, r, m, new, V: r * r + (new - m) @ V @ (new - m)), "its inverse"),
    (POINT, point(lambda e, r, m, new, V: r * r + size(new, V)), "from zero"),
    (WEIGHTS, gaussian, "a Gaussian's"),
    (WEIGHTS, rounded, "1.96"),
    (WEIGHTS, ends(usual, dof=lambda a: a), "degrees of freedom seem"),
    (WEIGHTS, ends(usual, mass=lambda level: 2 * level - 1), "share it"),
    (WEIGHTS, ends(lambda v, a, b: v**0.5), "for a covariance"),
    (WEIGHTS, ends(lambda v, a, b: usual(v + 1, a, b)), "A weight has none"),
    (WEIGHTS, ends(lambda v, a, b: usual(v, a - 1, b)), "tails twice"),
    (WEIGHTS, ends(lambda v, a, b: usual(v, b, a)), "typical precision"),
    (WEIGHTS, ends(lambda v, a, b: b * v / a), "square root"),
    (KEPT, kept(occam=0), "Occam"),
    (KEPT, kept(lost=0), "intercept"),
    (KEPT, kept(lost=2), "not flat"),
    (KEPT, kept(prior=lambda g: (1 + g) ** -2), "density of g"),
    (KEPT, kept(prior=lambda g: g * (1 + g) ** -2), "density of ln g"),
    (KEPT, kept(removed=2), "prior's term"),
    (KEPT, kept(peak=True), "most probable"),
    (KEPT, kept(power=1), "not to be squared"),
    (KEPT, kept(shift=False), "overflows"),
]
