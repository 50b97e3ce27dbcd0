"""Datasets: reading them, and the catalog of those that the papers use."""

from typing import TYPE_CHECKING

from wekaens.core.lazy import lazily

if TYPE_CHECKING:
    from wekaens.data.alignment import align
    from wekaens.data.dataset import Dataset
    from wekaens.data.formats.arff_writing import save_arff
    from wekaens.data.loading import load_dataset
else:
    __getattr__, __dir__ = lazily(__name__)

__all__ = ["Dataset", "align", "load_dataset", "save_arff"]
