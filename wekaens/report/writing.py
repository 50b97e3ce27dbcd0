"""Write a study's report, and its tables and figures as files of their own."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from wekaens.core.checks import check_choice
from wekaens.core.errors import InputError
from wekaens.core.files import FilePath
from wekaens.core.vocabulary import Vote, check_vote
from wekaens.report.document import Chart, Document, Table
from wekaens.report.outline import outline
from wekaens.report.render.csv import to_csv
from wekaens.report.render.html import render, to_html
from wekaens.report.render.latex import to_latex
from wekaens.study.study import Study

TABLE_FORMATS = ("csv", "latex")
FIGURE_FORMATS = ("pdf", "svg", "png")


def write_report(
    study: Study,
    folder: FilePath,
    *,
    tables: str | Iterable[str] = (),
    figures: str | Iterable[str] = (),
    vote: Vote = "probabilistic",
) -> Path:
    """Write ``report.html`` in the folder, and return its path. Nothing is trained.

    Args:
        study: What ``run`` or ``load_study`` returns.
        folder: Where to write. It is made if need be.
        tables: Also write each table to ``tables/``, as "csv", "latex" or "csv,latex".
        figures: Also write each figure to ``figures/``, as any of "pdf", "svg" and "png".
        vote: How ensembles combine their members.

    """
    table_formats = _formats(tables, TABLE_FORMATS, "tables")
    figure_formats = _formats(figures, FIGURE_FORMATS, "figures")
    if not isinstance(study, Study):
        raise InputError("A report needs a Study. For a saved one, pass load_study(folder).")
    check_vote(vote)
    root = Path(folder)
    if root.exists() and not root.is_dir():
        raise InputError(f"{root} is a file. Name a folder for the report.")
    root.mkdir(parents=True, exist_ok=True)

    document = outline(study, vote)
    page = _write(root / "report.html", to_html(document).encode())
    _export(document, root, table_formats, figure_formats)
    return page


def _export(document: Document, root: Path, tables: Sequence[str], figures: Sequence[str]) -> None:
    for exhibit in document.exhibits():
        if isinstance(exhibit, Table) and "csv" in tables:
            _write(root / "tables" / f"{exhibit.name}.csv", to_csv(exhibit.data).encode())
        if isinstance(exhibit, Table) and "latex" in tables:
            _write(root / "tables" / f"{exhibit.name}.tex", to_latex(exhibit).encode())
        if isinstance(exhibit, Chart):
            for form in figures:
                _write(root / "figures" / f"{exhibit.name}.{form}", render(exhibit, form)[0])


def _formats(asked: str | Iterable[str], known: Sequence[str], what: str) -> list[str]:
    names = asked.split(",") if isinstance(asked, str) else asked
    chosen = list(dict.fromkeys(name.strip().lower() for name in names if name.strip()))
    for name in chosen:
        check_choice(f"A format for {what}", name, known)
    return chosen


def _write(path: Path, content: bytes) -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return path
