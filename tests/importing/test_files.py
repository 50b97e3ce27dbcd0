import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose

from wekaens import InputError, WekaensWarning
from wekaens.importing.studies import study_from_file


@pytest.fixture
def read(tmp_path):
    def read(text, **settings):
        (tmp_path / "votes.csv").write_text(text, encoding="utf-8")
        return next(study_from_file(tmp_path / "votes.csv", **settings).folds()).test

    return read


def test_labels_are_coded_alike_in_every_column(read):
    test = read("a,y_true,b\nyes,no,no\nno,yes,yes\nno,no,no\n")
    assert test.truth.tolist() == [0, 1, 0]
    assert test.labels.tolist() == [[1, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize(
    "text",
    [
        "truth,a:no,a:yes,b:yes,b:no\nyes,0.25,0.75,0.5,0.5\nno,1,0,0.125,0.875\n",
        "Votes\n\ntruth;a:no;a:yes;b:no;b:yes\nyes;0,25;0,75;0,5;0,5\nno;1;0;0,875;0,125\n",
        "TRUTH,A:YES,B:YES\nyes,75%,50%\nno,0%,12.5%\n",
        "truth,a:0.0,a:1.0,b:0.0,b:1.0\n1,0.25,0.75,0.5,0.5\n0,1,0,0.875,0.125\n",
    ],
)
@pytest.mark.filterwarnings("ignore::wekaens.WekaensWarning")
def test_probabilities_are_matched_by_name_however_they_are_written(read, text):
    test = read(text)
    assert test.truth.tolist() == [1, 0]
    assert_allclose(test.beliefs, [[[0.25, 0.75], [1, 0]], [[0.5, 0.5], [0.875, 0.125]]])


def test_a_weight_column_weights_the_rows_and_rows_without_a_truth_go(read):
    with pytest.warns(WekaensWarning) as notes:
        test = read("truth,a,weight\n1.5,2,3\n?,,1\n2.5,4,5\n")
    assert (test.beliefs.tolist(), test.row_weights.tolist()) == ([[2, 4]], [3, 5])
    assert len(notes) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("first,second\na,b\nb,b\n", "Which column"),
        ("truth,m\na,a\nb,\n", "line 3: column 'm' has no value"),
        ("id,truth,m\n7,1.5,2\n9,2.5,3\n", "'id' seems to number the rows"),
        ("truth,m\nyes,0.9\nno,0.2\n", "MEMBER:CLASS"),
        ("truth,m:a,m:b\na,0.5,0.5\nb,0.9,0.9\n", "line 3: the values of 'm' are not probab"),
        ("truth,m:a,m:b,n:a\na,1,0,1\nb,0,1,0\n", "no column 'n:b'"),
        ("truth,m:a,m:b\na,1,0\nc,0,1\n", "no column 'm:c'"),
        ("truth,m\n", "no rows"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_an_npz_file_gives_its_arrays(tmp_path):
    beliefs = [[[0.2, 0.8]], [[0.6, 0.4]]]
    path = tmp_path / "run.npz"
    np.savez(path, predictions=beliefs, truth=["x"], classes=["y", "x"], member_weights=[1, 2])
    study = study_from_file(path)
    test = next(study.folds()).test
    assert study.datasets == ["run"]
    assert (test.beliefs.tolist(), test.truth.tolist()) == (beliefs, [1])
    assert test.member_weights.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"predictions": np.array([["a"]], dtype=object), "truth": ["a"]}, r"astype\(str\)"),
        ({"predictions": [[1]], "truth": [1], "row_weight": [1]}, "Did you mean 'row_weights'"),
        ({"predictions": [[1]]}, "no array 'truth'"),
    ],
)
def test_pickles_and_unknown_arrays_are_refused(tmp_path, arrays, message):
    np.savez(tmp_path / "run.npz", **arrays)
    with pytest.raises(InputError, match=message):
        study_from_file(tmp_path / "run.npz")


def test_a_cut_npz_file_is_refused(tmp_path):
    path = tmp_path / "run.npz"
    np.savez(path, predictions=[[1]], truth=[1])
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="Save it again"):
        study_from_file(path)


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("y,rf_0,rf_1,lr_0,lr_1\n1,0.25,0.75,0.5,0.5\n0,1,0,0.875,0.125\n", [1, 0]),
        ("y,r_f.a_b,r_f.c,lr.a_b,lr.c\nc,0.25,0.75,0.5,0.5\na_b,1,0,0.875,0.125\n", [1, 0]),
    ],
)
def test_columns_that_add_up_to_one_are_a_members_probabilities(read, text, truth):
    with pytest.warns(WekaensWarning, match="add up to 1"):
        test = read(text)
    assert test.truth.tolist() == truth
    assert_allclose(test.beliefs, [[[0.25, 0.75], [1, 0]], [[0.5, 0.5], [0.875, 0.125]]])


def test_numbered_members_stay_members(read):
    assert read("y,tree_0,tree_1\n1,1,1\n0,0,1\n").labels.tolist() == [[1, 0], [1, 1]]


def test_a_saved_index_is_no_member(read):
    with pytest.warns(WekaensWarning, match="'Unnamed: 0' is an index"):
        assert read("Unnamed: 0,y,m\n0,1,1\n1,0,0\n").labels.tolist() == [[1, 0]]


def test_counts_are_pointed_out_and_options_settle_them(read):
    text = "y,m\n1,1\n2,3\n3,2\n"
    with pytest.warns(WekaensWarning, match="counts, give loss='squared'"):
        assert read(text).beliefs.shape == (1, 3, 3)
    assert read(text, numeric="y").beliefs.tolist() == [[1, 3, 2]]
    with warnings.catch_warnings(action="error"):
        assert read(text, nominal="y").beliefs.shape == (1, 3, 3)


def test_codes_stay_apart_in_the_truth_and_the_members(read):
    test = read("y,m\n01,01\n1,01\n001,001\n")
    assert (test.labels[0] == test.truth).tolist() == [True, False, True]


@pytest.mark.parametrize(
    "text", ["y,m\n1e308,-1e308\n1.5,1\n", "y,m,weight\na,a,1e308\nb,a,1.5e308\n"]
)
@pytest.mark.filterwarnings("ignore::wekaens.WekaensWarning", "error::RuntimeWarning")
def test_numbers_too_large_to_add_up_are_refused(read, text):
    with pytest.raises(InputError, match="Rescale"):
        read(text)
