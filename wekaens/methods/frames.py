"""A dataset's rows as Python's own libraries take them."""

from typing import Any

import numpy as np
import pandas as pd

from wekaens.data.dataset import Dataset
from wekaens.jvm.sampling import Rows


def features_and_truth(dataset: Dataset, rows: Rows) -> tuple[pd.DataFrame, "pd.Series[Any]"]:
    """Return the rows' attributes and their classes. Labels are categorical; dates are numbers."""
    columns: dict[str, Any] = {}
    for attribute, values in zip(dataset.attributes, dataset.values[rows].T, strict=True):
        if attribute.kind in ("nominal", "string"):
            codes = np.nan_to_num(values, nan=-1).astype(np.int64)
            columns[attribute.name] = pd.Categorical.from_codes(codes, pd.Index(attribute.labels))
        else:
            columns[attribute.name] = values
    features = pd.DataFrame(columns)
    return features, features.pop(dataset.target.name)
