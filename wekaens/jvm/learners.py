"""Make Weka classifiers from their command lines."""

from functools import cache

from wekaens.errors import InputError
from wekaens.jvm.runtime import JavaObject, explained, java

THESIS_J48 = "weka.classifiers.trees.ThesisJ48"
FAST_J48 = "weka.classifiers.trees.FastJ48"
UNPRUNED_REPTREE = "weka.classifiers.trees.REPTree -P"

_OURS = {
    THESIS_J48,
    FAST_J48,
    "weka.classifiers.meta.AttributeResampling",
    "weka.classifiers.meta.Cragging",
    "weka.classifiers.meta.Subagging",
    "weka.classifiers.meta.VariableBagging",
}
_J48_OF_2004 = "weka.classifiers.j48.J48"


def make_classifier(command_line: str) -> JavaObject:
    """Return a new classifier from a class name and its options, as Weka's GUI copies them."""
    utils = java("weka.core.Utils")
    with explained(f"use the learner {command_line!r}"):
        words = [str(word) for word in utils.splitOptions(command_line)]
        if _J48_OF_2004 in words:
            raise InputError(
                f"{_J48_OF_2004} is J48's name in Weka 3.1.5. Use {THESIS_J48} (without options) "
                "for the thesis's tree, or weka.classifiers.trees.J48 for today's."
            )
        classifier = _instantiate(words[0] if words else "")
        options = java("java.lang.String")[:](words[1:])
        if isinstance(classifier, java("weka.core.OptionHandler")):
            classifier.setOptions(options)
    if unknown := " ".join(str(word) for word in options if word and word != "--"):
        raise InputError(
            f"{words[0]} does not know the option {unknown!r}. "
            f"Its options are {', '.join(_option_names(classifier))}."
        )
    return classifier


@cache
def canonical(command_line: str) -> str:
    """Return the command line with its full class name and every option spelt out."""
    return str(java("weka.core.Utils").toCommandLine(make_classifier(command_line))).strip()


def can_use_strings(command_line: str) -> bool:
    """Tell whether the learner accepts string attributes."""
    strings = java("weka.core.Capabilities$Capability").STRING_ATTRIBUTES
    return bool(make_classifier(command_line).getCapabilities().handles(strings))


def _instantiate(name: str) -> JavaObject:
    if name in _OURS:
        return java(name)()  # Weka's look-up misses these in a JVM that started without our jar.
    try:
        with explained(f"load {name}"):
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


def _option_names(classifier: JavaObject) -> list[str]:
    if not isinstance(classifier, java("weka.core.OptionHandler")):
        return ["none"]
    options = java("java.util.Collections").list(classifier.listOptions())
    synopses = (str(option.synopsis()).split() for option in options)
    return list(dict.fromkeys(words[0] for words in synopses if words and words[0][0] == "-"))
