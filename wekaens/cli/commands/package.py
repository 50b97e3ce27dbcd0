"""``wekaens package``: our classifiers for the user's own Weka."""

from pathlib import Path
from typing import Annotated

import typer

from wekaens.interop.package import write_package


def command(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the zip.")] = Path(
        "wekaens.zip"
    ),
) -> None:
    """Write a package that adds our classifiers to your own Weka 3.8 or 3.9."""
    print(
        f"Wrote {write_package(out)}. In Weka, choose Tools > Package manager > File/URL, "
        "pick this file, and restart Weka."
    )
