"""Read a result buffer of the Explorer, or what Weka's command line printed."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from wekaens.core.errors import InputError
from wekaens.core.files import FilePath
from wekaens.data.formats.text import read_text
from wekaens.interop.explorer.result import TERMS

ModeName: TypeAlias = Literal["folds", "split", "training", "test"]

MAX_BYTES = 64 * 2**20

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_HEADING = re.compile(r"^[ \t]*=== (.+) ===[ \t]*$", re.MULTILINE)
_MODES: dict[str, ModeName] = {
    "Stratified cross-validation": "folds",
    "Cross-validation": "folds",
    "Evaluation on test split": "split",
    "Error on test split": "split",
    "Evaluation on training set": "training",
    "Error on training data": "training",
    "Evaluation on test set": "test",
    "Error on test data": "test",
}
_PARTS = ("Predictions on", "Summary", "Detailed Accuracy By Class", "Confusion Matrix")
_RUN = "Run information"
_LOADED = "Model information"
_AGAIN = "Re-evaluation on test set"
_MODEL = "Classifier model (full training set)"

# The command line prints its options but not its class, which the model's first words give away.
# "All the base classifiers" does not: RotationForest, RandomCommittee and others all begin so.
_MODEL_TITLES = {
    "J48 ": "trees.J48",
    "REPTree": "trees.REPTree",
    "RandomTree": "trees.RandomTree",
    "RandomForest": "trees.RandomForest",
    "Random forest of ": "trees.RandomForest",
    "Decision Stump": "trees.DecisionStump",
    "Bagging with": "meta.Bagging",
    "AdaBoostM1": "meta.AdaBoostM1",
    "bagging(": "meta.VariableBagging",
    "balanced(": "meta.BalancedBagging",
    "patches(": "meta.RandomPatches",
    "flipping(": "meta.OutputFlipping",
    "smearing(": "meta.InputSmearing",
    "rotation(": "meta.RotationEnsemble",
    "auto: ": "meta.AutoEnsemble",
    "mixture ": "meta.MixedEnsemble",
    "cragging(": "meta.Cragging",
    "subagging(": "meta.Subagging",
    "attributes(": "meta.AttributeResampling",
    "Naive Bayes Classifier": "bayes.NaiveBayes",
    "IB1 instance-based": "lazy.IBk",
    "Logistic Regression with": "functions.Logistic",
    "Linear Regression Model": "functions.LinearRegression",
    "JRIP rules": "rules.JRip",
    "PART decision list": "rules.PART",
    "ZeroR predicts": "rules.ZeroR",
}
_UNTITLED_MODEL = re.compile(f"(?ms)^(?:{'|'.join(map(re.escape, _MODEL_TITLES))}).*")

CORRECT = "Correctly Classified Instances"
CLASSIFIED_AS = " classified as "
TOTAL = "Total Number of Instances"
UNCLASSIFIED = "UnClassified Instances"
# The summary's figures, with the Experimenter's names for those that it averages.
SUMMARY = {
    CORRECT: None,
    f"{CORRECT} (%)": "Percent_correct",
    "Incorrectly Classified Instances": None,
    "Incorrectly Classified Instances (%)": "Percent_incorrect",
    "Kappa statistic": "Kappa_statistic",
    "Correlation coefficient": "Correlation_coefficient",
    "Mean absolute error": "Mean_absolute_error",
    "Root mean squared error": "Root_mean_squared_error",
    "Relative absolute error": "Relative_absolute_error",
    "Root relative squared error": "Root_relative_squared_error",
    UNCLASSIFIED: None,
    TOTAL: None,
    **dict.fromkeys(TERMS.values()),  # From a Weka with our plug-in metric.
}

_AVERAGE = "Weighted Avg."
_BY_CLASS = re.compile(r"[TF]P Rate|Precision|Recall|F-Measure|MCC|ROC Area|PRC Area")
_MATRIX_ROW = re.compile(r"([\d., ]+)\| [a-z]+ = ?(.*)")
_UNDEFINED = ("?", "NaN", "Infinity", "-Infinity", "∞")


@dataclass(frozen=True)
class Figures:
    """The numbers as printed. ``labels`` and ``confusion`` are empty without a confusion matrix."""

    summary: dict[str, float]
    labels: tuple[str, ...]
    confusion: dict[tuple[str, str], float]

    def named(self) -> dict[str, float]:
        """Return every figure that has a value, by name."""
        cells = {
            f"{truth}{CLASSIFIED_AS}{guess}": n for (truth, guess), n in self.confusion.items()
        }
        return {name: n for name, n in (self.summary | cells).items() if not math.isnan(n)}


@dataclass(frozen=True, kw_only=True)
class Buffer:
    """One saved run. What its text does not say is None or empty."""

    origin: str
    class_name: str | None
    options: str
    relation: str | None
    rows: int | None
    attributes: int | None
    names: tuple[str, ...]
    model: str
    mode: ModeName
    folds: int | None
    percent: float | None
    figures: Figures
    reevaluations: tuple[Figures, ...]
    """What the Explorer appended when it tested the model of all the rows on a test set."""


def read_buffer(path: FilePath, *, encoding: str | None = None) -> Buffer:
    """Return the run in the file. Nothing is instantiated."""
    file, origin = Path(path), str(path)
    if file.is_file() and file.stat().st_size > MAX_BYTES:
        raise InputError(
            f"{origin} holds more than {MAX_BYTES // 2**20} MB, the limit for saved output. "
            "Name the output first and the data second, or save it without its predictions."
        )
    return parse_buffer(read_text(file, encoding=encoding), origin)


def parse_buffer(text: str, origin: str) -> Buffer:
    """Return the run in the text."""
    opening, *parts = _HEADING.split(_COLOUR.sub("", text).replace("\xa0", " "))
    headings, bodies = parts[::2], parts[1::2]
    if (runs := max(headings.count(_RUN), headings.count(_MODEL))) > 1:
        raise InputError(f"{origin} holds {runs} runs. Save each in a file of its own.")
    sections = dict(zip(headings, bodies, strict=True))
    mode, figures, reevaluations = _evaluations(headings, bodies, origin)
    # Weka 3.6's command line prints the model without a heading.
    untitled = _UNTITLED_MODEL.search(opening)
    model = sections.get(_MODEL, untitled[0] if untitled else "")
    model = model.split("\nTime taken to ")[0].strip()

    run = sections.get(_RUN) or sections.get(_LOADED, "")
    options = _escaped(_field("Options", opening) or "")
    class_name = _class_of(model, options)
    if scheme := _field("Scheme", run):
        class_name, options = _unwrapped(scheme)
    listed = re.search(r"^\s*Attributes:.*\n((?s:.*?))^\s*Test mode:", run, re.MULTILINE)
    names = tuple(filter(None, map(str.strip, listed[1].split("\n")))) if listed else ()
    attributes = _count(r"Attributes:\s*(\d{1,9})\b", run)
    percent = re.search(r"Test mode:\s*split (\d+(?:\.\d+)?)%", run)
    return Buffer(
        origin=origin,
        class_name=class_name,
        options=options,
        relation=_field("Relation", run),
        rows=_count(r"Instances:\s*(\d{1,10})\b", run),
        attributes=attributes,
        names=names if len(names) == attributes else (),
        model="" if _MODEL not in sections and mode == "split" else model,  # Not of all rows.
        mode=mode,
        folds=_count(r"Test mode:\s*(\d{1,10})-fold", run),
        percent=float(percent[1]) if percent else None,
        figures=figures,
        reevaluations=tuple(reevaluations),
    )


def _evaluations(
    headings: list[str], bodies: list[str], origin: str
) -> tuple[ModeName, Figures, list[Figures]]:
    """Return the run's test mode and figures, and those of any re-evaluations after it."""

    def figures_at(start: int) -> Figures:
        end = start + 1
        while end < len(headings) and headings[end].startswith(_PARTS):
            end += 1
        return read_figures("".join(bodies[start:end]), origin)

    again = [figures_at(start) for start, heading in enumerate(headings) if heading == _AGAIN]
    again = [figures for figures in again if figures.named()]
    # The command line prints its error on the training data first.
    starts = [position for position, heading in enumerate(headings) if heading in _MODES]
    if starts and (figures := figures_at(starts[-1])).named():
        return _MODES[headings[starts[-1]]], figures, again
    if again and not starts:  # The model was loaded from a file.
        return "test", again[-1], again[:-1]
    raise InputError(
        f"{origin} holds no evaluation of a classifier. In the Explorer's Classify tab, "
        "right-click the result and choose 'Save result buffer'; or save all that Weka's "
        "command line prints. Name that file first, and the data second."
    )


def _field(name: str, text: str) -> str | None:
    found = re.search(rf"^[ \t]*{name}:(.*)", text, re.MULTILINE)
    return found[1].strip() if found else None


def _count(pattern: str, text: str) -> int | None:
    found = re.search(rf"^[ \t]*{pattern}", text, re.MULTILINE)
    return int(found[1]) if found else None


def _escaped(options: str) -> str:
    """Mend the command line's echo, which quotes a word without escaping what is in it."""
    depth, mended = 0, []
    for position, mark in enumerate(options):
        before = options[position - 1] if position else " "
        opens = mark == '"' and before == " " and options[position + 1 : position + 2] != " "
        closes = mark == '"' and not opens and before != "\\"
        depth -= closes
        mended.append(f"\\{mark}" if depth > 0 and mark in '"\\' else mark)
        depth += opens
    return "".join(mended)


def _unwrapped(scheme: str) -> tuple[str, str]:
    """Undo what the Explorer does for a test set with another header; we match by name anyway."""
    wrapped = re.fullmatch(
        r"weka\.classifiers\.misc\.InputMappedClassifier(?: -I| -trim| -M)* -W (\S+)(?: --(.*))?",
        scheme,
    )
    class_name, *options = filter(None, wrapped.groups()) if wrapped else scheme.split(maxsplit=1)
    return class_name, "".join(options).strip()


def _class_of(model: str, options: str) -> str | None:
    if model.startswith("J48 unpruned") and "-U" not in options.split():
        return "weka.classifiers.trees.ThesisJ48"
    known = (name for title, name in _MODEL_TITLES.items() if model.startswith(title))
    return next((f"weka.classifiers.{name}" for name in known), None)


def read_figures(text: str, origin: str) -> Figures:
    """Return the summary, the weighted average over classes, and the confusion matrix."""
    summary: dict[str, float] = {}
    rows: dict[str, list[float]] = {}
    columns: list[str] = []
    for line in (" ".join(line.split()) for line in text.split("\n")):
        where = f"{origin}: in {line!r},"
        if label := next((name for name in SUMMARY if line.startswith(f"{name} ")), None):
            values = _numbers(line.removeprefix(label).replace("%", ""), where)
            names = [name for name in (label, f"{label} (%)") if name in SUMMARY]
            summary |= zip(names, values, strict=False)
        elif line.startswith("TP Rate "):
            columns = [f"{_AVERAGE} {name}" for name in _BY_CLASS.findall(line)]
        elif line.startswith(_AVERAGE):
            summary |= zip(columns, _numbers(line.removeprefix(_AVERAGE), where), strict=False)
        elif row := _MATRIX_ROW.fullmatch(line):
            rows[row[2]] = _numbers(row[1], where)
    if any(len(cells) != len(rows) for cells in rows.values()):
        raise InputError(f"{origin}: the confusion matrix is not square. Save the whole output.")
    confusion = {
        (truth, guess): count
        for truth, cells in rows.items()
        for guess, count in zip(rows, cells, strict=True)
    }
    return Figures(summary, tuple(rows), confusion)


def _numbers(text: str, where: str) -> list[float]:
    # Weka prints some tables with the system's decimal mark, and never groups digits.
    words = text.replace(",", ".").replace("−", "-").split()
    try:
        return [math.nan if word in _UNDEFINED else float(word) for word in words]
    except ValueError:
        raise InputError(f"{where} a figure is not a number. Save the output again.") from None
