"""The options that say what ``wekaens run`` trains."""

from typing import Annotated, TypedDict

from wekaens.cli.options import Values, declared, switch, text
from wekaens.core.options import options_of
from wekaens.splitters.conditions import Condition, conditions_of
from wekaens.splitters.splitter import choose_splitter, splitter_options
from wekaens.splitters.weka import WekaKFold

_CLASS = "'CLASS OPTIONS'"


class Methods(TypedDict):
    """What is compared."""

    schemes: Annotated[
        list[str] | None,
        text(
            "--scheme",
            "S",
            "Such as base, bagging:0.5:30, cragging:2:15, subagging:0.5:30, attributes:0.5:30, "
            "balanced:1:30, patches:0.8:0.5:30, flipping:0.1:30, smearing:0.1:30, rotation:30, "
            "a mixture as in bagging:1:15+rotation:15, "
            "a list as in bagging:0.5,1,2:30, or auto, a weighted mixture that needs no tuning. "
            "Default: base and the six published. "
            "This and the next two may be repeated, and may start with LABEL=.",
        ),
    ]
    learner: Annotated[
        list[str] | None,
        text(
            "--learner", _CLASS, "The schemes' members. Default: the thesis's J48, or REPTree -P."
        ),
    ]
    classifiers: Annotated[
        list[str] | None, text("--classifier", _CLASS, "Any Weka classifier, as it is.")
    ]


Folding = Annotated[
    Values,
    declared(splitter_options() | options_of(Condition))
    | {
        "bias_variance": Annotated[
            bool, switch("--bias-variance", "Also train for bias and variance: 30 times a fold.")
        ]
    },
]


def has_wekas_folds(folding: Values) -> bool:
    """Tell whether these are the folds of Weka's own cross-validation, under no condition."""
    asked = {name: folding[name] for name in options_of(Condition) if folding.get(name) is not None}
    given = {name: folding[name] for name in splitter_options() if folding.get(name) is not None}
    return isinstance(choose_splitter(given), WekaKFold) and not any(conditions_of(asked))
