import gzip
from datetime import datetime

import arff
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wekaens.core.errors import InputError, WekaensWarning
from wekaens.data import load_dataset
from wekaens.data.formats.arff_syntax import cells

HEADER = "@relation r\n@attribute x numeric\n@attribute c {a,b}\n@data\n"
CLEAN = HEADER + "1,a\n2.5,b\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\t").replace(",", "\t"),
        CLEAN.replace("numeric", "INTEGER [0,9]"),
        CLEAN.replace("{a,b}", "{ a, b } % {no, yes}, isn't it"),
        CLEAN.replace("@relation", "@RELATION").replace("@data", "@Data"),
        HEADER + "% note\n\n1,a, % it's fine\n , \n2.5 , b,,\n",
        HEADER + "'1',\"a\"\n25e-1,'b'\n",
        HEADER + "{0 1}\n{0 2.5, 1 b}\n",
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN + "\x1a",
    ],
)
def test_every_spelling_gives_the_same_rows(read, rows, content):
    assert rows(read(content, "sample.arff")) == [(1, "a"), (2.5, "b")]


def test_gzip_is_unpacked_and_left_out_of_the_name(read, rows):
    data = read(gzip.compress(CLEAN.encode()), "sample.arff.gz")
    assert (data.name, rows(data)) == ("sample", [(1, "a"), (2.5, "b")])


def test_arff_is_recognised_under_another_suffix(read):
    assert read("% about\n" + CLEAN, "sample.txt").relation == "r"


def test_weights_of_dense_and_sparse_rows_are_kept(read):
    data = read(HEADER + "1,a,{3}\n2,b\n{0 1}, {0.5}\n{} {0}\n", "sample.arff")
    assert data.weights.tolist() == [3, 1, 0.5, 0]


def test_dates_are_local_milliseconds_and_strings_are_kept(read, rows):
    text = "@relation r\n@attribute d date 'dd/MM/yyyy HH:mm'\n@attribute s string\n@data\n"
    data = read(text + "'31/12/2004 10:30',\"O'Brien, 5% \\\"x\\\"\"\n?,'?'\n", "sample.arff")
    moment = datetime(2004, 12, 31, 10, 30).timestamp() * 1000
    assert rows(data) == [(moment, 'O\'Brien, 5% "x"'), (None, "?")]


@pytest.mark.parametrize("name", ["labor", "soybean", "creditg"])
def test_a_second_reader_sees_the_same_rows(bundled, rows, name):
    # liac-arff would keep the space after a comma in a list of labels.
    expected = arff.loads((bundled / f"{name}.arff").read_text().replace(",  ", ","))["data"]
    assert rows(load_dataset(name)) == list(map(tuple, expected))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,b,7", "has 3 values, but the header declares 2 attributes"),
        ("2,b,x,3,a", "has 5 values"),
        ("2,5,b", "write decimals with a point"),
        ("2", "has 1 value,"),
        ("2,", "has 1 value,"),
        (",b", "a value is empty"),
        ("2,B", "'B' is not a label of 'c'. Did you mean 'b'"),
        ("{1 zebra}", "'zebra' is not a label of 'c'. Its labels are 'a' and 'b'"),
        ("NA,b", "'NA' is not a number, as 'x' needs"),
        ("2,'b", "a quote is opened and not closed"),
        ("Infinity,b", "'x' is infinite"),
        ("-1e999,b", "'x' is infinite"),
        ("2,b,{-1}", "'-1' is not a weight"),
        ("2,b,{NaN}", "not a weight"),
        ("2,b,{1e999}", "not a weight"),
        ("2,b,{heavy}", "not a weight"),
        ("2,b,{3", "brace is out of place"),
        ("{1 b, 0 2}", "'0' cannot be the next index"),
        ("{2 1}", "'2' cannot be the next index"),
        ("{0 1", "a sparse row is pairs"),
    ],
)
def test_a_broken_row_gets_its_file_line_and_cause(read, row, cause):
    with pytest.raises(InputError, match=rf"sample\.arff, line 8: .*{cause}"):
        read(f"{HEADER}1,a\n% note\n\n{row}\n3,a\n", "sample.arff")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@attribute x real", "'x' is already declared on line 2"),
        ("@attribute y {a,b,'a'}", "label 'a' of 'y' is declared 2 times"),
        ("@attribute y {a,b", "do not end with }"),
        ("@attribute y {a,{b}", "do not end with }"),
        ("@attribute y {a,b}{", "is not closed"),
        ("@attribute {a,b}", "takes a name and a type"),
        ("@attribute y {5%,10%}", "do not end with }"),
        ("@attribute my size numeric", "'size' is not a type"),
        ("@attribute y", "takes a name and a type"),
        ("@end y", "stands where"),
        ("@atribute y numeric", "stands where"),
        ("@data 1", "text follows @data"),
    ],
)
def test_a_broken_declaration_gets_its_line_and_cause(read, line, cause):
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        read(f"@relation r\n@attribute x numeric\n{line}\n@data\n1,1\n", "sample.arff")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (HEADER, "no rows"),
        ("@relation r\n@attribute x numeric\n", "no @data line"),
        ("@attribute x numeric\n@data\n1\n", "line 1: .*@relation"),
        ("@relation r\n@attribute d date yyyy-MM-dd\n@data\n2004-13-01", "line 4: .*not a date"),
        ("@relation r\n@attribute d date qq\n@data\n1", "sample.arff.*pattern"),
    ],
)
def test_an_unusable_file_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "sample.arff")


@pytest.mark.parametrize("row", ["2.5,,b", ",2.5,b"])
def test_a_comma_too_many_is_passed_over_with_a_note(read, rows, row):
    with pytest.warns(WekaensWarning, match="line 6: .* count of values is right"):
        assert rows(read(f"{HEADER}1,a\n{row}\n", "sample.arff")) == [(1, "a"), (2.5, "b")]


def test_attribute_weights_are_not_dropped_in_silence(read):
    with pytest.warns(WekaensWarning, match="attributes weights"):
        read(CLEAN.replace("numeric", "numeric {0.5}"), "sample.arff")


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"ab ,,'\"%?\\é\t", "'a b'", '"\\101\\n"', "{2}"]), max_size=7))
@pytest.mark.filterwarnings("ignore::wekaens.WekaensWarning")
def test_weka_splits_any_accepted_row_as_our_checks_do(tmp_path_factory, rows, pieces):
    line = "".join(["a,", *pieces])
    header = "@relation r\n@attribute s string\n@attribute t string\n@data\n"
    path = tmp_path_factory.getbasetemp() / "sample.arff"
    path.write_text(f"{header}{line}\nz,z\n", "utf-8")
    try:
        seen = rows(load_dataset(path))
    except InputError as error:
        seen = str(error)
    if isinstance(seen, str):
        assert seen.startswith(f"{path}, line 5: ")
    else:
        assert [(s, t or "?") for s, t in seen] == [("a", cells(line)[1] or "?"), ("z", "z")]
