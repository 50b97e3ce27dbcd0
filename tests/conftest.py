import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Tests see the bundled datasets only, unless they ask for the `all_datasets` folder.
DATA_FOLDER = Path(os.environ.pop("WEKAENS_DATA", ROOT.parent / "shared" / "arff"))


@pytest.fixture(scope="session", autouse=True)
def _no_downloads(tmp_path_factory):
    os.environ["WEKAENS_CACHE"] = str(tmp_path_factory.mktemp("downloads"))


@pytest.fixture(scope="session")
def bundled():
    """The folder of the nine bundled datasets."""
    return ROOT / "arff"


@pytest.fixture(scope="session")
def all_datasets():
    """A folder with all 38 datasets."""
    if not (DATA_FOLDER / "shuttle.arff").exists():
        pytest.skip("needs all 38 datasets: set WEKAENS_DATA to their folder")
    return DATA_FOLDER


@pytest.fixture(scope="session")
def cli():
    """Run the command line in a process of its own, as a user does."""

    def run(*arguments, env=None, cwd=ROOT):
        return subprocess.run(
            [sys.executable, "-m", "wekaens", *map(str, arguments)],
            capture_output=True,
            text=True,
            cwd=cwd,
            env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
            timeout=300,
        )

    return run
