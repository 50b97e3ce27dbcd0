import math

import pytest

from wekaens.data import load_dataset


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

    return lambda data: [tuple(map(spell, data.attributes, row)) for row in data.values.tolist()]
