"""Choose and order a report's sections by what the study holds."""

from collections.abc import Iterator
from itertools import chain

from wekaens.core.vocabulary import Vote
from wekaens.core.wording import counted, joined
from wekaens.replication.bouckaert import BOUCKAERT
from wekaens.replication.claims import check_claims
from wekaens.replication.comparison import compare_with_thesis
from wekaens.report.document import Document, Section, Text, aside, headline, section
from wekaens.report.sections import (
    bounds,
    choices,
    claims,
    diagnostics,
    diversity,
    replication,
    variance,
)
from wekaens.report.sections.answer import answer
from wekaens.report.sections.decomposition import decomposition
from wekaens.report.sections.index import BOUCKAERT_INDEX, thesis_index
from wekaens.report.sections.provenance import provenance
from wekaens.report.sections.results import FEW, Results
from wekaens.study.study import Study

_BOUCKAERTS_PAPER = (
    "Remco Bouckaert, Accuracy Bounds for Ensembles under 0-1 Loss, working paper 04/02, "
    "University of Waikato, 2002"
)


def outline(study: Study, vote: Vote) -> Document:
    """Return the report on the study, with its figures still undrawn."""
    records = study.records
    papers = {each.paper for each in records.experiments}
    sections: list[Section] = []
    if papers != {BOUCKAERT}:
        # Analyses remember their results for one study, so a part is made only if need be.
        rest = Study(records.only(lambda e: e.paper != BOUCKAERT)) if BOUCKAERT in papers else study
        sections += _general(Results(rest, vote))
    if BOUCKAERT in papers:
        sections += _bouckaert(Study(records.only(lambda each: each.paper == BOUCKAERT)))
    sections.append(section("provenance", "Provenance", provenance(study)))

    datasets = study.datasets
    where = joined(datasets) if len(datasets) <= FEW else counted(len(datasets), "dataset")
    if papers == {BOUCKAERT}:
        title = f"Bouckaert's bounds, replicated on {where}"
        facts = [_BOUCKAERTS_PAPER]
    else:
        replicated = sections[0].name == "replication"
        title = f"Goebel's thesis, replicated on {where}" if replicated else f"Ensembles on {where}"
        facts = [counted(len(study.methods), "scheme"), *_settings(Results(study, vote))]
    return Document(title, " · ".join(facts), tuple(each for each in sections if each.blocks))


def _settings(results: Results) -> Iterator[str]:
    experiments = results.experiments()
    if len(learners := {each.learner for each in experiments}) == 1 and all(learners):
        yield learners.pop()
    if len(plans := {(each.protocol.runs, each.protocol.folds) for each in experiments}) == 1:
        runs, folds = plans.pop()
        yield f"{counted(runs, 'run')} of {folds} folds" if folds > 1 else "one test set"
    if results.nominal_ensembles:
        yield f"{results.vote} vote"


def _general(results: Results) -> Iterator[Section]:
    study = results.study
    cells = compare_with_thesis(study)
    if len(cells):
        yield section("replication", "Replication", replication.replication(study, cells))
        yield section("index", "Index to the thesis", [thesis_index()])
    if results.experiments():
        yield from _main(results)
    elif len(cells):
        lack = aside("To compare the schemes and decompose their loss, add --tables H.")
        yield section("answer", "Which scheme wins", [lack])
    yield section("bias-variance", "Bias and variance", variance.bias_and_variance(results))
    if results.nominal_ensembles or results.experiments("bias-variance"):
        verdicts = claims.claims_section(check_claims(study), len(study.datasets))
        yield section("claims", "The papers' claims", verdicts)
    yield section("printed", "The thesis's tables", replication.printed_tables(cells))


def _main(results: Results) -> Iterator[Section]:
    yield section("answer", "Which scheme wins", answer(results))
    yield section("decomposition", "Loss and diversity", decomposition(results))
    if results.ensembles:
        yield section("curves", "Ensemble size", diagnostics.curves(results))
    if results.nominal_ensembles:
        yield section("kappa", "Kappa and error", diagnostics.kappa(results))
        margins = chain(diagnostics.margins(results), variance.consistency(results))
        yield section("margins", "Margins", margins)
        yield section("bounds", "Accuracy bounds", bounds.bounds(results))
        yield section("diversity", "Other views of diversity", diversity.diversity(results))
    if results.nominal_ensembles and results.cross_validated:
        yield section("untried", "Untried schemes", choices.untried(results))
    if results.ensembles and results.cross_validated:
        yield section("weights", "Member weights", choices.weights(results))


def _bouckaert(study: Study) -> Iterator[Section]:
    his = check_claims(study).loc[lambda frame: frame["paper"] == BOUCKAERT]
    terms = "A is an ensemble's accuracy, and Abar the mean accuracy of its members."
    lead = headline(claims.tally(his)), Text(f"The paper prints no tables to compare with. {terms}")
    verdicts = claims.verdicts(his, prefix="verdicts")
    yield section("bouckaert", "Bouckaert's claims", [*lead, *verdicts])
    yield section("bouckaert-index", "Index to the paper", [BOUCKAERT_INDEX])
    yield section("theory", "The theory", bounds.theory())
    yield section("experiments", "The experiments", bounds.experiments(study))
