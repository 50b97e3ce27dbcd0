"""Score the advice against Table I.1, beside the simpler ways to choose a scheme.

python scripts/benchmark_advice.py --data-dir DIR [--seeds 1 2 3] [--csv FILE] [NAME...]

Regret is the printed loss of the chosen scheme less that of the best, in points. No way of
choosing sees the thesis's folds, or the printed figures of the dataset that it chooses for.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import wekaens
from wekaens.advice import advise, predict_untried
from wekaens.advice.extrapolation import FAMILIES, published_terms
from wekaens.data.catalog.entries import locate
from wekaens.methods.schemes import PUBLISHED_SCHEMES

SMALL = 1_000
FOLDS = 10
MEMBERS = {scheme.name: scheme.n_members for scheme in PUBLISHED_SCHEMES}


def choices(
    dataset: wekaens.Dataset, seed: int, jobs: int | None, *, baselines: bool
) -> Iterator[dict[str, object]]:
    """Yield each way's choice, and the trees that it took."""
    advice = advise(dataset, seed=seed, fast=True, jobs=jobs)
    yield {
        "way": "advice",
        "scheme": advice.scheme,
        "trees": advice.trees_trained,
        "verdict": advice.verdict,
        "expected": advice.loss,
    }
    for name in MEMBERS:
        yield {"way": f"always {name}", "scheme": name, "trees": 0}
    if not baselines:
        return
    study = wekaens.run(
        dataset, schemes=PUBLISHED_SCHEMES, runs=1, folds=FOLDS, seed=seed, fast=True, jobs=jobs
    )
    measured = study.decomposition().query("quantity == 'L'").set_index("method")["mean"]
    trees = FOLDS * sum(MEMBERS.values())
    yield {"way": "one run of ten folds", "scheme": measured.idxmin(), "trees": trees}
    tried = [name for family in FAMILIES.values() for name in family[:2]]
    foreseen = pd.concat([measured[tried], predict_untried(study).set_index("scheme")["predicted"]])
    trees = FOLDS * sum(MEMBERS[name] for name in tried)
    yield {"way": "the thesis's method", "scheme": foreseen.idxmin(), "trees": trees}


def report(results: pd.DataFrame) -> None:
    """Print the regret of each way, and how the advice's verdicts and losses held up."""
    for size, rows in results.groupby("size", sort=False):
        by_dataset = rows.groupby(["way", "dataset"], sort=False)["regret"].mean()
        table = by_dataset.groupby("way").agg(regret="mean", standard_error="sem")
        table = table.join(
            rows.groupby("way").agg(trees=("trees", "max"), seeds=("seed", "nunique"))
        )
        advice = rows[rows["way"] == "advice"]
        print(f"\n{rows['dataset'].nunique()} datasets of {size}")
        print(table.sort_values("regret").round(3).to_string())
        print("The advice's regret by seed:", *advice.groupby("seed")["regret"].mean().round(3))
        print(advice.groupby("verdict")["regret"].agg(["size", "mean", "max"]).round(2).to_string())
        print(f"Expected less printed loss: {(advice['expected'] - advice['printed']).mean():.2f}")


def main() -> None:
    """Run the benchmark."""
    printed = published_terms().query("quantity == 'L' and vote == 'probabilistic'")
    losses = printed.pivot_table(index="dataset", columns="method", values="mean")
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=list(losses.index), help="default: all 36")
    parser.add_argument("--data-dir", type=Path, help="a folder with the datasets")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--csv", type=Path, help="also save every choice here")
    arguments = parser.parse_args()

    datasets = [wekaens.load_dataset(locate(name, arguments.data_dir)) for name in arguments.names]
    rows = []
    for dataset in sorted(datasets, key=len):
        print(dataset.name, end=" ", file=sys.stderr, flush=True)
        small, loss = len(dataset) <= SMALL, losses.loc[dataset.name]
        for seed in arguments.seeds:
            # On the larger datasets, the baselines cost too much to repeat.
            baselines = small or seed == arguments.seeds[0]
            rows += [
                {
                    "dataset": dataset.name,
                    "size": f"{'up to' if small else 'over'} {SMALL:,} rows",
                    "seed": seed,
                    **choice,
                    "printed": loss[choice["scheme"]],
                    "regret": loss[choice["scheme"]] - loss.min(),
                }
                for choice in choices(dataset, seed, arguments.jobs, baselines=baselines)
            ]
        if arguments.csv:
            pd.DataFrame(rows).to_csv(arguments.csv, index=False)
    report(pd.DataFrame(rows))


if __name__ == "__main__":
    main()
