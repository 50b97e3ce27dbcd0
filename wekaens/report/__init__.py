"""The HTML report, and each kind of figure in it as a function that draws on Matplotlib axes."""

from wekaens.report.plots.accuracy import (
    plot_accuracy,
    plot_accuracy_bounds,
    plot_extreme_ensemble,
    plot_independent_accuracy,
)
from wekaens.report.plots.advice import plot_advice, plot_steps, plot_untried
from wekaens.report.plots.diagnostics import (
    plot_error_curves,
    plot_kappa_error,
    plot_kappa_summary,
    plot_margins,
)
from wekaens.report.plots.scatter import (
    plot_by_classes,
    plot_consistency,
    plot_good_and_bad,
    plot_loss_against,
    plot_replication,
    plot_votes,
)
from wekaens.report.plots.schemes import (
    plot_bias_variance,
    plot_by_dataset,
    plot_decomposition,
    plot_differences,
)
from wekaens.report.writing import write_report

__all__ = [
    "plot_accuracy",
    "plot_accuracy_bounds",
    "plot_advice",
    "plot_bias_variance",
    "plot_by_classes",
    "plot_by_dataset",
    "plot_consistency",
    "plot_decomposition",
    "plot_differences",
    "plot_error_curves",
    "plot_extreme_ensemble",
    "plot_good_and_bad",
    "plot_independent_accuracy",
    "plot_kappa_error",
    "plot_kappa_summary",
    "plot_loss_against",
    "plot_margins",
    "plot_replication",
    "plot_steps",
    "plot_untried",
    "plot_votes",
    "write_report",
]
