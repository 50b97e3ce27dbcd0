"""A JVM starts once in a process, so each order of events needs a process of its own."""

import json

from tests.jvm.test_start_up import python

# Whoever started Java, the wrapper's objects and ours work together.
TOGETHER = """
import json, pickle, wekaens
from weka.classifiers import Classifier, Evaluation
from weka.core.classes import Random
from weka.core.converters import load_any_file
from wekaens.interop import evaluate, evaluate_model, load_model

data = load_any_file({iris!r}, class_index="last")
ours = evaluate(data, scheme="cragging:2:2", fast=True, folds=3)
theirs = Evaluation(data)
cragging = Classifier("weka.classifiers.meta.Cragging", options=["-F", "2", "-R", "2"])
theirs.crossvalidate_model(cragging, data, 3, Random(1))

forest = Classifier("weka.classifiers.trees.RandomForest", options=["-I", "2"])
bagged = "weka.classifiers.meta.Bagging -I 2 -W weka.classifiers.trees.ThesisJ48"
study = wekaens.run(data, schemes=[forest, bagged, "bagging:1:2"], runs=1, folds=3, jobs=1)
forest.build_classifier(data)
trained = Evaluation(data)
trained.test_model(forest, data)
print(json.dumps([
    [ours.summary["Mean_absolute_error"], theirs.mean_absolute_error],
    [study.fold_decomposition().query("method.str.startswith('RandomForest')")["L"]
     .round(9).tolist(),
     evaluate(data, classifier=forest, folds=3).folds["Percent_incorrect"].round(9).tolist()],
    [round(evaluate_model(load_model(forest), data).decomposition["L"], 9),
     round(trained.percent_incorrect, 9)],
    [str(pickle.loads(pickle.dumps(ours.model))), str(ours.model)],
]))
"""


AFTER_STOP = """
jvm.stop()
model = ours.model
for call in (lambda: evaluate("iris"), lambda: model.predict(data), model.__str__, model.__repr__):
    try:
        call()
    except wekaens.WekaensError as error:
        assert "Restart Python, and leave out jvm.stop()" in str(error)
    else:
        raise AssertionError("Java is still running")
"""


def assert_together(opening, bundled, **env):
    done = python(opening + TOGETHER.format(iris=str(bundled / "iris.arff")) + AFTER_STOP, **env)

    assert done.returncode == 0, done.stderr
    ours, theirs = zip(*json.loads(done.stdout), strict=True)
    assert ours == theirs


def test_we_work_in_a_jvm_that_the_wrapper_started_without_our_jar(bundled, tmp_path):
    opening = """
import os, weka.core.jvm as jvm
from wekaens.jvm.runtime import java_home
if java_home():
    os.environ["JAVA_HOME"] = str(java_home())
jvm.start()
"""
    assert_together(opening, bundled, WEKA_HOME=str(tmp_path))


def test_the_wrapper_works_in_the_jvm_that_we_started(bundled):
    opening = """
import wekaens, weka.core.jvm as jvm
wekaens.load_dataset("iris")
jvm.start()

# With the plug-in metric registered, as our package does it, evaluate's text stays the same.
from wekaens.jvm.runtime import java
metric = "wekaens.DecompositionMetric"
kind = "weka.classifiers.evaluation.AbstractEvaluationMetric"
java("weka.core.PluginManager").addPlugin(kind, metric, metric)
text = wekaens.interop.evaluate("iris", scheme="bagging:1:2", folds=2).text
assert text.count("Diversity (D)") == 1
"""
    assert_together(opening, bundled)
