"""From the posterior over standardised weights to what the user asks about, in their own units.

A weight, the intercept and the curve at a new input are all of one form: `level` times the curve's
height at the centre of the data, plus changesᵀw. For the curve at x, the level is 1 and the changes
are x − centre. For one weight, the level is 0 and the changes are 1 in its column alone.
"""

from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from blrlib._inputs import checks
from blrlib._numerics import mixtures
from blrlib._numerics.blocks import by_rows, in_blocks, squared_lengths
from blrlib._numerics.dask_arrays import is_dask
from blrlib._numerics.triangles import multiply, triangularize
from blrlib.fitting.columns import Standardised
from blrlib.fitting.groups import Groups
from blrlib.fitting.mixture import Correlated, Posterior
from blrlib.fitting.rows import Members
from blrlib.student_t import Components, StudentPrediction
from blrlib.typing import Array

ROUNDING_OF_A_WEIGHT = 1e-12  # For columns and targets of length 1.
DRIFT = 1e-7  # A mean that moves by more than this share of its size is of another row.


class Curves:
    """The posterior over curves: the mean `height` at the centre, and the mean `slopes`."""

    def __init__(
        self, columns: Standardised, post: Posterior, groups: Groups | None = None
    ) -> None:
        self.columns = columns
        self.post = post
        self.groups = groups
        mean = post.mean
        w = columns.spectrum.V @ mean[1:]
        if not post.typical_noise:  # In an exact fit, a needless weight is only rounding error.
            w[np.abs(w) < ROUNDING_OF_A_WEIGHT] = 0
        self.height = columns.t_centre + mean[0] * columns.t_unit
        self.slopes = w * columns.per_unit * columns.t_unit

    @property
    def is_a_mixture(self) -> bool:
        return self.post.shrunk or isinstance(self.post, Correlated)

    @property
    def noise(self) -> Array:
        """Each component's squared scale for the noise of a typical row."""
        return self.post.noise * self.columns.t_unit**2

    def distribution(
        self, changes: Array, level: Array, members: Members | None = None
    ) -> StudentPrediction:
        """That of each row, with its group's own intercept if it has `members`."""
        if members is None:
            mean, scale2 = self.moments(changes, level)
        else:
            mean, scale2 = by_rows(self._averaged, changes, level, members, size=self._rows_at_once)
        about = partial(self._about, mean, level, members)
        return self._prediction(mean, scale2, changes, about)

    def at(self, X: Any, members: Members | None) -> StudentPrediction:
        """That of the curve at new rows. They pass in blocks, so may be in a Dask array."""
        centre = self.columns.centre
        M = len(centre)

        def plain(x: Array) -> tuple[Array, Array]:
            return self.moments(x - centre, 1)

        def grouped(x: Array, own: Members) -> tuple[Array, Array]:
            mean, scale2 = self._averaged(x - centre, np.ones(len(x)), own)
            mean[~np.isfinite(x).all(axis=1)] = np.nan  # Even where no weight would carry it.
            return mean, scale2

        if members is None:
            mean, scale2 = in_blocks(plain, X, M, "X_new")
        else:
            mean, scale2 = in_blocks(grouped, X, M, "X_new", members, size=self._rows_at_once)
        if not self.is_a_mixture:
            return self._prediction(mean, scale2)
        # A mixture's intervals need the rows again, and the caller's own may change before then.
        about = partial(self._about, mean, np.broadcast_to(1.0, len(mean)), members)
        if is_dask(X):
            return self._prediction(mean, scale2, X, partial(self._read_again, mean.copy(), about))
        return self._prediction(mean, scale2, checks.numeric(X, "X_new") - centre, about)

    def moments(self, changes: Array, level: Array | float) -> tuple[Array, Array]:
        """For each row, the mean, and the variance times (ν − 2)/ν."""
        columns = self.columns
        post = self.post
        mean = changes @ self.slopes
        mean += level * self.height
        of_height, of_slopes = self._spread
        spread = multiply(of_slopes, changes.T)
        spread[0] += level * of_height
        scale2 = squared_lengths(spread.T)
        if columns.spectrum.rank < len(self.slopes):
            across = columns.across(changes, level)
            scale2 += across * (post.unseen * columns.t_unit**2 if post.unseen < np.inf else 0)
            scale2[self._unknown(changes, across)] = np.inf
        return mean, scale2

    def each(self, changes: Array, level: Array, members: Members | None) -> tuple[Array, Array]:
        """For each row and each component, the centre and the squared scale."""
        columns = self.columns
        post = self.post
        x = columns.coordinates(changes, level)
        across = columns.across(changes, level)
        centres: Array
        if members is None:
            centres = x @ post.means.T
            scale2 = post.scale2(x)
        else:
            centres, scale2 = self._in_groups(x, members)
        if post.prior_spread is not None:
            scale2 += np.outer(across, post.prior_spread)
        scale2 *= columns.t_unit**2
        scale2[self._unknown(changes, across)] = np.inf
        return (level * columns.t_centre)[:, None] + centres * columns.t_unit, scale2

    def prior_share(self, changes: Array, level: Array) -> Array:
        """How much of each row's posterior variance comes from the prior, from 0 to 1."""
        post = self.post
        x = self.columns.coordinates(changes, level)
        unseen = np.zeros((1, 1))
        if post.prior_spread is not None:
            unseen = np.outer(self.columns.across(changes, level), post.prior_spread)
        total = post.scale2(x) + unseen
        shares = np.divide(
            post.from_prior(x) + unseen, total, out=np.zeros_like(total), where=total > 0
        )
        return shares @ post.probabilities

    def _in_groups(self, x: Array, members: Members) -> tuple[Array, Array]:
        """Given θ, a group's uⱼ is Gaussian, with mean λ(t̄ⱼ − x̄ⱼᵀθ) and variance (1 − λ)τ²."""
        post = self.post
        assert self.groups and isinstance(post, Correlated)
        lam = self.groups.pooling(post.g, members)
        x_bar = self.groups.means[members, :-1]
        t_bar = self.groups.means[members, -1:]
        centres = x @ post.means.T + lam * (t_bar - x_bar @ post.means.T)
        of_offset = post.g * post.noise / (1 + self.groups.sizes[members, None] * post.g)
        return centres, post.scale2_less(x, lam, x_bar) + of_offset

    @property
    def _rows_at_once(self) -> int:
        return mixtures.rows_at_once(len(self.post.probabilities))

    def _prediction(
        self, mean: Array, scale2: Array, inputs: Any = None, about: Any = None
    ) -> StudentPrediction:
        curves = about if self.is_a_mixture else None
        parts = Components(self.post.probabilities, self.noise, inputs, curves)
        return StudentPrediction(mean, self.post.dof, scale2, parts)

    def _averaged(self, changes: Array, level: Array, members: Members) -> tuple[Array, Array]:
        """`moments`, from those of each component."""
        p = self.post.probabilities
        centres, own = self.each(changes, level, members)
        mean = centres @ p
        between = (centres - mean[:, None]) ** 2 * max(1 - 2 / self.post.dof, 0)
        return mean, (own + between) @ p

    def _about(
        self, mean: Array, level: Array, members: Members | None, changes: Array, numbers: Any
    ) -> tuple[Array, Array]:
        """`each` for those rows, with the centres measured from the overall mean."""
        own = None if members is None else members[numbers]
        centres, scale2 = self.each(changes, level[numbers], own)
        return centres - mean[numbers, None], scale2

    def _read_again(self, mean: Array, about: Any, x: Any, numbers: Any) -> tuple[Array, Array]:
        """`about` for rows of a Dask array, which must still be those that gave the means."""
        p = self.post.probabilities
        if len(x) == len(numbers):
            centres, scale2 = about(checks.numeric(x, "X_new") - self.columns.centre, numbers)
            size = np.abs(mean[numbers]) + np.sqrt(scale2 @ p) + self.columns.t_unit
            if (np.abs(centres @ p) <= DRIFT * size).all():
                return centres, scale2
        raise ValueError("X_new has changed since it was given to predict. Predict again.")

    def _unknown(self, changes: Array, across: Array) -> NDArray[np.bool_]:
        """Whether each row goes where the data never went, and the prior sets no bound."""
        unbounded = (across > 0) & (self.post.unseen == np.inf)
        return unbounded | self.columns.moves_a_constant(changes)

    @cached_property
    def _spread(self) -> tuple[float, Array]:
        """An R whose RᵀR is the squared scale: the height's one entry, and the slopes' columns."""
        columns = self.columns
        root = self.post.root() * columns.t_unit
        of_slopes = columns.per_unit[:, None] * columns.spectrum.V @ root[1:]
        R = triangularize(np.vstack([root[0], of_slopes]).T)
        return R[0, 0], R[:, 1:]
