"""The terms that a study's report may use, and the line under its title that introduces them."""

import re

from wekaens.core.glossary import CONCEPTS, FAMILIES, TERMS, Term, concept, term
from wekaens.core.vocabulary import loss_name
from wekaens.core.wording import counted, joined
from wekaens.report.sections.context import ReportContext
from wekaens.splitters.splitter import splitter_kinds
from wekaens.study.study import Study


def vocabulary(study: Study) -> list[Term]:
    """Return the study's names for its methods and protocols, and all terms of the glossary."""
    experiments, kinds = study.records.experiments, splitter_kinds()
    learners = {x.over: f"the learner {x.learner}" for x in experiments if x.over}
    learners.pop("ThesisJ48", None)  # The glossary says more of it.
    terms = [concept(x, words, re.escape(x)) for x, words in (learners | _names(study)).items()]
    for name in dict.fromkeys(each.protocol.name for each in experiments):
        words = kinds[name].description if name in kinds else "predictions that were made elsewhere"
        terms.append(concept(f"Protocol {name}", words))
    losses = {loss_name(each.loss) for each in experiments}
    return terms + [x for x in (*(term(name, losses) for name in TERMS), *CONCEPTS) if x.mention]


def settings(context: ReportContext) -> str:
    """Return the methods, learners, folds and vote in one line."""
    experiments = context.experiments() or context.study.records.experiments
    names = list(_names(context.study))
    learners = joined(dict.fromkeys(x.over for x in experiments if x.over and x.over not in names))
    # A classifier that runs as it is has a base learner of its own, or none.
    whole = {x.method for x in experiments if x.kind == "classifier" or x.method == x.over}
    schemes = ", ".join(name for name in names if name not in whole)
    if schemes and learners:
        schemes += f" over {learners}"
    facts = ["; ".join(filter(None, [schemes, ", ".join(x for x in names if x in whole)]))]
    for plan in (each.protocol for each in experiments):
        runs = f"{counted(plan.runs, 'run')} of {plan.folds} folds"
        runs = runs if plan.folds > 1 else counted(plan.runs, "test set")
        facts.append(f"{runs}, protocol {plan.name}")
    if context.nominal_ensembles:
        facts.append(f"{context.vote} vote")
    return " · ".join(dict.fromkeys(facts))


def _names(study: Study) -> dict[str, str]:
    """Return what each label and each family of schemes in the study stands for."""
    names: dict[str, str] = {}
    for each in study.records.experiments:
        family = each.notation.partition("(")[0]
        has_own_name = each.is_single and not each.method.startswith(family)
        if each.kind == "auto":
            names[each.method] = "the scheme that did best on each fold's training rows"
        elif family in FAMILIES and not has_own_name:
            mixed = (part.partition("(")[0] for part in each.notation.split("+"))
            names |= {name: FAMILIES[name] for name in mixed if name in FAMILIES}
            if not each.method.startswith(family):
                names[each.method] = f"{each.notation} over {each.over}"
        else:
            others = {"function": "a scheme written in Python", "supplied": "supplied predictions"}
            names[each.method] = others.get(each.kind, each.configuration or each.learner)
    return names
