"""Bayesian linear regression, small enough to read. Import it as `import blrlib as blr`."""

import importlib
from types import ModuleType

from blrlib import datasets
from blrlib.basis import design_matrix, fourier, gaussian_bumps, polynomial, sigmoid_bumps
from blrlib.discrete import bayes_rule, evidence, probability
from blrlib.gaussian import Gaussian
from blrlib.holdout import leave_one_out
from blrlib.inference import posterior, weight_error
from blrlib.inputs import UndeterminedError
from blrlib.likelihood import MaximumLikelihood, data_error, log_likelihood, maximum_likelihood
from blrlib.prediction import Prediction, predictive
from blrlib.regression import Fit, fit
from blrlib.selection import BestEvidence, log_evidence, maximize_evidence
from blrlib.student import StudentPrediction
from blrlib.summary import Summary, summarize
from blrlib.unknown_noise import NormalInverseGamma

__all__ = [
    "BestEvidence",
    "Fit",
    "Gaussian",
    "MaximumLikelihood",
    "NormalInverseGamma",
    "Prediction",
    "StudentPrediction",
    "Summary",
    "UndeterminedError",
    "bayes_rule",
    "data_error",
    "datasets",
    "design_matrix",
    "evidence",
    "fit",
    "fourier",
    "gaussian_bumps",
    "leave_one_out",
    "log_evidence",
    "log_likelihood",
    "maximize_evidence",
    "maximum_likelihood",
    "polynomial",
    "posterior",
    "predictive",
    "probability",
    "sigmoid_bumps",
    "summarize",
    "weight_error",
]


def __getattr__(name: str) -> ModuleType:
    """`blr.plot` loads matplotlib, so it is imported only when it is first used."""
    if name != "plot":
        raise AttributeError(f"module 'blrlib' has no attribute {name!r}")
    return importlib.import_module("blrlib.plot")
