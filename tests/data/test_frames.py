from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from wekaens.core.errors import InputError, WekaensWarning
from wekaens.data import load_dataset


@pytest.mark.parametrize(
    ("column", "kind", "expected"),
    [
        ([1.5, np.nan], "numeric", 1.5),
        (pd.array([3, None], dtype="Int64"), "numeric", 3),
        (pd.Series([3, pd.NA], dtype=object), "numeric", 3),
        ([Decimal("0.1"), None], "numeric", 0.1),
        (pd.to_timedelta(["90s", None]), "numeric", 90),
        (["x", None], "nominal", "x"),
        ([b"x", b"?"], "nominal", "x"),
        (pd.array([True, None], dtype="boolean"), "nominal", "True"),
        (pd.Categorical([2.0, None]), "nominal", "2"),
        (pd.to_datetime(["1970-01-01 01:00:01+01:00", None]), "date", 1000),
        (pd.to_datetime(["2004-07-01", None]), "date", datetime(2004, 7, 1).timestamp() * 1000),
        ([date(2004, 7, 1), None], "date", datetime(2004, 7, 1).timestamp() * 1000),
    ],
)
def test_a_column_keeps_its_type_and_its_missing_values(rows, column, kind, expected):
    data = load_dataset(pd.DataFrame({"x": column, "c": ["a", "b"]}))
    assert data.attributes[0].kind == kind
    assert rows(data) == [(expected, "a"), (None, "b")]


def test_categories_keep_their_order_and_text_takes_that_of_first_appearance():
    sizes = pd.Categorical(["large", "small"], categories=["small", "medium", "large"])
    data = load_dataset(pd.DataFrame({"size": sizes, "c": ["z", "a"]}))
    assert [a.labels for a in data.attributes] == [("small", "medium", "large"), ("z", "a")]


def test_a_frame_equals_the_csv_file_that_it_saves(read):
    frame = pd.DataFrame({"x": [0.1, None, 1 / 3], "ok": [True, False, True], "c": [1, 0, 1]})
    assert load_dataset(frame).digest == read(frame.to_csv(index=False)).digest


@pytest.mark.parametrize("form", [list, np.array, sparse.csr_array, pd.DataFrame])
def test_arrays_get_their_class_last(rows, form):
    data = load_dataset((form([[1.5, 0], [0, 2]]), [1, 0]))
    assert rows(data) == [(1.5, 0, "1"), (0, 2, "0")]


def test_a_list_of_mixed_rows_keeps_its_numbers(rows):
    data = load_dataset(([[1.5, "x"], [None, "y"]], [3, 4]), numeric_target=True)
    assert rows(data) == [(1.5, "x", 3), (None, "y", 4)]


def test_x_and_y_are_matched_by_position_and_keep_their_names(rows):
    features = pd.DataFrame({"size": [1, 2]}, index=[7, 3])
    data = load_dataset((features, pd.Series(["a", "b"], name="kind")))
    assert [attribute.name for attribute in data.attributes] == ["size", "kind"]
    assert rows(data) == [(1, "a"), (2, "b")]


def test_the_callers_array_stays_theirs():
    features = np.ones((2, 1))
    data = load_dataset((features, [0, 1]))
    features[0, 0] = 9
    assert data.values[0, 0] == 1


def test_numbers_held_as_text_are_pointed_out():
    with pytest.warns(WekaensWarning, match="numeric="):
        load_dataset(pd.DataFrame({"x": ["1.5", "?"], "c": ["a", "b"]}))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (pd.DataFrame({"x": [1, np.inf], "c": [0, 1]}), "row 2: 'x' is infinite"),
        (pd.DataFrame({"x": [1j], "c": [0]}), "'x' cannot be used"),
        (pd.DataFrame({"x": [[1]], "c": [0]}), "'x' cannot be used"),
        (pd.DataFrame([[1, 2]], columns=[1, "1"]), "2 columns named '1'"),
        (pd.DataFrame({"x": [], "c": []}), "no rows"),
        (pd.DataFrame(), "no attributes"),
        ((np.ones(3), np.ones(3)), r"X has shape \(3,\)"),
        ((np.ones((3, 2)), np.ones((3, 2))), r"y has shape \(3, 2\)"),
        ((np.ones((3, 2)), np.ones(2)), "X has 3 rows and y has 2"),
        ((pd.DataFrame({"c": [0]}), pd.Series([0], name="c")), "still holds the class"),
        (np.ones((3, 2)), r"a pair \(X, y\)"),
    ],
)
def test_unusable_data_is_refused(source, cause):
    with pytest.raises(InputError, match=cause):
        load_dataset(source)
