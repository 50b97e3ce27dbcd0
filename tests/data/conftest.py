import math

import numpy as np
import pytest

from wekaens.data import load_dataset
from wekaens.data.formats import csv_reading
from wekaens.jvm import instances


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a file, and load it."""

    def save_and_load(content, file="sample.csv", **settings):
        path = tmp_path / file
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_dataset(path, **settings)

    return save_and_load


@pytest.fixture(scope="session")
def rows():
    """A dataset's rows as a person reads them: labels as text, missing values as None."""

    def spell(attribute, value):
        if math.isnan(value):
            return None
        return attribute.labels[int(value)] if attribute.labels else value

    return lambda data: [
        tuple(map(spell, data.attributes, row)) for row in np.asarray(data.values).tolist()
    ]


@pytest.fixture
def small_blocks(monkeypatch):
    """Read even a tiny file as a large one is read: a sample first, then block by block."""
    monkeypatch.setattr(csv_reading, "SMALL_FILE", 0)
    monkeypatch.setattr(csv_reading, "_SAMPLE_CELLS", 0)
    monkeypatch.setattr(csv_reading, "_LEAST_SAMPLE_ROWS", 2)
    monkeypatch.setattr(instances, "_BLOCK_CELLS", 0)
    monkeypatch.setattr(instances, "_LEAST_BLOCK_ROWS", 3)


@pytest.fixture
def saved(tmp_path):
    """Save text as a file, and return its path."""

    def save(text, file="new.csv"):
        (tmp_path / file).write_text(text, "utf-8")
        return tmp_path / file

    return save
