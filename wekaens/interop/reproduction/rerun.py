"""Run a saved Weka result again and, if the figures differ, find out why."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any

import pandas as pd

from wekaens.core.errors import InputError, Message, as_written
from wekaens.core.files import FilePath
from wekaens.core.wording import counted, listed
from wekaens.data.dataset import Dataset
from wekaens.data.loading import DataSource, load_dataset
from wekaens.interop.explorer.scoring import score
from wekaens.interop.model import fit
from wekaens.interop.modes import CrossValidation, Mode, PercentageSplit, SuppliedSet, TrainingSet
from wekaens.interop.reproduction.buffer import (
    CORRECT,
    SUMMARY,
    TOTAL,
    Buffer,
    Figures,
    read_buffer,
    read_figures,
)
from wekaens.interop.reproduction.causes import (
    SEEDS,
    Cause,
    Variant,
    other_data,
    other_modes,
    variants,
)
from wekaens.interop.reproduction.release import Release, check_for_command_line
from wekaens.interop.reproduction.result import Comparison
from wekaens.jvm.allowed_classes import UntrustedError, make_if_allowed
from wekaens.jvm.learners import (
    canonical,
    command_line_of,
    join_options,
    split_options,
    with_packages,
)
from wekaens.jvm.runtime import versions

_PRINTED_DECIMALS = 4
_MOST_VARIANTS = 50
_MOST_VARIANTS_RESEEDED = 3
_AGAIN = "Re-evaluation: "
_TRY_VERSION = "If another release of Weka made the output, give it with `--weka JAR | weka=`."


def compare(
    saved_output: FilePath,
    data: DataSource,
    *,
    classifier: str | None = None,
    test: DataSource | None = None,
    folds: int | None = None,
    seed: int = 1,
    weka: FilePath | None = None,
    data_encoding: str | None = None,
    **reading: Any,
) -> Comparison:
    """Rerun a saved Weka output, and return both sets of figures with any difference's cause.

    Args:
        saved_output: A result buffer of the Explorer, or the text of Weka's command line.
        data: The data that Weka was given.
        classifier: The classifier, where the text does not name it or may not be trusted with it.
            A class without options takes those in the text.
        test: The test set, if Weka was supplied with one or re-evaluated the model on one.
        folds: The folds to try first, where the text does not say; by default 10.
        seed: The seed to try first. Weka's output never records it.
        weka: The weka.jar that may have made the output. If nothing else explains a difference, it
            runs as a separate program, so it may be of any release.
        data_encoding: The data's encoding, since here ``encoding`` is the saved output's.
        **reading: How the data is read: see ``load_dataset``. ``target`` is the class to try first.

    """
    saved = read_buffer(saved_output, encoding=reading.get("encoding"))
    reading["encoding"] = data_encoding
    if saved.mode == "test" and test is None:
        raise InputError(
            f"{saved.origin} was evaluated on a supplied test set. Name that file with `--test`."
        )
    reevaluates = test is not None and saved.mode != "test"
    if reevaluates and not saved.reevaluations:
        raise InputError(
            f"{saved.origin} was not evaluated on a supplied test set. Leave out `--test`."
        )

    def supplied(dataset: Dataset) -> SuppliedSet:
        assert test is not None
        return SuppliedSet.read(test, dataset, reading)

    def first_mode(dataset: Dataset) -> Mode:
        if saved.mode == "test":
            return supplied(dataset)
        if saved.mode == "split":
            # The command line does not print its percentage, but the size of the test set tells.
            tested = saved.figures.summary.get(TOTAL, 0) / len(dataset)
            return PercentageSplit(saved.percent or 100 * (1 - tested), seed)
        if saved.mode == "folds":
            return CrossValidation(saved.folds or (10 if folds is None else folds), seed)
        return TrainingSet()

    release = None if weka is None else Release.read(weka)
    configuration, words = _configuration(saved, classifier, separately=release is not None)
    return _Search(
        saved=saved,
        configuration=configuration,
        words=words,
        release=release,
        dataset=load_dataset(data, **reading),
        first_mode=first_mode,
        reevaluation=supplied if reevaluates else None,
    ).conclude()


@dataclass(frozen=True)
class _Rerun:
    dataset: Dataset
    mode: Mode
    causes: tuple[Cause, ...]
    pooled: dict[str, float]
    averaged: dict[str, float]


@dataclass(frozen=True, kw_only=True)
class _Search:
    saved: Buffer
    configuration: str
    words: list[str]
    """The classifier as it was written, for the other release."""
    release: Release | None
    dataset: Dataset
    first_mode: Callable[[Dataset], Mode]
    reevaluation: Callable[[Dataset], SuppliedSet] | None
    """Returns the test set of the re-evaluation that is compared too, if one is."""
    failures: list[str] = field(default_factory=list)
    """Why the other release could not run."""

    @cached_property
    def _theirs(self) -> dict[str, float]:
        """Weka's figures. Of several re-evaluations, the last with as many rows as the test set."""
        if self.reevaluation is None:
            return self.saved.figures.named()
        sections = self.saved.reevaluations
        with suppress(InputError):
            rows = len(self.reevaluation(self.dataset).test)
            sections = tuple(x for x in sections if x.summary.get(TOTAL) == rows) or sections
        return self.saved.figures.named() | _reevaluated(sections[-1])

    @cached_property
    def _version(self) -> Cause:
        version = self.release.version if self.release else ""
        ours = versions()["weka"]
        return Cause("version", f"Weka {version} made the output, and the rerun was in {ours}.")

    def conclude(self) -> Comparison:
        first = failure = None
        try:
            first = self._rerun(Variant(self.dataset))
        except InputError as error:  # Another class or a filter may be what it needs.
            failure = error
            mismatch = f"It cannot be rerun as it stands. {as_written(error)}"
            if proof := other_data(self.saved, self.dataset):
                mismatch = proof.sentence
        else:
            if not self._differing(first.pooled):
                return self._report(first, first, [f"All {self._count(first)} figures agree."])
            mismatch = self._mismatch(first)

        notes: list[str] = []
        candidates = variants(self.saved, self.dataset, notes)[:_MOST_VARIANTS]
        tried: list[_Rerun] = []
        in_release = [Variant(x.dataset, (*x.causes, self._version)) for x in candidates]
        rounds = [candidates, in_release] if self.release else [candidates]
        for rerun in chain.from_iterable(self._reruns(each, first) for each in rounds):
            tried.append(rerun)
            if found := self._explanation(rerun):
                sentences = [cause.sentence for cause in found.causes]
                agreement = f"With that, all {self._count(found)} figures agree."
                return self._report(first, found, [mismatch, *sentences, agreement])
        if failure and not tried and not other_data(self.saved, self.dataset):
            raise InputError(" ".join([as_written(failure), *self.failures[:1]]))
        if tried and (failure or other_data(self.saved, self.dataset)):
            nearest = tried[0]  # Weka cannot have had the data as it stands.
            lines = [*(cause.sentence for cause in nearest.causes), self._mismatch(nearest)]
            lines[-1] = f"With that, {lines[-1]}"
            return self._report(nearest, None, lines + self._hints(tried) + notes, *nearest.causes)
        if candidates:
            return self._report(first, None, [mismatch, *self._hints(tried), *notes])
        cause = other_data(self.saved, self.dataset) or self._no_such_class()
        lines = [mismatch] if mismatch == cause.sentence else [mismatch, cause.sentence]
        return self._report(first, None, lines + notes, cause)

    def _mismatch(self, rerun: _Rerun) -> str:
        return f"{len(self._differing(rerun.pooled))} of {len(self._theirs)} figures differ."

    def _reruns(self, candidates: list[Variant], first: _Rerun | None) -> Iterator[_Rerun]:
        """Try each variant of the data, and then other folds on the likeliest."""
        done = []
        for variant in candidates:
            if rerun := first if not variant.causes else self._attempt(variant):
                done.append(rerun)
                yield rerun
        likeliest = [rerun for rerun in done if self._same_model(rerun.dataset)] or done
        for rerun in likeliest[:_MOST_VARIANTS_RESEEDED]:
            for mode, cause in other_modes(self.saved, rerun.mode):
                if other := self._attempt(Variant(rerun.dataset, (*rerun.causes, cause)), mode):
                    yield other

    def _attempt(self, variant: Variant, mode: Mode | None = None) -> _Rerun | None:
        try:
            return self._rerun(variant, mode)
        except InputError as error:
            if self._version in variant.causes:
                self.failures.append(as_written(error))
            return None  # What cannot run is not what Weka ran.

    def _rerun(self, variant: Variant, mode: Mode | None = None) -> _Rerun:
        mode = mode or self.first_mode(variant.dataset)
        figures, averaged = self._figures(variant, mode)
        pooled = figures.named()
        if self.reevaluation:
            pooled |= _reevaluated(self._figures(variant, self.reevaluation(variant.dataset))[0])
        return _Rerun(variant.dataset, mode, variant.causes, pooled, averaged)

    def _figures(self, variant: Variant, mode: Mode) -> tuple[Figures, dict[str, float]]:
        """Return the figures as Weka prints them and, from our own Weka, the folds' means."""
        if self.release and self._version in variant.causes:
            return self.release.evaluate(self.words, variant.dataset, mode).figures, {}
        scores, _ = score(self.configuration, variant.dataset, mode, decompose=False)
        means = pd.DataFrame(scores.folds()).mean().round(_PRINTED_DECIMALS)
        averaged = {name: means[key] for name, key in SUMMARY.items() if key and key in means}
        text = scores.pooled.text() + scores.pooled.plug_in_text()
        return read_figures(text, "The rerun"), averaged

    def _differing(self, ours: dict[str, float]) -> list[str]:
        # Older Wekas print 0 for an average that is now undefined.
        return [
            name
            for name, value in self._theirs.items()
            if ours.get(name) != value
            and (name in ours or not name.removeprefix(_AGAIN).startswith("Weighted"))
        ]

    def _count(self, rerun: _Rerun) -> int:
        return len(self._theirs.keys() & rerun.pooled.keys())

    def _explanation(self, rerun: _Rerun) -> _Rerun | None:
        if not (differing := self._differing(rerun.pooled)):
            return rerun
        mixed = rerun.pooled | {name: n for name, n in rerun.averaged.items() if name in differing}
        if self._differing(mixed):
            return None
        cause = Cause(
            "averaged",
            "The saved figures average the folds, as the Experimenter does; the Explorer pools "
            "their predictions.",
        )
        return replace(rerun, causes=(*rerun.causes, cause), pooled=mixed)

    def _same_model(self, dataset: Dataset) -> bool:
        model = self.saved.model
        with suppress(InputError):  # Only the other release may know the classifier.
            return bool(model) and model.split() == str(fit(self.configuration, dataset)).split()
        return False

    def _no_such_class(self) -> Cause:
        labels = self.saved.figures.labels
        kind = f"the labels {listed(labels)}" if labels else "its type"
        return Cause("class", f"No attribute of {self.dataset.name} fits Weka's class, by {kind}.")

    def _hints(self, tried: list[_Rerun]) -> list[str]:
        what = "other classes, recorded filters"
        if self.saved.mode in ("folds", "split"):
            what += f", averaged folds, and the seeds {', '.join(map(str, SEEDS))}"
        if self.release and not self.failures:
            what += f"; each in Weka {self.release.version} too"
        lines = [f"None of the usual causes explains the difference. Tried: {what}."]
        if self.saved.model and not any(map(self._same_model, {each.dataset for each in tried})):
            lines.append(
                "The model of all the rows differs too, so look to the data's values, the "
                "classifier's options or Weka's version, rather than to the folds."
            )
        elif self.saved.mode in ("folds", "split"):
            lines.append(
                "If you know Weka's seed, give it with `--seed`. Rows in another order also make "
                "other folds."
            )
        return lines + (self.failures[:1] if self.release else [_TRY_VERSION])

    def _report(
        self, first: _Rerun | None, found: _Rerun | None, lines: list[str], *proven: Cause
    ) -> Comparison:
        theirs = self._theirs
        table = pd.DataFrame({"weka": pd.Series(theirs)}).rename_axis("figure")
        table["rerun"] = pd.Series(first.pooled if first else {}, dtype=float)
        if found and found is not first:
            table["explained"] = pd.Series(found.pooled)
        name = f"{CORRECT} (%)"
        averaged = found.averaged.get(name) if found and self.saved.mode == "folds" else None
        if averaged not in (None, theirs.get(name)):
            lines.append(
                "The Experimenter and 'wekaens run' average the folds instead of pooling them, "
                f"which makes {averaged:g}% correct."
            )
        if skipped := len(self.saved.reevaluations) - bool(self.reevaluation):
            remedy = "save each in a file of its own"
            if self.saved.mode != "test":
                remedy = "name its test set with `--test`"
            count = counted(skipped, "re-evaluation")
            lines.append(f"Not compared: {count} of the model. To compare one, {remedy}.")
        causes = found.causes if found else proven
        message = Message("\n".join(lines))
        return Comparison(
            configuration=self.configuration,
            table=table,
            reproduced=found is not None,
            causes=tuple(cause.name for cause in causes),
            verdict=str(message),
            message=message,
        )


def _reevaluated(figures: Figures) -> dict[str, float]:
    return {f"{_AGAIN}{name}": value for name, value in figures.named().items()}


def _configuration(saved: Buffer, given: str | None, *, separately: bool) -> tuple[str, list[str]]:
    """Return the classifier in full and as written: the user's, or the file's if that is allowed.

    One that also runs ``separately``, in another release, need not be known to our own Weka.
    """
    if given is not None and (len(split_options(given)) != 1 or not saved.options):
        words = with_packages(split_options(given))
        try:
            return canonical(given), words
        except InputError:
            if not separately:
                raise
            return given, words
    class_name = saved.class_name if given is None else canonical(given).split()[0]
    if class_name is None:
        raise InputError(
            f"{saved.origin} does not name its classifier. Give its class, "
            "such as `--classifier weka.classifiers.functions.SMO`."
        )
    words = [class_name, *split_options(saved.options)]
    try:
        configuration = _allowed(words, separately=separately)
    except UntrustedError as refusal:
        raise InputError(
            f"{saved.origin} is not run: {refusal}. If you trust it, give its whole classifier "
            "with `--classifier 'CLASS OPTIONS'`."
        ) from None
    return configuration, with_packages(words)


def _allowed(words: list[str], *, separately: bool) -> str:
    configuration = failure = ""
    try:
        configuration = canonical(command_line_of(make_if_allowed(words)))
    except UntrustedError:
        raise
    except InputError as error:
        failure = as_written(error).rstrip(".")
        if not separately:
            raise InputError(f"{failure}. {_TRY_VERSION}") from None
    if separately:
        check_for_command_line(words, failure)
    return configuration or join_options(words)
