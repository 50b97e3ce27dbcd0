"""Bias and variance, by Domingos and by Wood et al., and the consistency of all experiments."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from wekaens.core.errors import InputError
from wekaens.report.document import Block, Chart, aside
from wekaens.report.plots.scatter import plot_consistency
from wekaens.report.plots.schemes import plot_bias_variance
from wekaens.report.render.figures import for_each_dataset, panel_grid
from wekaens.report.sections.results import Results, units
from wekaens.report.tables import quantity_table

_SPREAD = "Values are the mean ± the standard deviation of the folds."


def bias_and_variance(results: Results) -> Iterator[Block]:
    """Yield both decompositions over repeated trainings, or say how to get them."""
    experiments = results.experiments("bias-variance")
    if not experiments:
        if results.cross_validated:
            yield aside(f"For Domingos's and Wood's terms, {results.adding('--bias-variance')}.")
        return
    if any(each.dataset.classes for each in experiments):
        yield from _domingos(results)
    try:
        wood = results.study.bias_variance_diversity()
    except InputError as reason:
        yield aside(str(reason))
        return
    yield quantity_table(
        wood,
        {name: name.capitalize() for name in ("loss", "bias", "variance", "diversity")},
        name="bias-variance-diversity",
        title="The members' bias and variance, and their diversity",
        caption="After Wood et al. (2023): loss = bias + variance − diversity. Bias and variance "
        "belong to the average member, and diversity is what combining the members takes off. "
        f"Under 0-1 loss the last two can be negative. {units(wood)} {_SPREAD}",
    )


def consistency(results: Results) -> Iterator[Block]:
    """Yield each scheme's loss as each analysis measures it."""
    frame = results.study.consistency()
    headers = {"decomposition": "Decomposition", "curves": "Error curves", "margins": "Margins"}
    table = quantity_table(
        frame,
        headers | {"bias_variance": "Bias and variance"},
        name="consistency",
        title="A check: the 0-1 loss as each analysis measures it",
        caption="In percent, under the probabilistic vote. The decomposition, the curves and the "
        "margins read the same predictions by different routes, so they must agree.",
        stands_for=("Appendix J",),
    )
    yield replace(table, folded=True)
    if (frame["quantity"] == "bias_variance").any():
        yield Chart(
            name="bootstrapped-loss",
            title="Loss after training on bootstrap samples",
            caption="A point is one scheme on one dataset. The experiment on bias and variance "
            "trains on samples that hold about 63% of the training rows, so its points tend to lie "
            "above the diagonal.",
            stands_for=("Appendix J",),
            draw=partial(panel_grid, [partial(plot_consistency, frame)]),
        )


def _domingos(results: Results) -> Iterator[Block]:
    frame = results.study.bias_variance()
    yield from for_each_dataset(
        plot_bias_variance,
        frame,
        named_rows=True,
        name="bias-and-variance",
        title="Loss as bias plus net variance",
        caption="Each scheme is trained 30 times in each fold, on bootstrap samples. The bar is "
        "the error of its commonest prediction; the line is what straying from that prediction "
        "adds or, running back into the bar, takes off.",
    )
    yield quantity_table(
        frame,
        {"loss": "Loss", "bias": "Bias", "var": "Net variance", "varU": "varU", "varB": "varB"},
        name="bias-variance",
        title="Bias and variance of each scheme",
        caption="After Domingos (2000), in percent, under the probabilistic vote, with noise "
        "counted as bias. Variance hurts on unbiased rows (varU) and helps on biased ones (varB): "
        f"loss = bias + varU − varB. {_SPREAD}",
    )
