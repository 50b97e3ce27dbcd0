import gzip

import numpy as np
import pytest
from scipy import sparse

from wekaens.core.errors import InputError
from wekaens.data import limits, load_dataset


def test_a_file_past_the_size_limit_is_refused_packed_or_not(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    content = b"x,c\n" + b"1,a\n" * 2**18
    for file, saved in [("big.csv", content), ("big.csv.gz", gzip.compress(content))]:
        with pytest.raises(InputError, match="more than 1 MB"):
            read(saved, file)


def test_a_sparse_file_is_read_but_not_unfolded_past_the_cell_limit(read):
    header = "".join(f"@attribute a{n} real\n" for n in range(2_000))
    dataset = read(f"@relation r\n{header}@data\n" + "{}\n" * 50_001, "sparse.arff")
    with pytest.raises(InputError, match="50,001 rows of 2,000 attributes"):
        np.asarray(dataset.values)


def test_too_many_columns_are_refused(read):
    with pytest.raises(InputError, match="100,001 attributes"):
        read(",".join(f"a{n}" for n in range(100_001)) + "\n")


def test_a_csv_file_past_the_cell_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    assert len(read("x,c\n" + "1,a\n" * 45)) == 45
    with pytest.raises(InputError, match="limit is 100 cells"):
        read("x,c\n" + "1,a\n" * 51)


def test_a_sparse_matrix_is_measured_before_it_is_unfolded():
    with pytest.raises(InputError, match="cells"):
        load_dataset((sparse.csr_array((10**6, 10**5)), np.zeros(10**6)))
