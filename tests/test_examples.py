import runpy
import shutil
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[1] / "scripts"
# Each example's arguments, and some of what it prints.
EXAMPLES = {
    "example_compare_schemes.py": (["."], ["iris", "labor", "cragging(2;15)", "Lbar"]),
    "example_decompose_weka_ensembles.py": (["labor.arff"], ["RandomForest -I 10", "DT"]),
    "example_save_model.py": (["iris.arff", "iris.model"], ["Confusion Matrix", "Iris-setosa"]),
}


@pytest.mark.parametrize("name", sorted(script.name for script in SCRIPTS.glob("example_*.py")))
def test_the_example_runs(name, bundled, tmp_path, monkeypatch, capsys):
    arguments, expected = EXAMPLES[name]
    for dataset in ("iris", "labor"):
        shutil.copy(bundled / f"{dataset}.arff", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [name, *arguments])

    runpy.run_path(str(SCRIPTS / name), run_name="__main__")

    printed = capsys.readouterr().out
    assert [text for text in expected if text not in printed] == []
