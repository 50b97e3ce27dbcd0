"""The traps of Windows and of other locales, simulated."""

import json
import shlex
import subprocess
import threading
import time

import pytest

from tests.interop.separate_weka import figures_in
from tests.jvm.test_start_up import posix_only, python
from wekaens.interop import evaluate
from wekaens.jvm.threads import interruptibly

ABROAD = """
import json, pickle, shutil, threading
from pathlib import Path
import jpype, pandas as pd
from wekaens.jvm import runtime

runtime.JAR = Path(shutil.copy(runtime.JAR, Path.home()))
launch, options = jpype.startJVM, []
jpype.startJVM = lambda *given, **rest: (options.extend(given), launch(*given, **rest))
from wekaens.interop import evaluate, train

bagged = "weka.classifiers.meta.Bagging -I 2 -W weka.classifiers.trees.ThesisJ48"
result = evaluate("iris", scheme="bagging:1:2", learner=bagged, vote="majority", folds=2)

threading.stack_size(2**18)
chain = pd.DataFrame({"x": range(500), "y": ["a", "b"] * 250})
deep = train(chain, classifier=".RandomTree")
locale = runtime.java("java.util.Locale")
print(json.dumps({
    "options": options,
    "home": str(runtime.java("weka.core.WekaPackageManager").WEKA_HOME),
    "formats": locale.getDefault(locale.Category.FORMAT).getLanguage(),
    "text": result.text,
    "command": result.java_command(),
    "depth": max(line.count("|") for line in str(pickle.loads(pickle.dumps(deep))).splitlines()),
    "stack": threading.stack_size(),
}))
"""


@pytest.fixture(scope="module")
def abroad(tmp_path_factory):
    """What a Turkish user sees, whose folders are not ASCII and whose threads have small stacks."""
    home = tmp_path_factory.mktemp("users") / "Ayşe Müller"
    home.mkdir()
    turkish = {"JAVA_TOOL_OPTIONS": "-Duser.language=tr -Duser.country=TR", "LC_ALL": "C.UTF-8"}
    done = python(ABROAD, HOME=str(home), XDG_CACHE_HOME=str(home / "cache"), **turkish)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout) | {"env": {"WEKA_HOME": str(home), **turkish}}


@posix_only
def test_no_option_of_the_jvm_holds_a_path_that_windows_could_garble(abroad):
    assert "".join(abroad["options"]).isascii()
    assert "Ayşe Müller" in abroad["home"]


@posix_only
def test_a_turkish_locale_loses_no_line_here_or_in_the_java_command(abroad):
    bagged = "weka.classifiers.meta.Bagging -I 2 -W weka.classifiers.trees.ThesisJ48"
    usual = evaluate("iris", scheme="bagging:1:2", learner=bagged, vote="majority", folds=2)
    words = shlex.split(abroad["command"])

    weka = subprocess.run(words, env=abroad["env"], capture_output=True, text=True)

    assert figures_in(weka.stdout) == figures_in(abroad["text"])
    assert figures_in(abroad["text"].replace(",", ".")) == figures_in(usual.text)
    assert abroad["formats"] == "tr"  # An ARFF file's dates are read as in that user's own Weka.


@posix_only
def test_a_chain_shaped_tree_does_not_depend_on_pythons_stack_size(abroad):
    assert abroad["depth"] > 400
    assert abroad["stack"] == 2**18


def test_waiting_for_java_never_blocks_without_a_timeout(monkeypatch):
    timeouts, wait = [], threading.Condition.wait

    def recorded(condition, timeout=None):
        if started.is_set() and threading.current_thread() is caller:
            timeouts.append(timeout)
        return wait(condition, timeout)

    def slow():
        time.sleep(0.05)
        started.set()
        time.sleep(0.5)
        return 7

    caller, started = threading.current_thread(), threading.Event()
    monkeypatch.setattr(threading.Condition, "wait", recorded)

    assert interruptibly(slow) == 7
    assert timeouts
    assert None not in timeouts
