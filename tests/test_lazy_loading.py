import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import wekaens

SOURCE = Path(wekaens.__file__).parent
HEAVY = {"numpy", "pandas", "scipy", "matplotlib", "jpype", "jinja2", "sklearn", "distributed"}
LAZY = [
    ".".join(file.relative_to(SOURCE.parent).parts[:-1])
    for file in sorted(SOURCE.rglob("__init__.py"))
    if b"attach_stub(" in file.read_bytes()
]


def loaded(code):
    """Return the heavy libraries that a new process has after running the code."""
    program = f"import sys\n{code}\nprint('\\n', *sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=SOURCE.parent
    )
    assert done.returncode == 0, done.stderr
    return HEAVY & set(done.stdout.splitlines()[-1].split())


def loaded_by(*commands):
    lines = [f"assert execute({command}) == 0" for command in commands]
    return loaded("\n".join(["from wekaens.cli.app import execute", *lines]))


def test_help_the_version_and_the_packages_load_nothing_heavy():
    assert loaded_by(["--help"], ["--version"]) == set()
    assert loaded(f"import {', '.join(LAZY)}") == set()


def test_no_command_loads_what_only_some_of_its_work_needs():
    names = [file.stem for file in (SOURCE / "cli" / "commands").glob("[!_]*.py")]
    assert loaded_by(*([name, "--help"] for name in names)) == {"numpy", "pandas"}


def test_a_csv_is_described_without_java(tmp_path):
    (tmp_path / "f.csv").write_text("x,class\n1,a\n2,b\n")
    assert loaded_by(["describe", str(tmp_path / "f.csv")]) == {"numpy", "pandas"}


def test_evaluating_and_predicting_an_arff_file_load_neither_pandas_nor_scipy(tmp_path):
    data, model = str(tmp_path / "f.arff"), str(tmp_path / "f.model")
    header = "@relation f\n@attribute x numeric\n@attribute class {a,b}\n@data\n"
    Path(data).write_text(header + "1,a\n2,b\n4,b\n4,a\n" * 5)
    assert loaded_by(
        ["evaluate", data, "--classifier=J48"],
        ["evaluate", data, "--classifier=RandomForest -I 3", "--folds=2"],
        ["evaluate", "iris", "--scheme=bagging:1:2", "--split=50"],
        ["evaluate", data, "--scheme=bagging:1:2", f"--test={data}", f"--save-model={model}"],
        ["predict", model, data, "--probabilities", "--members"],
    ) == {"numpy", "jpype"}


@pytest.mark.parametrize("name", LAZY)
def test_a_lazy_package_has_and_lists_its_public_names(name):
    package = import_module(name)
    modules = {file.stem for file in Path(package.__file__).parent.iterdir()}
    assert set(package.__all__) <= set(dir(package))
    for public in package.__all__:
        # Importing a module would put it in the place of a function of the same name.
        assert (public in modules) == isinstance(getattr(package, public), type(sys))
    with pytest.raises(AttributeError, match="attribute absent"):
        _ = package.absent


def test_the_everyday_functions_are_at_the_top_level():
    assert wekaens.advise is wekaens.advice.advise
    for name in ("train", "evaluate", "load_model"):
        assert getattr(wekaens, name) is getattr(wekaens.interop, name)
