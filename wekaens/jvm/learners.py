"""Make Weka classifiers from their command lines."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Protocol, runtime_checkable

from wekaens.core.errors import InputError
from wekaens.core.wording import joined
from wekaens.jvm.installation import how_to_add, installation
from wekaens.jvm.runtime import JavaObject, explained, java

THESIS_J48 = "weka.classifiers.trees.ThesisJ48"
FAST_J48 = "weka.classifiers.trees.FastJ48"
UNPRUNED_REPTREE = "weka.classifiers.trees.REPTree -P"

_PACKAGES = ("bayes", "functions", "lazy", "meta", "misc", "rules", "trees")
_J48_OF_2004 = "weka.classifiers.j48.J48"
_HEADING = re.compile(r"Options specific to .*?([\w.]+):")
# Weka writes these two filters' empty lists as a bare flag, which it cannot read back.
_EMPTY_LIST = re.compile(
    r"(\.AddValues -C \S+) -L(?=\\*\"|$| -S\b)"
    r"|(\.MergeInfrequentNominalValues (?:-[\w-]+ )*?-N \d+) -R(?=\\*\"|$| -[SV]\b)"
)


@runtime_checkable
class WrappedClassifier(Protocol):
    """python-weka-wrapper3's ``Classifier``, whose import would configure logging."""

    def to_commandline(self) -> str:
        """Return the class name and options."""


def make_classifier(command_line: str) -> JavaObject:
    """Return a new classifier from a class name and its options, as Weka's GUI copies them."""
    words = with_packages(split_options(command_line))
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
        raise InputError(_misplaced(words[0], unknown, classifier))
    return classifier


def split_options(command_line: str) -> list[str]:
    """Return the words of a command line, by Weka's rules for quotes."""
    with explained(f"read the options {command_line!r}"):
        words = java("weka.core.Utils").splitOptions(without_empty_lists(command_line))
    return list(map(str, words))


def join_options(words: Sequence[str]) -> str:
    """Return the command line of these words, by Weka's rules for quotes."""
    return str(java("weka.core.Utils").joinOptions(list(words)))


def split_at_dashes(words: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """Return the words before the first ``--``, and those after it, which are a component's."""
    end = words.index("--") if "--" in words else len(words)
    return words[:end], words[end + 1 :]


def without_empty_lists(options: str) -> str:
    """Return the options without the flags that Weka has written with no value."""
    return _EMPTY_LIST.sub(r"\1\2", options)


def with_packages(words: Sequence[str]) -> list[str]:
    """Return the words with full names for the classifier and for each base learner after -W.

    Weka takes a short name for the end of any class's, so to it ``J48`` could be ``FastJ48`` too.
    """
    return [_in_full(word) if flag == "-W" else word for flag, word in pairwise(["-W", *words])]


def is_on_class_path(name: str) -> bool:
    """Return whether one of the jars has the class of this full name."""
    loader = java("wekaens.Bridge").class_.getClassLoader()
    return "/" not in name and loader.getResource(f"{name.replace('.', '/')}.class") is not None


def _in_full(word: str) -> str:
    """Return the classifier of this short name: Weka's if it has one, else the user's."""
    usual = (f"weka.classifiers.{package}.{word}" for package in _PACKAGES)
    if name := next(filter(is_on_class_path, [word, *usual]), None):
        return name
    added = (name for name in installation().added_classes if name.endswith(f".{word}"))
    names = sorted(filter(_is_classifier, added))
    if len(names) > 1:
        raise InputError(f"{word} could be {joined(names, 'or')}. Give the full class name.")
    return names[0] if names else word


def load_class(name: str) -> JavaObject:
    """Return the ``java.lang.Class`` of this full name, without running any of its code."""
    with explained(f"load {name}"):
        return java("weka.core.WekaPackageClassLoaderManager").forName(name, False)


def _is_classifier(name: str) -> bool:
    found = load_class(name)
    abstract = java("java.lang.reflect.Modifier").isAbstract(found.getModifiers())
    return not abstract and bool(java("weka.classifiers.Classifier").class_.isAssignableFrom(found))


def refuse_old_names(words: Sequence[str]) -> None:
    """Raise an error with today's class names if the words use J48's name of Weka 3.1.5."""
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
    """Return whether the learner accepts string attributes."""
    strings = java("weka.core.Capabilities$Capability").STRING_ATTRIBUTES
    return bool(make_classifier(command_line).getCapabilities().handles(strings))


def _instantiate(name: str) -> JavaObject:
    if is_on_class_path(name) and _is_classifier(name):  # Weka's look-up would search every class.
        with explained(f"make a {name}, which needs a public constructor without arguments"):
            return load_class(name).getConstructor().newInstance()
    classifier = None
    with suppress(InputError), explained(f"load {name}"):
        interface = java("weka.classifiers.Classifier").class_
        classifier = java("weka.core.Utils").forName(interface, name, None)
    if not isinstance(classifier, java("weka.classifiers.Classifier")):
        usual = "Give a class name and then its options, such as 'J48 -U'."
        remedy = usual if is_on_class_path(name) else how_to_add(name, otherwise=usual)
        raise InputError(f"Weka has no classifier named {name!r}. {remedy}")
    return classifier


def _left_over(options: JavaObject) -> str:
    return " ".join(str(word) for word in options if word and word != "--")


def option_synopses(configured: JavaObject) -> list[str]:
    """Return the synopsis of each option, such as ``-M <number>``, and the headings among them."""
    if not isinstance(configured, java("weka.core.OptionHandler")):
        return []
    options = java("java.util.Collections").list(configured.listOptions())
    return [synopsis for option in options if (synopsis := str(option.synopsis()).strip())]


def _misplaced(name: str, unknown: str, classifier: JavaObject) -> str:
    """Return the message for options that the classifier left over: whose they are, if anyone's."""
    flag, owner, own = unknown.split()[0], "", []
    for synopsis in option_synopses(classifier):
        if heading := _HEADING.fullmatch(synopsis):
            owner = heading[1]
        elif not owner and synopsis.startswith("-"):
            own.append(synopsis.split()[0])
        elif synopsis.split()[0] == flag and flag not in own:
            if f" -W {owner}" in command_line_of(classifier):
                remedy = f"Put it at the end, after --, as in: -W {owner} -- {unknown}"
            else:
                remedy = f'Put it in quotes with that class, as in: "{owner} {unknown}"'
            return f"{flag} is an option of {owner}, not of {name}. {remedy}"
    known = ", ".join(dict.fromkeys(own)) or "none"
    return f"{name} does not know the option {unknown!r}. Its options are {known}."
