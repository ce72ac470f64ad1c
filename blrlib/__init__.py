"""Bayesian linear regression, small enough to read. Import it as `import blrlib as blr`."""

from blrlib import datasets
from blrlib.basis import design_matrix, fourier, gaussian_bumps, polynomial, sigmoid_bumps
from blrlib.discrete import bayes_rule, evidence, probability
from blrlib.gaussian import Gaussian
from blrlib.inference import posterior, weight_error
from blrlib.inputs import UndeterminedError
from blrlib.likelihood import MaximumLikelihood, data_error, log_likelihood, maximum_likelihood
from blrlib.prediction import Prediction, predictive

__all__ = [
    "Gaussian",
    "MaximumLikelihood",
    "Prediction",
    "UndeterminedError",
    "bayes_rule",
    "data_error",
    "datasets",
    "design_matrix",
    "evidence",
    "fourier",
    "gaussian_bumps",
    "log_likelihood",
    "maximum_likelihood",
    "polynomial",
    "posterior",
    "predictive",
    "probability",
    "sigmoid_bumps",
    "weight_error",
]
