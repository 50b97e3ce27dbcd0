"""Make Weka classifiers from their command lines."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol, runtime_checkable

from wekaens.core.errors import InputError
from wekaens.jvm.runtime import JAR, JavaObject, classes_in, explained, java

THESIS_J48 = "weka.classifiers.trees.ThesisJ48"
FAST_J48 = "weka.classifiers.trees.FastJ48"
UNPRUNED_REPTREE = "weka.classifiers.trees.REPTree -P"

_J48_OF_2004 = "weka.classifiers.j48.J48"


@runtime_checkable
class WrappedClassifier(Protocol):
    """python-weka-wrapper3's ``Classifier``, whose import would configure logging."""

    def to_commandline(self) -> str:
        """Return the class name and options."""


def make_classifier(command_line: str) -> JavaObject:
    """Return a new classifier from a class name and its options, as Weka's GUI copies them."""
    words = split_options(command_line)
    refuse_old_names(words)
    classifier = _instantiate(words[0] if words else "")
    options = java("java.lang.String")[:](words[1:])
    try:
        with explained(f"use the learner {command_line!r}"):
            if isinstance(classifier, java("weka.core.OptionHandler")):
                classifier.setOptions(options)
    except InputError as error:
        if not str(error).endswith(f"Illegal options: {_left_over(options)}"):
            raise
    # Some classifiers refuse the options that they do not know; others just leave them there.
    if unknown := _left_over(options):
        raise InputError(
            f"{words[0]} does not know the option {unknown!r}. "
            f"Its options are {', '.join(_option_names(classifier))}."
        )
    return classifier


def split_options(command_line: str) -> list[str]:
    """Return the words of a command line, by Weka's rules for quotes."""
    with explained(f"read the options {command_line!r}"):
        return [str(word) for word in java("weka.core.Utils").splitOptions(command_line)]


def join_options(words: Sequence[str]) -> str:
    """Undo ``split_options``."""
    return str(java("weka.core.Utils").joinOptions(java("java.lang.String")[:](list(words))))


def refuse_old_names(words: Sequence[str]) -> None:
    """Fail, with today's names, if the words name J48 as the thesis did."""
    if _J48_OF_2004 in words:
        raise InputError(
            f"{_J48_OF_2004} is J48's name in Weka 3.1.5. Use {THESIS_J48} (without options) "
            "for the thesis's tree, or weka.classifiers.trees.J48 for today's."
        )


def command_line_of(configured: JavaObject) -> str:
    """Return a classifier's or filter's class name, with every option spelt out."""
    return str(java("weka.core.Utils").toCommandLine(configured)).strip()


@cache
def canonical(command_line: str) -> str:
    """Return the command line with its full class name and every option spelt out."""
    return command_line_of(make_classifier(command_line))


def can_use_strings(command_line: str) -> bool:
    """Tell whether the learner accepts string attributes."""
    strings = java("weka.core.Capabilities$Capability").STRING_ATTRIBUTES
    return bool(make_classifier(command_line).getCapabilities().handles(strings))


def _instantiate(name: str) -> JavaObject:
    try:
        with explained(f"load {name}"):
            if name in classes_in(JAR):  # Weka's look-up would search every class first.
                classifier = java(name).class_.getConstructor().newInstance()
            else:
                interface = java("weka.classifiers.Classifier").class_
                classifier = java("weka.core.Utils").forName(interface, name, None)
    except InputError:
        classifier = None
    if not isinstance(classifier, java("weka.classifiers.Classifier")):
        raise InputError(
            f"Weka has no classifier named {name!r}. Give the full class name and then its "
            "options, such as 'weka.classifiers.trees.J48 -U'."
        )
    return classifier


def _left_over(options: JavaObject) -> str:
    return " ".join(str(word) for word in options if word and word != "--")


def _option_names(classifier: JavaObject) -> list[str]:
    if not isinstance(classifier, java("weka.core.OptionHandler")):
        return ["none"]
    options = java("java.util.Collections").list(classifier.listOptions())
    synopses = (str(option.synopsis()).split() for option in options)
    return list(dict.fromkeys(words[0] for words in synopses if words and words[0][0] == "-"))
