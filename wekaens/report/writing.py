"""Write a study's report, and its tables and figures as files of their own."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from wekaens.core.checks import as_list, check_choice
from wekaens.core.errors import InputError
from wekaens.core.files import FilePath, replacing
from wekaens.core.vocabulary import Vote, check_vote
from wekaens.report.document import Chart, Document, Table
from wekaens.report.outline import outline
from wekaens.report.render.csv import to_csv
from wekaens.report.render.figures import FIGURE_FORMATS, figure_files, house_style
from wekaens.report.render.html import to_html
from wekaens.report.render.latex import to_latex
from wekaens.report.sections.results import Results
from wekaens.study.study import Study
from wekaens.study.views.scores import Names
from wekaens.training.progress import progress_bar

_TABLE_FORMATS = ("csv", "latex")
_EXPORTS = ".report-files.json"
"""The hash of each file that the last report wrote beside its page."""


def write_report(
    study: Study,
    folder: FilePath,
    *,
    tables: str | Iterable[str] = (),
    figures: str | Iterable[str] = (),
    vote: Vote = "probabilistic",
    measures: Names = None,
    positive: Names = None,
    against: str | None = None,
    alpha: float = 0.05,
    full: bool = False,
    papers: bool = False,
    progress: bool = False,
) -> Path:
    """Write ``report.html`` in the folder, and return its path. Nothing is trained.

    The tables and figures of an earlier report there are removed, unless they have been edited.

    Args:
        study: What ``run`` or ``load_study`` returns.
        folder: Where to write. It is made if need be.
        tables: Also write each table to ``tables/``, as "csv", "latex" or "csv,latex".
        figures: Also write each figure to ``figures/``, as any of "pdf", "svg" and "png".
        vote: How ensembles combine their members.
        measures: What to compare the methods by, as in ``Study.scores``; by default the loss, L.
        positive: As in ``Study.scores``.
        against: The method that the others are tested against.
        alpha: The level of the tests.
        full: Draw every dataset and method, even of more than three datasets.
        papers: Do so, and add the two papers' figures and claims, as a replication's report does.
        progress: Show a progress bar on standard error.

    """
    table_formats = _formats(tables, _TABLE_FORMATS, "tables")
    figure_formats = _formats(figures, FIGURE_FORMATS, "figures")
    if not isinstance(study, Study):
        raise InputError("A report needs a Study. For a saved one, pass load_study(folder).")
    root = Path(folder)
    if root.exists() and not root.is_dir():
        raise InputError(f"{root} is a file. Name a folder for the report.")
    results = Results(
        study, check_vote(vote), as_list(measures) or ["L"], positive, against, alpha, papers, full
    )

    with progress_bar("Analysing", 1 if progress else None) as advance:
        document = outline(results, advance)
    panels = sum(len(each.panels) for each in document.exhibits() if isinstance(each, Chart))
    total = panels * (1 + len(figure_formats)) if progress else None
    with house_style(), progress_bar("Drawing", total) as advance:

        def drawn(chart: Chart) -> None:
            advance(len(chart.panels), "Drawing")

        page = to_html(document, drawn)
        exports = dict(_exports(document, table_formats, figure_formats, drawn))
    _write(root / "report.html", page.encode())
    _replace_exports(root, exports)
    return root / "report.html"


def _exports(
    document: Document,
    tables: Sequence[str],
    figures: Sequence[str],
    drawn: Callable[[Chart], None],
) -> Iterator[tuple[str, bytes]]:
    for exhibit in document.exhibits():
        if isinstance(exhibit, Table):
            if "csv" in tables:
                yield f"tables/{exhibit.name}.csv", to_csv(exhibit.data).encode()
            if "latex" in tables:
                yield f"tables/{exhibit.name}.tex", to_latex(exhibit).encode()
            continue
        for form in figures:
            for name, content in figure_files(exhibit, document.methods, form):
                yield f"figures/{name}.{form}", content
            drawn(exhibit)


def _replace_exports(root: Path, exports: dict[str, bytes]) -> None:
    with suppress(FileNotFoundError, ValueError):
        former = json.loads((root / _EXPORTS).read_bytes())
        for file in *root.glob("tables/*.*"), *root.glob("figures/*.*"):
            name = file.relative_to(root).as_posix()
            if name in former and former[name] == _digest(file.read_bytes()):
                file.unlink()
        (root / _EXPORTS).unlink()
    if exports:
        digests = {name: _digest(content) for name, content in exports.items()}
        for name, content in {_EXPORTS: json.dumps(digests).encode(), **exports}.items():
            _write(root / name, content)


def _formats(asked: str | Iterable[str], known: Sequence[str], what: str) -> list[str]:
    texts: list[str] = as_list(asked)
    chosen = list(dict.fromkeys(",".join(texts).lower().replace(",", " ").split()))
    for name in chosen:
        check_choice(f"A format for {what}", name, known)
    return chosen


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _write(path: Path, content: bytes) -> None:
    with replacing(path, "Choose another folder, with `--out | folder=`.") as draft:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
