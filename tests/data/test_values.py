from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import wekaens
from wekaens.core.errors import InputError
from wekaens.data import limits, load_dataset, save_arff
from wekaens.data.formats.csv_writing import csv_text
from wekaens.data.groups import load_grouped
from wekaens.data.loading import read_like
from wekaens.data.values import SparseValues
from wekaens.interop.programs import arff_for
from wekaens.jvm.loader import load_text, read_as_weka
from wekaens.jvm.runtime import java
from wekaens.splitters.given import Holdout

HEADER = (
    "@relation r\n@attribute x real\n@attribute n {u,v}\n@attribute s string\n"
    "@attribute gone real\n@attribute c {a,b}\n@data\n"
)
SPARSE = (
    HEADER + "{0 1.5,2 hi,3 ?,4 b}\n%\n%\n%\n%\n%\n{1 v,2 'o o',3 ?},{2}\n{0 ?,2 hi,3 ?}\n"
    "-2,u,ho,?,b\n{0 ?,1 u,2 hi,3 ?}\n"
)
DENSE = HEADER + "1.5,u,hi,?,b\n0,v,'o o',?,a,{2}\n?,u,hi,?,a\n-2,u,ho,?,b\n?,u,hi,?,a\n"


def lines(instances):
    return [str(row) for row in instances]


def declared(width):
    names = "".join(f"@attribute w{index} real\n" for index in range(width))
    return f"@relation r\n{names}@attribute c {{a,b}}\n@data\n"


@pytest.fixture
def counts(saved):
    """A sparse file of 60 rows of word counts."""
    rows = np.random.default_rng(0).poisson(0.3, (60, 12))
    pairs = ([f"{i} {count}" for i, count in enumerate(row) if count] for row in rows)
    text = "".join(f"{{{','.join(row)},12 {'ab'[n % 2]}}}\n" for n, row in enumerate(pairs))
    return saved(declared(12) + text.replace("{,", "{"), "counts.arff")


@pytest.mark.parametrize(
    "options",
    [{}, {"ignore": "n"}, {"nominal": "x"}, {"missing": "0"}, {"target": "n", "classes": "v,u"}],
)
def test_sparse_rows_have_the_values_and_digest_of_their_dense_form(read, small_blocks, options):
    sparse, dense = read(SPARSE, "s.arff", **options), read(DENSE, "d.arff", **options)
    assert isinstance(sparse.values, SparseValues)
    assert_array_equal(np.asarray(sparse.values), dense.values)
    assert (sparse.digest, sparse.empty) == (dense.digest, ("gone",))


def test_the_values_of_a_dataset_cannot_be_changed(read):
    with pytest.raises(ValueError, match="read-only"):
        read(SPARSE, "s.arff").values[:, 0] = 1


def test_a_random_tree_gets_wekas_figures_which_differ_on_dense_rows(counts):
    instances = read_as_weka(counts)
    instances.setClassIndex(12)
    weka = java("weka.classifiers.Evaluation")(instances)
    tree = java("weka.classifiers.trees.RandomTree")()
    weka.crossValidateModel(tree, instances, 10, java("java.util.Random")(1))
    dataset = load_dataset(counts)
    sparse, dense = (
        wekaens.evaluate(each, classifier="RandomTree").summary["Mean_absolute_error"]
        for each in (dataset, replace(dataset, values=np.asarray(dataset.values)))
    )
    assert sparse == weka.meanAbsoluteError() != dense
    assert arff_for(dataset) == counts


def test_libsvm_gives_the_sparse_rows_of_wekas_loader(read):
    text = "0.5 3:0 1:2 1:5 2:-0\n-0 2:1e-3\n1.5\n"
    assert lines(read(text, "s.libsvm").to_java()) == lines(load_text("LibSVM", text, "s"))


def test_sparse_data_is_saved_as_sparse_rows(read, tmp_path):
    dataset = read(SPARSE + "{0 0,2 hi,3 0}\n", "s.arff")
    save_arff(dataset, tmp_path / "copy.arff")
    assert lines(read_as_weka(tmp_path / "copy.arff")) == lines(dataset.to_java())
    assert load_dataset(tmp_path / "copy.arff").digest == dataset.digest


def test_an_omitted_label_is_the_first_of_its_own_file(read, saved, rows):
    new = saved("@relation r\n@attribute n {v,u}\n@data\n{}\n{0 u}\n", "new.arff")
    train = read(SPARSE, "s.arff", ignore="x,s,gone")
    aligned = read_like(new, train, with_class=False).dataset
    assert rows(aligned) == [("v", None), ("u", None)]
    assert lines(aligned.to_java()) == ["{0 v,1 ?}", "{1 ?}"]


def test_equal_sparse_rows_form_a_group(saved):
    groups = load_grouped(saved(SPARSE, "s.arff"), "duplicates", {}).groups
    assert groups.tolist() == [0, 1, 2, 3, 2]


def test_an_infinite_value_is_located(read):
    with pytest.raises(InputError, match="line 9: 'gone' is infinite"):
        read(HEADER + "{2 a}\n{2 a,3 -1e999}\n{0 1e999,2 a}\n", "s.arff")


def test_a_sparse_predictor_that_is_the_class_gets_a_note(read):
    with pytest.warns(UserWarning, match="'w1' alone determines"):
        read(declared(2) + "{1 1,2 b}\n" * 10 + "{0 1}\n{}\n" * 20, "s.arff")


def test_the_limit_counts_stored_values(read, counts, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 300)
    assert load_dataset(counts).values.shape == (60, 13)
    with pytest.raises(InputError, match="more than 300 values"):
        load_dataset(counts, missing="0")
    with pytest.raises(InputError, match="more than 300 values"):
        read("1 1:1 2:1 3:1\n" * 76, "s.libsvm")


def test_a_huge_tables_digest_tells_where_each_value_is(read):
    def digest(*rows):
        dataset = read(declared(3) + "\n".join(rows), "s.arff")
        return replace(dataset, hashed_cells=0).digest

    assert digest("{0 1}", "{1 2}") == digest("{0 1,2 0}", "{1 2.0}")
    others = [("{0 1}", "{1 2}"), ("{0 1,1 2}", "{}"), ("{0 1}", "{2 2}"), ("{0 1}", "{1 ?}")]
    assert len({digest(*rows) for rows in others}) == len(others)


def test_a_test_set_does_not_take_the_digest_past_its_limit(counts):
    sparse = replace(load_dataset(counts), hashed_cells=60 * 13)
    dense = replace(sparse, values=np.asarray(sparse.values))
    first, second = (Holdout(test=counts).make_folds(each).dataset for each in (sparse, dense))
    assert isinstance(first.values, SparseValues)
    assert first.digest == second.digest


def test_what_needs_every_cell_works_within_the_limit_and_is_refused_past_it(counts, monkeypatch):
    from sklearn.naive_bayes import MultinomialNB

    dataset, once = replace(load_dataset(counts), hashed_cells=0), {"runs": 1, "folds": 2}
    uses = [
        lambda: next(csv_text(dataset)),
        lambda: wekaens.evaluate(dataset, fast=True, folds=2),
        lambda: wekaens.train(dataset, scheme="rotation:2"),
        lambda: wekaens.run(dataset, schemes="rotation:2", **once),
        lambda: wekaens.run(dataset, schemes="bagging:1:2", learner=MultinomialNB(), **once),
    ]
    for use in uses:
        use()
    monkeypatch.setattr(limits, "MAX_CELLS", 300)
    for use in uses:
        with pytest.raises(InputError, match="needs dense data, but counts has 60 rows"):
            use()
