import gzip

import pytest

from wekaens.core.errors import InputError, WekaensWarning
from wekaens.data.formats.text import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text", ["x,c\n?,?\n?,?\n1,+a-\n", "ÉÈÀ,§±×\n", "種類,😀\n", "x;c\n\u22122,25;#N/A\n"]
)
def test_unicode_is_read_as_it_was_written(tmp_path, text, encoding):
    (tmp_path / "f").write_text(text, encoding)
    assert read_text(tmp_path / "f") == text


def test_windows_1252_is_read_with_a_note(tmp_path):
    (tmp_path / "f").write_text("1,café\n2,€\n", "cp1252")
    with pytest.warns(WekaensWarning, match="encoding="):
        assert read_text(tmp_path / "f") == "1,café\n2,€\n"


@pytest.mark.parametrize(
    ("name", "content", "encoding", "cause"),
    [
        ("book.xlsx", b"PK\x03\x04\x14\x00\x00\x00", None, "is not text"),
        ("cut.gz", gzip.compress(b"x,c\n" * 50, mtime=0)[:-9], None, "Cannot unpack"),
        ("plain.gz", b"x,c\n", None, "Cannot unpack"),
        ("latin.csv", b"caf\xe9,c\n", "utf-8", "is not in utf-8"),
    ],
)
def test_what_is_not_text_is_refused(tmp_path, name, content, encoding, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / name, encoding=encoding)
