"""Read a Parquet file as the DataFrame that it holds."""

import io
from importlib import import_module

import pandas as pd

from wekaens.data.formats.extras import through_extra
from wekaens.data.formats.text import DataFile
from wekaens.data.frames import FrameTable
from wekaens.data.limits import check_shape
from wekaens.data.table import Table


def read_parquet(file: DataFile) -> Table:
    """Return the columns by their own types. A named index is there if it is asked for."""
    content = io.BytesIO(file.content())
    with through_extra("parquet", file.origin):
        sizes = import_module("pyarrow.parquet").read_metadata(content)
        check_shape(sizes.num_rows, sizes.num_columns, file.origin)
        frame = pd.read_parquet(content, engine="pyarrow")
    index = [name for name in frame.index.names if name is not None and name not in frame]
    table = FrameTable(frame.reset_index(index) if index else frame, file.origin, "Parquet")
    table.unused = range(len(index))
    return table
