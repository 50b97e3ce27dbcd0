"""Where a column can be meant in two ways, the user is told, and an option settles it."""

import io
import os

import pandas as pd
import pytest

from wekaens.core.errors import InputError, WekaensWarning
from wekaens.data import load_dataset

pytestmark = pytest.mark.filterwarnings("error::wekaens.WekaensWarning")

NUMBERED = "Unnamed: 0,Id,noise,c\n" + "".join(f"{n},{n + 1},{n % 2},a\n" for n in range(8))
ARFF = "@relation r\n@attribute x real\n@attribute s string\n@attribute c {1,2,3,none}\n@data\n"


def names(data):
    return [attribute.name for attribute in data.attributes]


def test_a_class_of_codes_keeps_its_spellings(read):
    assert read("x,c\n1,01\n2,1\n3,001\n4,02\n").target.labels == ("01", "1", "001", "02")


@pytest.mark.parametrize("codes", [("007.1", "7.1"), ("1.1", "1.10"), ("01", "1"), ("1e3", "1000")])
def test_spellings_that_become_one_number_are_pointed_out(read, codes):
    text = "code,c\n" + "".join(f"{code},a\n" for code in codes)
    with pytest.warns(WekaensWarning, match="become one number.*nominal="):
        assert read(text).attributes[0].kind == "numeric"
    assert read(text, nominal="code").attributes[0].labels == codes
    assert read(text, numeric="code").attributes[0].kind == "numeric"


@pytest.mark.parametrize("as_frame", [False, True])
def test_a_saved_index_is_left_out_and_an_identifier_pointed_out(read, as_frame):
    with pytest.warns(WekaensWarning) as notes:
        data = load_dataset(pd.read_csv(io.StringIO(NUMBERED))) if as_frame else read(NUMBERED)
    assert names(data) == ["Id", "noise", "c"]
    index, identifier = (str(note.message) for note in notes)
    assert "'Unnamed: 0' is an index" in index
    assert "own value of 'Id'." in identifier
    assert "ignore=" in identifier


def test_naming_such_columns_settles_them(read):
    assert names(read(NUMBERED, ignore="1-2")) == ["noise", "c"]
    assert len(names(read(NUMBERED, numeric="1,Id"))) == 4


def test_a_passenger_list_can_keep_or_drop_its_tickets(read):
    rows = (f'{n % 2},"Person, {n}",{"XY " * (n == 1)}{1000 + n}\n' for n in range(12))
    text = "Survived,Name,Ticket\n" + "".join(rows)
    with pytest.raises(InputError, match=r"line 3: 'XY 1001' .* nominal= or ignore="):
        read(text, target="Survived")
    with pytest.warns(WekaensWarning, match="own value of 'Name'\\."):
        assert names(read(text, target="Survived", ignore="Ticket")) == ["Survived", "Name"]
    with pytest.warns(WekaensWarning, match="own value of 'Name' and 'Ticket'"):
        data = read(text, target="Survived", nominal="Ticket")
    assert data.attributes[2].labels[:2] == ("1000", "XY 1001")


def test_a_label_that_looks_missing_is_pointed_out_and_can_be_kept(read, rows):
    text = "region,c\nEU,a\nNA,b\n?,a\n,b\n"
    with pytest.warns(WekaensWarning, match="'NA' is taken as missing .* 'region'.* missing='?'"):
        assert read(text).attributes[0].labels == ("EU",)
    assert [row[0] for row in rows(read(text, missing="?"))] == ["EU", "NA", None, None]
    assert read(text, missing=[]).attributes[0].labels == ("EU", "NA", "?")


def test_markers_hold_for_numbers_and_labels_in_any_source(read, rows):
    expected = [(None, "a"), (2, None)]
    assert rows(read("x,c\n-999.0,a\n2,unknown\n", missing="-999, unknown")) == expected
    frame = pd.DataFrame({"x": [-999, 2], "c": ["a", "unknown"]})
    assert rows(load_dataset(frame, missing=[-999, "unknown"])) == expected


def test_counts_as_a_class_are_pointed_out(read):
    text = "x,rooms\n1.5,1\n2.5,2\n3.5,12\n"
    with pytest.warns(WekaensWarning, match="taken as 3 labels.*numeric="):
        assert read(text).target.labels == ("1", "2", "12")
    assert read(text, numeric="rooms").truth.tolist() == [1, 2, 12]
    assert read(text, nominal="last").target.labels == ("1", "2", "12")


def test_declared_types_can_be_changed_too(read, rows):
    text = ARFF + "1.5,u,3\n2,v,none\n"
    data = read(text, "f.arff", nominal="x,s", numeric="c", missing="none")
    assert [attribute.kind for attribute in data.attributes] == ["nominal", "nominal", "numeric"]
    assert rows(data) == [("1.5", "u", 3), ("2", "v", None)]
    with pytest.raises(InputError, match="line 7: 'none' in column 'c' is not a number"):
        read(text, "f.arff", numeric="c")
    with pytest.raises(InputError, match="cannot be both"):
        read(text, "f.arff", numeric="x", nominal="1-2")


def test_a_first_row_of_data_is_not_lost_in_silence(read, rows):
    labels, numbers = "green,tiny,yes\nblue,small,no\nred,small,yes\n", "1.5,2,a\n1.7,3,a\n"
    with pytest.warns(WekaensWarning, match="line 1 is taken as .* no_header=True"):
        read(labels, "f.data")
    with pytest.raises(InputError, match=r"line 1: .* no_header=True"):
        read(numbers, "f.data")
    assert len(read(labels, "f.data", no_header=True)) == 3
    data = read(numbers, "f.data", no_header=True)
    assert (names(data), rows(data)) == (["att1", "att2", "att3"], [(1.5, 2, "a"), (1.7, 3, "a")])


def test_a_row_of_units_is_named_as_the_cause(read):
    with pytest.raises(InputError, match=r"line 2: 'cm' .* units, remove it(?!.*ignore)"):
        read("length,mass,c\ncm,kg,\n1.5,2.5,a\n2.5,3.5,b\n")


def test_a_row_of_totals_is_pointed_out(read):
    with pytest.warns(WekaensWarning, match="line 4: .*'Total'"):
        read("shop,x,c\nu,1,a\nv,2,b\nTotal,3,\n")


@pytest.mark.parametrize(("relation", "end"), [("toy: -C 2", "first"), ("toy:-C -2 -x 3", "last")])
def test_mekas_targets_are_pointed_out_until_one_is_chosen(read, relation, end):
    text = ARFF.replace(" r\n", f" '{relation}'\n") + "1,u,2\n"
    with pytest.warns(WekaensWarning, match=f"{end} 2 attributes as targets.*target="):
        read(text, "f.arff")
    assert read(text, "f.arff", target="x").target.name == "x"


def test_a_string_attribute_without_values_is_left_out(read):
    with pytest.warns(WekaensWarning, match="no value: 's'"):
        data = read(ARFF + "?,?,2\n", "f.arff")
    assert (names(data), data.target.name) == (["x", "c"], "c")


def test_huge_numbers_are_numbers_and_huge_weights_are_refused(read):
    assert read("x,c\n1,1e308\n2,-1.7e308\n").truth.tolist() == [1e308, -1.7e308]
    with pytest.raises(InputError, match=r"line 7: .* sum is finite"):
        read(ARFF + "1,u,2,{1e308}\n" * 2, "f.arff")


@pytest.mark.skipif(os.name == "nt", reason="Java on Windows does not read TZ")
@pytest.mark.parametrize("zone", ["America/New_York", "UTC"])
def test_a_time_that_the_clock_skips_is_named(cli, saved, zone):
    files = [
        saved("t,c\n2021-03-14 02:30,a\n"),
        saved("@relation r\n@attribute t date 'yyyy-MM-dd HH:mm'\n@data\n'2021-03-14 02:30'", "f"),
    ]
    done = cli("describe", *files, "--format", "csv", env={"TZ": zone})
    if zone == "UTC":
        assert (done.stderr, done.stdout.count("02:30")) == ("", 4)
    else:
        note, error = done.stderr.splitlines()
        assert all("the local clock skips. With TZ=UTC" in line for line in (note, error))
        assert "line 4" in error
