"""A large file takes quick ways through the readers, which must change nothing."""

import csv
import io

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from wekaens.core.errors import InputError
from wekaens.data.formats import arff_reading, csv_reading
from wekaens.data.formats.csv_rows import Layout

pytestmark = [
    pytest.mark.filterwarnings("ignore::wekaens.WekaensWarning"),
    pytest.mark.usefixtures("small_blocks"),
]
with_fixtures = settings(max_examples=120, suppress_health_check=list(HealthCheck))

ARFF = "@relation r\n@attribute x real\n@attribute s string\n@attribute c {a,'b c'}\n@data\n"


def outcome(read, *arguments):
    try:
        return read(*arguments).digest
    except InputError as error:
        return str(error)


def lines_of(cells, sound):
    odd = st.lists(st.sampled_from(cells), min_size=1, max_size=4).map(",".join)
    nearly = st.lists(st.sampled_from(cells), min_size=3, max_size=3).map(",".join)
    return st.lists(st.sampled_from(sound) | st.sampled_from(sound) | nearly | odd, max_size=7)


BARE = r"""1 2.5 -3e2 NA - nan inf True a $4 x y c 'p q' 5" 1_0 0x1 "8" "a,b" "" "a"b " """


@with_fixtures
@given(lines_of([*BARE.split(), "", " ", " 7 ", '"a\nb"', "\ufeff1"], ["1.5,2,a", '7,,"b"', ",,"]))
def test_quick_and_careful_csv_reading_agree(read, monkeypatch, lines):
    text = "\n".join(["x,y,c", *["0.5,11,a", "0.25,12,b"] * 2, *lines])
    quick = outcome(read, text)
    with monkeypatch.context() as careful:
        careful.setattr(csv_reading, "SMALL_FILE", 2**20)
        careful.setattr(Layout, "_is_regular", lambda *_: False)
        assert outcome(read, text) == quick


@with_fixtures
@given(
    lines_of(
        ["1", "?", "a", "'b c'", "'b", "c'", " a", "a b", "", "%", "{2}", "{0 1", "2 a}", "'a'b"],
        ["1,s,a", "2, 't u', 'b c'", "{0 1,1 s}", "{}"],
    )
)
def test_quick_and_careful_arff_checks_agree(read, monkeypatch, lines):
    text = ARFF + "1,s,a\n" * 3 + "".join(f"{line}\n" for line in lines)
    quick = outcome(read, text, "f.arff")
    with monkeypatch.context() as careful:
        careful.setattr(arff_reading, "are_regular", lambda *_: False)
        assert outcome(read, text, "f.arff") == quick


@pytest.mark.parametrize(("delimiter", "decimal"), [(",", "."), (";", ",")])
def test_numbers_are_read_to_the_last_bit(read, delimiter, decimal):
    numbers = np.random.default_rng(0).normal(size=200) * 10.0 ** np.arange(-300, 300, 3)
    cells = (f"{number:.17g}".replace(".", decimal) for number in numbers)
    data = read(f"x{delimiter}c\n" + "".join(f"{cell}{delimiter}a\n" for cell in cells))
    assert data.values[:, 0].tolist() == numbers.tolist()


def test_labels_keep_their_order_over_blocks_and_lines(read, rows):
    table = [(float(n), ["two\nlines", 'a "b", c', "d"][n % 3] + str(n // 5)) for n in range(20)]
    text = io.StringIO()
    csv.writer(text).writerows([("x", "c"), *table])
    data = read(text.getvalue())
    assert rows(data) == table
    assert data.target.labels == tuple(dict.fromkeys(label for _, label in table))


def test_a_decimal_comma_far_down_decides_for_every_column(read):
    data = read("x;y;c\n" + "1;2;a\n" * 9 + "1.200;3;a\n4;2,5;b\n")
    assert data.values[-2:, :2].tolist() == [[1200, 3], [4, 2.5]]


def test_a_fault_far_down_gets_its_line(read):
    with pytest.raises(InputError, match="line 13: 'oops' in column 'x'"):
        read('x,c\n1.5,"a\nb"\n\n' + "2.5,a\n" * 8 + "oops,b\n")
    with pytest.raises(InputError, match="line 14: 'B' is not a label"):
        read(ARFF + "% note\n" + "1,s,a\n" * 7 + "1,s,B\n", "f.arff")


def test_strings_of_all_blocks_are_kept(read, rows):
    data = read(ARFF + "".join(f"{n},s{n % 5},a\n" for n in range(8)), "f.arff")
    assert rows(data) == [(n, f"s{n % 5}", "a") for n in range(8)]
