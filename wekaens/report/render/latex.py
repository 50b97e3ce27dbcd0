"""Write a table as LaTeX, for the packages booktabs, longtable and adjustbox."""

from wekaens.report.document import Table
from wekaens.report.tables import holds_figures, rows_of

_ROWS_ON_A_PAGE = 45
_LONGEST_UNWRAPPED = 40
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        # After the \\ that ends a row, these would be read as its arguments.
        **{character: f"{{{character}}}" for character in "[]*"},
        **dict.fromkeys(map(chr, [*range(32), 127]), " "),
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
        "−": "$-$",
        "–": r"\textendash{}",
        "×": r"$\times$",
        "∞": r"$\infty$",
        "≤": r"$\le$",
        "≥": r"$\ge$",
        "\u00a0": "~",
        "†": r"\dag{}",
        "▲": r"$\bigtriangleup$",
        "▼": r"$\bigtriangledown$",
    }
)


def escape(text: str) -> str:
    """Return text that LaTeX prints as it is."""
    return text.translate(_ESCAPES).replace("--", "-{}-{}")


def to_latex(table: Table) -> str:
    """Return the table as a float or, if it is longer than a page, as a longtable."""
    caption = rf"\caption{{{escape(f'{table.title}. {table.caption}')}}}\label{{tab:{table.name}}}"
    header = " & ".join(escape(str(name)) for name in table.shown.columns)
    head = [r"\toprule", rf"{header} \\", r"\midrule"]
    figures = holds_figures(table)
    body = [
        " & ".join(
            _cell(text, figures[x], "best" in table.marks.get((y, x), ""))
            for x, text in enumerate(row)
        )
        + r" \\"
        for y, row in enumerate(rows_of(table))
    ]
    if table.totals:
        body.insert(-table.totals, r"\midrule")
    if len(body) > _ROWS_ON_A_PAGE:
        start = [
            r"{\scriptsize\setlength{\tabcolsep}{3pt}",
            # A longtable cannot be scaled, so a wide one takes from both margins.
            r"\setlength{\LTleft}{0pt plus 1fill minus 1fill}\setlength{\LTright}{\LTleft}",
            rf"\begin{{longtable}}{{{_columns(table)}}}",
            rf"{caption} \\",
        ]
        heads = [*head, r"\endfirsthead", *head, r"\endhead"]
        lines = [*start, *heads, *body, r"\bottomrule", r"\end{longtable}}"]
    else:
        start = [r"\begin{table}", r"\centering", caption]
        box = [
            r"\begin{adjustbox}{max width=\linewidth}",
            rf"\begin{{tabular}}{{{_columns(table)}}}",
        ]
        end = [r"\bottomrule", r"\end{tabular}", r"\end{adjustbox}", r"\end{table}"]
        lines = [*start, *box, *head, *body, *end]
    return "\n".join([r"% \usepackage{adjustbox,booktabs,longtable}", *lines, ""])


def _cell(text: str, figure: bool, bold: bool) -> str:
    text = escape(text.replace("-", "−") if figure else text)
    return rf"\textbf{{{text}}}" if bold else text


def _columns(table: Table) -> str:
    wide = [
        max(len(str(cell)) for cell in c) > _LONGEST_UNWRAPPED for c in table.shown.to_numpy().T
    ]
    return "".join(
        "r" if figures else r"p{0.4\linewidth}" if wraps else "l"
        for figures, wraps in zip(holds_figures(table), wide, strict=True)
    )
