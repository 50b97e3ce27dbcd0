"""Render a report as one HTML page that needs no script, font or network."""

from __future__ import annotations

import base64
import io
import warnings
from collections import Counter
from typing import TYPE_CHECKING, Any

from wekaens.report.document import Chart, Document
from wekaens.report.tables import holds_figures, printed_rows

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PIXELS_PER_INCH = 116
_PRINT_DPI = 300
_SCREEN_DPI = 180
_UNDATED: dict[str, dict[str, Any]] = {
    "pdf": {"CreationDate": None},
    "svg": {"Date": None, "Creator": None, "Type": None, "Format": None},
    "png": {},
}
# Text stays text, in fonts that journals accept, and the same study gives the same bytes.
_SAVING: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "wekaens", "pdf.fonttype": 42}


def render(chart: Chart, form: str, *, dpi: int = _PRINT_DPI) -> tuple[bytes, Figure]:
    """Draw the chart as PDF, SVG or PNG, whatever the user's Matplotlib settings are."""
    import matplotlib.style

    file = io.BytesIO()
    with matplotlib.style.context(["default", _SAVING]), warnings.catch_warnings():
        if form == "svg":  # The viewer's own fonts will have the glyph.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        figure = chart.draw()
        figure.savefig(file, format=form, dpi=dpi, metadata=_UNDATED[form])
    return file.getvalue(), figure


def to_html(document: Document) -> str:
    """Return the page."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("wekaens.report.render"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    labels, counts = {}, Counter[str]()
    counterparts: dict[str, list[str]] = {}
    for exhibit in document.exhibits():
        kind = "Figure" if isinstance(exhibit, Chart) else "Table"
        counts[kind] += 1
        labels[exhibit.name] = f"{kind} {counts[kind]}"
        for original in exhibit.stands_for:
            counterparts.setdefault(original, []).append(exhibit.name)
    return environment.get_template("report.html").render(
        document=document,
        labels=labels,
        counterparts=counterparts,
        kind_of=lambda block: type(block).__name__,
        image_of=_image,
        holds_figures=holds_figures,
        printed_rows=printed_rows,
    )


def _image(chart: Chart) -> dict[str, object]:
    svg, figure = render(chart, "svg", dpi=_SCREEN_DPI)
    width, height = (round(_PIXELS_PER_INCH * inches) for inches in figure.get_size_inches())
    source = "data:image/svg+xml;base64," + base64.b64encode(svg).decode()
    return {"src": source, "width": width, "height": height, "alt": chart.title}
