"""The HTML report, and each kind of figure in it as a function that draws on Matplotlib axes."""

from typing import TYPE_CHECKING

from wekaens.core.lazy import lazily

if TYPE_CHECKING:
    from wekaens.report.plots.accuracy import (
        plot_accuracy,
        plot_accuracy_bounds,
        plot_extreme_ensemble,
        plot_independent_accuracy,
    )
    from wekaens.report.plots.advice import plot_advice, plot_steps, plot_untried
    from wekaens.report.plots.diagnostics import (
        plot_calibration,
        plot_error_curves,
        plot_kappa_error,
        plot_kappa_summary,
        plot_margins,
        plot_settings,
    )
    from wekaens.report.plots.methods import (
        plot_bias_variance,
        plot_by_dataset,
        plot_decomposition,
        plot_differences,
    )
    from wekaens.report.plots.ranks import plot_critical_difference
    from wekaens.report.plots.scatter import (
        plot_by_classes,
        plot_consistency,
        plot_good_and_bad,
        plot_loss_against,
        plot_replication,
        plot_votes,
    )
    from wekaens.report.writing import write_report
else:
    __getattr__, __dir__ = lazily(__name__)

__all__ = [
    "plot_accuracy",
    "plot_accuracy_bounds",
    "plot_advice",
    "plot_bias_variance",
    "plot_by_classes",
    "plot_by_dataset",
    "plot_calibration",
    "plot_consistency",
    "plot_critical_difference",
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
    "plot_settings",
    "plot_steps",
    "plot_untried",
    "plot_votes",
    "write_report",
]
