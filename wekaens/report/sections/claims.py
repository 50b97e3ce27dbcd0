"""The papers' claims, with the verdict of this study on each."""

from collections.abc import Iterator

import pandas as pd

from wekaens.core.wording import counted
from wekaens.report.document import Block, Table, Text

_PAPERS = {"thesis": "Goebel's thesis (2004)", "bouckaert": "Bouckaert's paper (2002)"}
_UNTESTED = "not tested"


def tally(claims: pd.DataFrame) -> str:
    """Count the verdicts, in one sentence."""
    verdicts = claims["verdict"].value_counts()
    tested, held = len(claims) - verdicts.get(_UNTESTED, 0), verdicts.get("yes", 0)
    return f"This study can test {tested} of {counted(len(claims), 'claim')}, and bears out {held}."


def verdicts(claims: pd.DataFrame, *, prefix: str = "claims") -> Iterator[Block]:
    """Yield a table for each paper's tested claims, and a folded one of the others."""
    tested = claims["verdict"] != _UNTESTED
    for paper, rows in claims[tested].groupby("paper", sort=False):
        shown = {
            "Claim": rows["statement"],
            "Holds": rows["verdict"],
            "Evidence": rows["evidence"],
            "Counts as true if": rows["rule"],
        }
        yield Table(
            name=f"{prefix}-{paper}",
            title=f"The claims of {_PAPERS[str(paper)]}",
            caption="Each verdict is computed from this study alone, under 0-1 loss.",
            data=rows,
            shown=pd.DataFrame(shown),
            bold=frozenset((y, 1) for y in range(len(rows))),
        )
    if len(rest := claims[~tested]):
        yield Table(
            name=f"{prefix}-untested",
            title="Claims that this study cannot test",
            caption="Each with what it would take.",
            data=rest,
            shown=pd.DataFrame({"Claim": rest["statement"], "Why not": rest["evidence"]}),
            folded=True,
        )


def claims_section(claims: pd.DataFrame, datasets: int) -> Iterator[Block]:
    """Yield the verdicts, after a word on how far they reach."""
    yield Text(
        f"{tally(claims)} The papers speak of their own datasets and trees; a verdict here is "
        f"about this study's {counted(datasets, 'dataset')}."
    )
    yield from verdicts(claims)
