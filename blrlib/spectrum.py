"""A regression seen along the principal axes of Φ, where each weight can be treated alone.

Write Φ = U diag(s) Vᵀ and b = Uᵀt, and let g = β/α. Then t has variance (1 + g sⱼ²)/β along the
jth column of U, and 1/β in every other direction. After one decomposition, trying another g costs
M operations, so all values of g can be tried (lectures 07 and 08).
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from blrlib.inputs import Array
from blrlib.triangular import lengths, rounding


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Only directions that the data determine are kept. `rss` is what least squares leaves."""

    s: Array
    V: Array
    b: Array
    rss: float

    def misfit(self, g: Array) -> Array:
        """Q(g) = tᵀ(I + gΦΦᵀ)⁻¹t, for each g."""
        return self.rss + (1 / (1 + g[:, None] * self.s**2)) @ self.b**2

    def log_volume(self, g: Array) -> Array:
        """ln |I + gΦΦᵀ|, for each g."""
        return np.log1p(g[:, None] * self.s**2).sum(axis=-1)

    def log_g_range(self, N: int) -> tuple[float, float]:
        """Below this range of ln g the prior rules every weight; above it, the evidence falls."""
        if not len(self.s):
            return 0.0, 0.0
        w = self.b / self.s
        fitted = 2 * N * (w @ w) / self.rss if self.rss else 0.0
        return -2 * math.log(self.s[0]), math.log(max(self.s[-1] ** -2, fitted))


def decompose(Phi: Array, t: Array, N: int, sizes: Array, t_size: float) -> Spectrum:
    """The spectrum of N rows, from their stand-in.

    `sizes` and `t_size` are the lengths of the columns as they were stored. They set the rounding
    error, below which a singular value or a residual counts as zero.
    """
    U, s, Vt = _svd(Phi)
    real = s > 4 * rounding(N) * (np.abs(Vt) @ sizes)
    real[N:] = False
    V = Vt.T
    if np.count_nonzero(real) < len(real):
        U, s, V = U[:, real], s[real], V[:, real]
    b = t @ U
    residual = float(lengths(t - U @ b))
    exact = len(s) == N or residual <= 4 * rounding(N) * (t_size + sizes @ np.abs(V @ (b / s)))
    return Spectrum(s, V, b, 0.0 if exact else residual**2)


def _svd(Phi: Array) -> tuple[Array, Array, Array]:
    sizes = [size for size in lengths(Phi).tolist() if size]
    if not sizes:
        return Phi[:, :0], np.zeros(0), Phi[:0]
    if max(sizes) < 1e4 * min(sizes):
        U, s, Vt = np.linalg.svd(Phi, full_matrices=False)
        # This method's errors are relative to the largest singular value.
        return U, s * (s > 4 * rounding(1) * s[0]), Vt
    # Jacobi's method is slower, but keeps the digits of small columns beside huge ones.
    missing = max(Phi.shape[1] - len(Phi), 0)
    s, U, V, scale, _, failed = lapack.dgejsv(np.pad(Phi, [(0, missing), (0, 0)]), joba=0, jobp=0)
    if failed:
        raise np.linalg.LinAlgError("The singular value decomposition of Phi did not converge.")
    return U[: len(Phi)], s * (scale[0] / scale[1]), V.T
