"""Analyses of any ensemble, as pure functions of arrays: no JVM, files or plots."""

from wekaens.analysis.bias_variance import BiasVariance, bias_variance
from wekaens.analysis.general import Decomposition, decompose
from wekaens.analysis.voting import combine, one_hot
from wekaens.analysis.zero_one import ZeroOneTerms, decompose_zero_one

__all__ = [
    "BiasVariance",
    "Decomposition",
    "ZeroOneTerms",
    "bias_variance",
    "combine",
    "decompose",
    "decompose_zero_one",
    "one_hot",
]
