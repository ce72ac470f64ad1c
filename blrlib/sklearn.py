"""`fit` as a scikit-learn estimator. It needs the optional extra `sklearn`."""

from typing import Self

from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from blrlib.inputs import Array
from blrlib.regression import fit


class BayesianRegressor(RegressorMixin, BaseEstimator):
    """Linear regression with error bars and nothing to tune.

    Attributes
    ----------
    coef_, intercept_
        The posterior means.
    model_
        The `blrlib.Fit`, which has intervals and log densities.

    Examples
    --------
    >>> BayesianRegressor().fit([[0], [1], [2], [3]], [1, 3, 5, 7]).predict([[4]]).round(6)
    array([9.])
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.model_ = fit(*validate_data(self, X, y, y_numeric=True, ensure_min_samples=2))
        self.intercept_, self.coef_ = self.model_.w[0], self.model_.w[1:]
        return self

    def predict(self, X: ArrayLike, return_std: bool = False) -> Array | tuple[Array, Array]:
        """The predictive mean, and with `return_std` the standard deviation of a new target."""
        check_is_fitted(self)
        rows = validate_data(self, X, reset=False)
        if not return_std:
            return rows @ self.coef_ + self.intercept_
        prediction = self.model_.predict(rows)
        return prediction.mean, prediction.std
