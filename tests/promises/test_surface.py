"""A program written against a release keeps working."""

from pathlib import Path

import pytest

from tests.promises.surface import surface

SNAPSHOTS = sorted(Path(__file__).parent.glob("*/surface.txt"))


@pytest.fixture(scope="module")
def today():
    return surface()


@pytest.mark.parametrize("snapshot", SNAPSHOTS, ids=lambda path: path.parent.name)
def test_all_of_a_releases_surface_is_still_there_and_demands_no_more(snapshot, today):
    released = set(snapshot.read_text().splitlines())
    promised = {line for line in released if " requires " not in line}
    demands = {line for line in today if " requires " in line}

    assert sorted(promised - today) == []
    assert (
        sorted(line for line in demands - released if line.split(" requires ")[0] in released) == []
    )
