import json
import subprocess
import sys

import pytest

from wekaens import load_study

VOTES = "truth,tree,bayes,knn\ncat,cat,cat,dog\ndog,dog,cat,dog\ndog,cat,cat,dog\ndog,dog,dog,dog\n"

WITHOUT_JAVA = """
import sys, jpype
from wekaens.cli.app import app
app(["analyse", *sys.argv[1:]], standalone_mode=False)
sys.exit(jpype.isJVMStarted())
"""


@pytest.fixture
def votes(tmp_path):
    (tmp_path / "votes.csv").write_text(VOTES)
    return tmp_path / "votes.csv"


def test_a_study_and_its_report_are_saved_without_a_jvm(votes, tmp_path, bundled):
    command = [sys.executable, "-c", WITHOUT_JAVA, votes, "--out", tmp_path / "out"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=bundled.parent, check=True)
    assert "3 members predict the classes 'cat' and 'dog' on 4 rows" in done.stdout
    assert "votes" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert load_study(tmp_path / "out").decomposition()["mean"][0] == 25


def test_weights_decide_the_vote(cli, votes):
    done = cli("analyse", votes, "--weight", 1, "--weight", 3, "--weight", 1, "--format", "json")
    values = {row["quantity"]: row["mean"] for row in json.loads(done.stdout)}
    assert (values["L"], values["Lbar"]) == pytest.approx((50, 40))
