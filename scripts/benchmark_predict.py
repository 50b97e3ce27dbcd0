"""Measure the peak memory and the time of ``wekaens predict`` as the rows grow. POSIX only.

Usage: python benchmark_predict.py [ROWS ...]

The model is Cragging(3; 10) of creditg, and the new files repeat its 1,000 rows under new ids.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CREDIT = Path(__file__).resolve().parents[1] / "arff" / "creditg.arff"
WEKAENS = [sys.executable, "-m", "wekaens"]
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # In the units of ru_maxrss.


def repeat(source: Path, out: Path, rows: int) -> None:
    """Write so many of the source's rows, over and over, each after an id."""
    lines = source.read_text().splitlines(keepends=True)
    if source.suffix == ".csv":
        header, body = f"id,{lines[0]}", lines[1:]
    else:
        start = lines.index("@data\n") + 1
        header = "".join(lines[:start]).replace("@attribute", "@attribute id string\n@attribute", 1)
        body = lines[start:]
    with out.open("w") as file:
        file.write(header)
        file.writelines(f"r{row},{body[row % len(body)]}" for row in range(rows))


def measure(model: Path, data: Path, rows: int) -> tuple[float, float]:
    """Return the peak resident megabytes and the seconds of one prediction."""
    out = data.with_name("predictions.csv")
    command = [*WEKAENS, "predict", model, data, "--keep", "id", "--probabilities", "--out", out]
    started = time.perf_counter()
    with subprocess.Popen(command) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    with out.open() as file:
        if status or sum(1 for _ in file) != rows + 1:
            sys.exit(f"predict did not write {rows} rows for {data.name}.")
    return usage.ru_maxrss / MEGABYTE, seconds


def main(sizes: list[int]) -> None:
    """Print a line for each format and size."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = folder / "credit.model"
        train = [*WEKAENS, "train", CREDIT, "--scheme", "cragging:3:10", "--out", model]
        subprocess.run(train, check=True, stdout=subprocess.DEVNULL)
        print("format       rows  file MB  peak MB  seconds")
        for suffix in (".csv", ".arff"):
            source, data = folder / f"credit{suffix}", folder / f"new{suffix}"
            subprocess.run([*WEKAENS, "convert", CREDIT, source], check=True, capture_output=True)
            for rows in sizes:
                repeat(source, data, rows)
                peak, seconds = measure(model, data, rows)
                size = data.stat().st_size / 2**20
                print(
                    f"{suffix[1:]:6} {rows:10,} {size:8.0f} {peak:8.0f} {seconds:8.1f}", flush=True
                )


if __name__ == "__main__":
    main([int(word) for word in sys.argv[1:]] or [100_000, 300_000, 1_000_000])
