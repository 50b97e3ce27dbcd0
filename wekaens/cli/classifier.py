"""The options of the commands that train one Weka classifier."""

from typing import Annotated, TypedDict

from typer import Option

from wekaens.cli.options import FastOption, LearnerOption, text
from wekaens.core.vocabulary import WekaVote


class ClassifierOptions(TypedDict):
    """A whole classifier, or a scheme over a learner."""

    classifier: Annotated[
        str | None, text("--classifier", "'CLASS OPTIONS'", "As Weka's GUI copies it.")
    ]
    scheme: Annotated[str | None, text("--scheme", "S", "Or a scheme, such as cragging:2:15.")]
    learner: LearnerOption
    vote: Annotated[WekaVote | None, Option("--vote", help="Default: probabilistic.")]
    fast: FastOption
