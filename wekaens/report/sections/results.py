"""The study that a report is about, and what several sections ask of it."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from wekaens.core.vocabulary import UNITS, Vote
from wekaens.core.wording import counted, joined
from wekaens.replication.comparison import THESIS
from wekaens.report.quantities import LONE, ZERO_ONE, losses_of
from wekaens.study.experiment import Experiment, Role
from wekaens.study.study import Study

FEW = 3
"""Up to so many datasets are each discussed on their own."""
ENOUGH_POINTS = 3
"""Fewer make no scatter plot."""


@dataclass(frozen=True)
class Results:
    """A study, and the vote that the report counts."""

    study: Study
    vote: Vote

    def experiments(self, role: Role = "main") -> list[Experiment]:
        """Return the experiments of one role."""
        return self.study.records.select(role)

    @property
    def ensembles(self) -> list[Experiment]:
        """The main experiments of two or more members."""
        return [each for each in self.experiments() if each.members > 1]

    @property
    def nominal_ensembles(self) -> list[Experiment]:
        """Those of them whose class is nominal."""
        return [each for each in self.ensembles if each.dataset.classes]

    @property
    def cross_validated(self) -> bool:
        """Whether wekaens trained them, so that more training can be asked for."""
        return any(each.protocol.folds > 1 for each in self.experiments())

    @cached_property
    def ranking(self) -> pd.DataFrame:
        """``Study.ranking``, always with the column ``loss``."""
        frame = self.study.ranking(vote=self.vote)
        return frame.assign(loss=losses_of(frame))

    @cached_property
    def comparable(self) -> pd.DataFrame:
        """The rows of ``ranking`` for ensembles whose terms can share an axis across datasets."""
        rows = self.ranking[self.ranking["method"] != LONE]
        return rows if rows["dataset"].nunique() == 1 else rows[rows["loss"] == ZERO_ONE]

    @cached_property
    def tests(self) -> pd.DataFrame:
        """``Study.compare``, always with ``loss``; empty unless some dataset has two schemes."""
        if not self.ranking["dataset"].duplicated().any():
            return pd.DataFrame(columns=["dataset", "method", "against", "p", "loss"])
        frame = self.study.compare(vote=self.vote)
        return frame.assign(loss=losses_of(frame))

    @cached_property
    def diversity(self) -> pd.DataFrame:
        """``Study.diversity``; empty unless the study has an ensemble for a nominal class."""
        if not self.nominal_ensembles:
            return pd.DataFrame(columns=["dataset", "method", "quantity", "mean"])
        return self.study.diversity(vote=self.vote)

    def adding(self, option: str) -> str:
        """Say how to add the training that an option of ``wekaens run`` asks for."""
        replicated = [each for each in self.experiments() if each.paper == THESIS]
        if not replicated:
            return f"add {option} to 'wekaens run'"
        if option == "--bias-variance":
            return "add F to --tables"
        return f"use 'wekaens run DATASET --protocol thesis {option} --out DIR'"

    @property
    def averaging(self) -> str:
        """A sentence that says what a cell of 'mean ± sd' is."""
        protocols = {each.protocol for each in self.experiments()}
        if all(protocol.folds == 1 for protocol in protocols):
            return "Values are for the one test set, so they have no spread."
        if all(protocol.runs == 1 for protocol in protocols):
            return "Values are means over the folds of one run, so they have no spread."
        runs = {protocol.runs for protocol in protocols}
        over = counted(runs.pop(), "run") if len(runs) == 1 else "the runs"
        return f"Values are the mean ± the standard deviation of {over} of cross-validation."


def units(frame: pd.DataFrame) -> str:
    """Return a sentence on the units of the frame's losses."""
    groups = frame.groupby(losses_of(frame), sort=False)["dataset"].unique()
    sentence = "; ".join(
        UNITS[str(loss)] + (f" ({joined(datasets)})" if len(groups) > 1 else "")
        for loss, datasets in groups.items()
    )
    return f"{sentence[0].upper()}{sentence[1:]}."
