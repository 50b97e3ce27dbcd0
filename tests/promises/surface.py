"""Everything that a user's program can rely on, as one line for each fact.

At a release: python -m tests.promises.surface > tests/promises/COMMIT/surface.txt
"""

import csv
import dataclasses
import importlib
import inspect
import io
import json
import re
import tempfile
import typing
import warnings
from pathlib import Path

import typer
from typer.testing import CliRunner

import wekaens
from wekaens.cli.app import app
from wekaens.jvm.runtime import JAR, classes_in, java

PACKAGES = ["", ".advice", ".analysis", ".data", ".interop", ".interop.estimators", ".report"]
SMALL = "--scheme base --scheme bagging:1:2 --runs 1 --folds 2"
PRINTERS = [
    f"run iris {SMALL}",
    f"run iris {SMALL} --class petalwidth",
    "advise iris --budget 30 --scheme bagging:1:5",
    "analyse {folder}/members.csv",
    "datasets list",
    "describe iris",
    "evaluate iris --scheme bagging:1:2 --folds 2 --reproduce",
    "evaluate iris --scheme bagging:1:2 --folds 2 --class petalwidth",
    "replicate iris --tables B",
]
FRAMES = """accuracy_bounds bias_variance bias_variance_diversity compare compare_votes consistency
    curve_marks decomposition diversity error_curves fold_decomposition kappa_error kappa_summary
    margin_distribution margin_summary provenance ranking""".split()  # noqa: SIM905


def python_names():
    for package in PACKAGES:
        module = importlib.import_module(f"wekaens{package}")
        for name in module.__all__:
            yield from _member(f"{module.__name__}.{name}", getattr(module, name))


def _member(path, value):
    yield path
    if inspect.isclass(value):
        ours = [each for each in value.__mro__ if each.__module__.startswith("wekaens")]
        names = {name for each in ours for name in vars(each)}
        if dataclasses.is_dataclass(value):
            names |= {field.name for field in dataclasses.fields(value)}
        for name in sorted(name for name in names if not name.startswith("_")):
            yield from _member(f"{path}.{name}", getattr(value, name, None))
        if "__init__" in names:
            yield from _arguments(path, value.__init__)
    elif inspect.isroutine(value) and not inspect.ismethoddescriptor(value):
        yield from _arguments(path, value)


def _arguments(path, function):
    parameters = inspect.signature(function).parameters.values()
    public = [each for each in parameters if each.name != "self" and each.name[0] != "_"]
    for position, each in enumerate(public):
        if each.kind is each.VAR_KEYWORD:
            for options in typing.get_args(each.annotation):
                yield from (f"{path}({name}=)" for name in options.__annotations__)
        elif each.kind is not each.VAR_POSITIONAL:
            yield f"{path}({each.name}=)"
            if each.kind is not each.KEYWORD_ONLY:
                yield f"{path}({each.name} at {position})"
            if each.default is each.empty:
                yield f"{path} requires {each.name}"


def flags(command=None, path="wekaens"):
    command = command or typer.main.get_command(app)
    yield path
    for parameter in command.params:
        usage, _ = parameter.get_help_record(typer.Context(command))
        for flag in parameter.opts if parameter.param_type_name == "option" else ["ARGUMENT"]:
            yield f"{path} {flag}"
            for choices in re.findall(r"[\w-]+(?:\|[\w-]+)+", usage):
                yield from (f"{path} {flag}={choice}" for choice in choices.split("|"))
            if parameter.multiple or parameter.nargs == -1:
                yield f"{path} {flag} repeats"
            if parameter.required:
                yield f"{path} requires {flag}"
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from flags(command.get_command(None, name), f"{path} {name}")


def java_options():
    for name in classes_in(JAR):
        if name.startswith("weka.classifiers.") and "$" not in name:
            found = java(name).class_
            for method in found.getMethods():
                if not method.getDeclaringClass().getName().startswith("java."):
                    types = ", ".join(each.getTypeName() for each in method.getParameterTypes())
                    yield f"{name}.{method.getName()}({types})"
            if not java("java.lang.reflect.Modifier").isAbstract(found.getModifiers()):
                for option in java("java.util.Collections").list(java(name)().listOptions()):
                    if option.name():
                        yield f"{name} -{option.name().lstrip('-')}"


def columns():
    with tempfile.TemporaryDirectory() as name, warnings.catch_warnings(action="ignore"):
        folder = Path(name)
        (folder / "members.csv").write_text("truth,a,b\nx,x,y\ny,y,y\nx,x,x\n")
        for command in PRINTERS:
            words = [word.format(folder=folder) for word in command.split()]
            yield from _csv_columns(command, _printed(*words, "--format", "csv"))
            for key in _keys(json.loads(_printed(*words, "--format", "json"))):
                yield f"{command}: JSON key {key}"

        schemes = ["base", "bagging:1:2", "cragging:2:1"]
        study = wekaens.run("iris", schemes=schemes, runs=1, folds=2, bias_variance=True, out=name)
        _printed("export", name, "--format", "csv")
        yield from _csv_columns("export", (folder / "folds.csv").read_text())
        for column in wekaens.interop.export_study(study, folder / "folds.arff"):
            yield f"export: ARFF attribute {column}"
        needed = {"curve_marks": {"against": schemes[1]}, "kappa_error": {"method": schemes[1]}}
        for method in FRAMES:
            for column in getattr(study, method)(**needed.get(method, {})):
                yield f"Study.{method}: column {column}"


def _printed(*words):
    result = CliRunner().invoke(app, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def _csv_columns(command, text):
    for position, name in enumerate(next(csv.reader(io.StringIO(text)))):
        yield f"{command}: CSV column {position} is {name}"


def _keys(value):
    if isinstance(value, list) and value:
        yield from _keys(value[0])
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield key
            if isinstance(inner, list):
                yield from (f"{key}.{each}" for each in _keys(inner))


def surface():
    return {*python_names(), *flags(), *java_options(), *columns()}


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
