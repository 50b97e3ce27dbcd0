import pytest

from wekaens.core.errors import InputError
from wekaens.data import align
from wekaens.jvm.runtime import java

TRAIN = (
    "@relation r\n@attribute x real\n@attribute code {3,2,1.0,05,5}\n@attribute c {a,b}\n@data\n"
    "1,3,a\n"
)


@pytest.fixture
def train(read):
    return read(TRAIN, "train.arff")


def test_j48_is_right_on_a_test_file_whose_labels_come_in_another_order(read):
    train = read("x,c\n1,a\n2,a\n8,b\n9,b\n")
    test = align(read("x,c\n9,b\n1,a\n"), train).to_java()
    tree = java("weka.classifiers.trees.J48")()
    tree.buildClassifier(train.to_java())
    assert [tree.classifyInstance(row) for row in test] == [row.classValue() for row in test]


def test_columns_are_matched_by_name_and_numbers_find_their_labels(read, rows, train):
    test = align(read("c,extra,code,x\nb,u,1,7\n,u,,8\na,u,2,7\n"), train)
    assert (test.attributes, test.class_index) == (train.attributes, train.class_index)
    assert rows(test) == [(7, "1.0", "b"), (8, None, None), (7, "2", "a")]


def test_labels_that_no_test_row_uses_do_no_harm(read, rows, train):
    test = read(TRAIN.replace("{a,b}", "{z,b,a}") + "?,05,?,{2}\n", "test.arff")
    assert rows(align(test, train)) == [(1, "3", "a"), (None, "05", None)]
    assert align(test, train).weights.tolist() == [1, 2]


def test_an_empty_class_column_is_missing_whatever_its_type(read, rows, train):
    assert rows(align(read("x,code,c\n1,3,?\n"), train)) == [(1, "3", None)]


def test_a_string_attribute_gains_the_new_strings(read, rows):
    train = read("@relation r\n@attribute s string\n@attribute c {a}\n@data\nold,a\n", "t.arff")
    test = align(read("s,c\nnew,a\nold,a\n"), train)
    assert test.attributes[0].labels == ("old", "new")
    assert rows(test) == [("new", "a"), ("old", "a")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X,code,c\n1,3,a\n", "lacks attribute 'x'.* Did you mean 'X'"),
        ("x,code,c\n1,3,B\n", "row 1: 'B' in column 'c' matches no.* Did you mean 'b'"),
        ("x,code,c\n1,4,a\n", "'4' in column 'code'"),
        ("x,code,c\n1,05,a\n", "matches no single label"),
        ("x,code,c\nbig,3,a\n", "'big' in column 'x' is not a number"),
        ("x,code,c\n2004-01-01,3,a\n", "is date, but numeric"),
    ],
)
def test_what_cannot_be_matched_is_refused(read, train, text, cause):
    with pytest.raises(InputError, match=cause):
        align(read(text), train)
