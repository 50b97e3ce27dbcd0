"""Sample data from random Bayesian networks, with Weka's generator."""

import numpy as np
from numpy.typing import NDArray

from wekaens.jvm.instances import Attribute, from_instances
from wekaens.jvm.runtime import explained, java


def sample_network(
    *, variables: int, arcs: int, cardinality: int, rows: int, seed: int
) -> tuple[tuple[Attribute, ...], NDArray[np.float64], NDArray[np.float64]]:
    """Return the attributes, values and weights of rows from one network with random tables."""
    generator = java("weka.datagenerators.classifiers.classification.BayesNet")()
    with explained("sample a Bayesian network"):
        generator.setNumAttributes(variables)
        generator.setNumArcs(arcs)
        generator.setCardinality(cardinality)
        generator.setNumExamples(rows)
        generator.setSeed(seed)  # setOptions accepts -S, but the network ignores it.
        generator.defineDataFormat()
        return from_instances(generator.generateExamples())
