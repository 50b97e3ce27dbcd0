"""Weka in a `java` process of its own, which knows nothing of our Python."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from wekaens.jvm.learners import join_options
from wekaens.jvm.runtime import JAR, class_path, java_program

DRIVER = Path(__file__).with_name("RunMany.java")
WEKA_JARS = [jar for jar in class_path() if jar != JAR]
# WEKAENS_TEST_WEKA names the weka.jar of another release, to install our package into.
RELEASES = {"bundled": WEKA_JARS}
if other := os.environ.get("WEKAENS_TEST_WEKA"):
    RELEASES["other"] = [Path(other)]
OURS = [
    "weka.classifiers.meta.AttributeResampling",
    "weka.classifiers.meta.BalancedBagging",
    "weka.classifiers.meta.InputSmearing",
    "weka.classifiers.meta.OutputFlipping",
    "weka.classifiers.meta.RandomPatches",
    "weka.classifiers.trees.FastC45",
    "weka.classifiers.meta.Cragging",
    "weka.classifiers.meta.Subagging",
    "weka.classifiers.meta.VariableBagging",
    "weka.classifiers.trees.FastJ48",
    "weka.classifiers.trees.ThesisJ48",
]


def run_java(words, *, home, jars):
    flags = [
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-Djava.awt.headless=true",
        "-Dfile.encoding=UTF-8",
        "-Dweka.packageManager.offline=true",
        f"-DWEKA_HOME={home}",
    ]
    command = [java_program(), *flags, "-cp", os.pathsep.join(map(str, jars)), *map(str, words)]
    environment = {name: value for name, value in os.environ.items() if name != "WEKA_HOME"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


def run_many(commands, *, home, jars):
    """Return what each command, a list of words, prints."""
    if not shutil.which("javac"):
        pytest.skip("needs a JDK's javac")
    weka = os.pathsep.join(map(str, WEKA_JARS))
    compiler = ["javac", "-J-XX:TieredStopAtLevel=1", "--release", "8", "-nowarn", "-proc:none"]
    subprocess.run([*compiler, "-cp", weka, "-d", home, DRIVER], check=True, capture_output=True)
    script = home / "commands.txt"
    lines = (join_options([str(word) for word in words]) for words in commands)
    script.write_text("\n".join(lines), encoding="utf-8")
    _, *outputs = run_java([DRIVER.stem, script], home=home, jars=[home, *jars]).split("\f\n")
    assert len(outputs) == len(commands)
    return outputs


def figures_in(text):
    """Return the lines from the last summary to the end of the confusion matrix."""
    start = max(text.rfind("\nCorrectly Classified"), text.rfind("\nCorrelation coefficient"))
    assert start > 0, text
    return [line for line in text[start:].split("=== Decomposition")[0].splitlines() if line]
