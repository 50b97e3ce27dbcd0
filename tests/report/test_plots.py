import itertools
from functools import partial

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from wekaens import InputError, report
from wekaens.methods.schemes import PUBLISHED_SCHEMES
from wekaens.report.plots.drawing import plain
from wekaens.report.plots.palette import scheme_style
from wekaens.report.render.figures import for_each_dataset, panel_grid


@pytest.fixture
def ax():
    return Figure().add_subplot()


def labor(frame):
    return frame[frame["dataset"] == "labor"]


def points(ax, method):
    """Return what is drawn in the scheme's colour and marker."""
    style = scheme_style(method)
    own = (style.colour, style.marker)
    return np.concatenate(
        [line.get_xydata() for line in ax.lines if (line.get_color(), line.get_marker()) == own]
    )


def test_a_scatter_plot_puts_each_scheme_at_its_stored_means(study, ax):
    terms = study.decomposition()
    own = terms[terms["method"] == "bagging(1;5)"]
    expected = np.transpose([own["mean"][own["quantity"] == name] for name in ("D", "L")])

    assert report.plot_loss_against(terms, "D", ax=ax) is ax
    np.testing.assert_array_equal(points(ax, "bagging(1;5)"), expected)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Diversity, D (%)", "Loss, L (%)")


def test_the_decomposition_joins_each_loss_to_its_members_on_the_row_of_its_name(study, ax):
    row = labor(study.ranking()).set_index("method").loc["bagging(1;5)"]

    report.plot_decomposition(labor(study.decomposition()), ax=ax)

    [[x, y]] = points(ax, "bagging(1;5)")
    assert x == pytest.approx(row["L"])
    assert ax.get_yticklabels()[int(y)].get_text() == "bagging(1;5)"
    joined = [[row["L"], y], [row["Lbar"], y]]
    assert any(line.get_xydata().tolist() == [*map(pytest.approx, joined)] for line in ax.lines)


def test_curves_and_margins_draw_the_frames_rows(study):
    curves, margins = labor(study.error_curves()), labor(study.margin_distribution())
    top, bottom = Figure().subplots(2)

    report.plot_error_curves(curves, ax=top)
    report.plot_margins(margins, rows="training", ax=bottom)

    own = "method == 'bagging(1;5)'"
    np.testing.assert_array_equal(
        points(top, "bagging(1;5)"), curves.query(own)[["members", "mean"]]
    )
    training = margins.query(f"{own} and rows == 'training'")
    np.testing.assert_array_equal(points(bottom, "bagging(1;5)"), training[["margin", "share"]])


@pytest.mark.parametrize(
    ("bound", "accuracy", "title"),
    [("upper", 0.3, "Abar = 30%, A = 60%"), ("lower", 0.8, "Abar = 80%, A = 60%")],
)
def test_an_extreme_ensemble_shows_the_accuracy_of_its_bound(ax, bound, accuracy, title):
    report.plot_extreme_ensemble(bound, member_accuracy=accuracy, ax=ax)

    assert ax.get_title(loc="left") == title


def test_without_axes_a_figure_comes_from_pyplot_but_the_report_leaves_none(written):
    assert pyplot.get_fignums() == []

    ax = report.plot_accuracy_bounds()

    assert pyplot.get_fignums() == [ax.figure.number]
    pyplot.close(ax.figure)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda s: partial(report.plot_error_curves, s.error_curves()), "shows one dataset"),
        (lambda s: partial(report.plot_error_curves, s.ranking()), "needs the column 'mean'"),
        (lambda s: partial(report.plot_votes, s.compare_votes().head(0)), "no rows"),
        (lambda s: partial(report.plot_loss_against, s.ranking(), "DQ"), "column 'DQ'"),
        (lambda s: partial(report.plot_differences, labor(s.compare())), "against="),
        (
            lambda s: partial(
                report.plot_by_dataset, s.decomposition(vote=["majority", "probabilistic"])
            ),
            "one vote",
        ),
        (
            lambda s: partial(
                report.plot_by_dataset, s.ranking().assign(loss=["squared", "zero-one"] * 3)
            ),
            "squared and zero-one",
        ),
    ],
)
def test_a_frame_that_would_mislead_is_refused(study, ax, draw, message):
    with pytest.raises(InputError, match=message):
        draw(study)(ax=ax)


def test_a_scheme_keeps_its_look_whatever_else_is_drawn(study, awkward):
    ranking = study.ranking()
    among_all, alone = Figure().subplots(2)

    report.plot_by_dataset(ranking, ax=among_all)
    report.plot_by_dataset(ranking[ranking["method"] == awkward["scheme"]], ax=alone)

    looks = [(a.lines[-1].get_color(), a.lines[-1].get_marker()) for a in (among_all, alone)]
    assert looks[0] == looks[1]


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
BLINDNESS = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}


@pytest.mark.parametrize("kind", BLINDNESS)
def test_the_default_schemes_differ_to_colour_blind_eyes_and_in_print(kind):
    styles = [scheme_style(str(scheme)) for scheme in ("base", *PUBLISHED_SCHEMES)]
    linear = np.array([to_rgb(style.colour) for style in styles]) ** 2.2
    seen = np.clip(linear @ np.transpose(BLINDNESS[kind]), 0, 1) ** (1 / 2.2)

    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(seen, 2)) > 0.1
    assert len({style.marker for style in styles}) == len(styles)


def test_36_datasets_are_dealt_onto_three_sheets():
    frame = pd.DataFrame({"dataset": [f"d{n}" for n in range(36)], "method": "base", "L": 1.0})

    charts = list(
        for_each_dataset(report.plot_decomposition, frame, name="n", title="T", caption="")
    )

    assert [(each.name, each.title, each.folded) for each in charts] == [
        ("n-1", "T: d0 to d11", False),
        ("n-2", "T: d12 to d23", True),
        ("n-3", "T: d24 to d35", True),
    ]


def test_the_legend_of_twelve_long_names_stays_on_the_sheet():
    names = [f"attributes(0.{n};300;seed=12345) of mine" for n in range(12)]
    frame = pd.DataFrame({"method": names, "L": range(12), "D": range(12)})

    figure = panel_grid([partial(report.plot_loss_against, frame, "D")])
    figure.draw_without_rendering()

    [legend] = figure.legends
    box = legend.get_window_extent()
    assert len(legend.get_texts()) == 12
    assert 0 <= box.x0 < box.x1 <= figure.bbox.x1
    assert box.y1 < figure.axes[0].get_tightbbox().y0


def test_a_name_for_a_plot_is_one_short_line():
    assert plain("a\n\x00b") == "a b"
    assert plain("start" + "-" * 99 + "end") == "start" + "-" * 10 + "…" + "-" * 13 + "end"
