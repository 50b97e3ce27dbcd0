"""``wekaens package``: our classifiers for the user's own Weka."""

from pathlib import Path
from typing import Annotated

from wekaens import interop
from wekaens.cli.options import text


def command(
    out: Annotated[Path, text("--out", "FILE", "Where to write the zip.")] = Path("wekaens.zip"),
) -> None:
    """Write a package for your own Weka 3.8 or 3.9."""
    print(
        f"Wrote {interop.write_package(out)}. In Weka, choose Tools > Package manager > File/URL, "
        "pick this file, and restart Weka."
    )
