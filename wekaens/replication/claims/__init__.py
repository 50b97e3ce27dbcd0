"""The papers' claims, each with a verdict computed from a study."""

from importlib.resources import files

import pandas as pd

from wekaens.replication.claims import bounds, diagnostics, schemes
from wekaens.replication.claims.findings import Claim, Finding, Measurements, NotTestedError
from wekaens.study.study import Study

__all__ = ["check_claims", "compare_marks"]

_PAPERS = {"thesis": [*schemes.CLAIMS, *diagnostics.CLAIMS], "bouckaert": bounds.CLAIMS}
_VERDICTS = {True: "yes", False: "no", None: "not tested"}


def check_claims(study: Study) -> pd.DataFrame:
    """Test each claim of both papers on the study's datasets, under 0-1 loss.

    The columns are paper, claim (a short name), statement, rule (when it counts as true), verdict
    ("yes", "no" or "not tested"), count and total (of the cases that bear it out, where it has
    cases), and evidence: the numbers in words, or what the study lacks.
    """
    measured = Measurements(study)
    rows = [
        {"paper": paper, **_judge(claim, measured)}
        for paper, claims in _PAPERS.items()
        for claim in claims
    ]
    return pd.DataFrame(rows).astype({"count": "Int64", "total": "Int64"})


def compare_marks(study: Study) -> pd.DataFrame:
    """Return the thesis's Table 4.2, which was read off the curves by eye, beside our marks.

    The columns are those of ``Study.curve_marks``, then published_mark, caveat, and agrees:
    whether both or neither have a mark. Only the datasets and schemes of that table appear.
    """
    with (files("wekaens.replication") / "thesis_marks.csv").open("rb") as file:
        printed = pd.read_csv(file, keep_default_na=False)
    both = study.curve_marks().merge(printed.rename(columns={"mark": "published_mark"}))
    return both.assign(agrees=(both["mark"] == "") == (both["published_mark"] == ""))


def _judge(claim: Claim, measured: Measurements) -> dict[str, object]:
    try:
        finding = claim.test(measured)
    except NotTestedError as lack:
        finding = Finding(None, str(lack))
    return {
        "claim": claim.name,
        "statement": claim.statement,
        "rule": claim.rule,
        "verdict": _VERDICTS[finding.holds],
        "count": finding.count,
        "total": finding.total,
        "evidence": finding.evidence,
    }
