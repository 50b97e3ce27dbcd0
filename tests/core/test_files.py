import ast
import gzip
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import wekaens
from wekaens import InputError
from wekaens.core import kinds
from wekaens.core.files import check_output, job, record_input, writing

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, pipes and modes")


def write(path, content=b"a,b\n", kind=kinds.CSV):
    with writing(path, kind) as file:
        file.write(content)


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.csv").write_bytes(b"x,y\n")
    return tmp_path / "old.csv"


@posix
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_a_link_is_written_through(old, link):
    link(other := old.with_name("link.csv"), old)

    write(other)

    assert old.read_bytes() == b"a,b\n"
    assert other.samefile(old)


@posix
def test_a_link_to_a_file_yet_to_be_made_stays_a_link(tmp_path):
    (tmp_path / "link.csv").symlink_to("new.csv")

    write(tmp_path / "link.csv")

    assert (tmp_path / "new.csv").read_bytes() == b"a,b\n"


@posix
def test_a_pipe_is_written_through(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(pipe.read_bytes)
        write(pipe)

    assert read.result() == b"a,b\n"
    assert pipe.is_fifo()


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_permissions_are_kept(old, mode):
    old.chmod(mode)

    write(old)

    assert (stat.S_IMODE(old.stat().st_mode), old.read_bytes()) == (mode, b"a,b\n")


@pytest.mark.parametrize("names", [1, 2])
def test_an_interrupted_write_changes_nothing(old, names):
    if names == 2:
        old.with_name("link.csv").hardlink_to(old)

    def interrupted():
        with writing(old, kinds.CSV) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()

    assert [file.read_bytes() for file in old.parent.iterdir()] == [b"x,y\n"] * names


def test_a_job_knows_its_inputs_whether_it_reads_or_checks_first(old):
    with job():
        record_input(old)
        with pytest.raises(InputError, match="also an input"):
            check_output(old, kinds.CSV)
    with job():
        check_output(old, kinds.CSV)
        with pytest.raises(InputError, match="also an input"):
            record_input(old)

    record_input(old)
    write(old)  # Outside a job, an earlier reading is long over.
    assert old.read_bytes() == b"a,b\n"


def test_an_empty_file_is_replaced_and_a_gz_name_is_compressed(tmp_path):
    (path := tmp_path / "d.arff.gz").touch()

    for content in (b"@relation a\n", b"@relation b\n"):
        write(path, content, kinds.ARFF)

    assert gzip.decompress(path.read_bytes()) == b"@relation b\n"


@pytest.mark.parametrize(
    ("kind", "same", "other"),
    [
        (kinds.ARFF, b"\xef\xbb\xbf% note\r\n\r\n@RELATION r\r\n", b"% note\n\\section{A}\n"),
        (kinds.CSV, b"% fat,class\n1,a\n", b"% note\n@relation r\n"),
        (kinds.CSV, b"a;b", b"PK\x03\x04\x14\0"),
        (kinds.CSV_PREDICTIONS, b'"a\nb",prediction,"p:x,y"\n', b"a,class\n1,prediction\n"),
        (kinds.CSV_PREDICTIONS, b"prediction,members\n", b"prediction,truth\n"),
        (kinds.ARFF_PREDICTIONS, b"@relation predictions\n", b"@relation predictions2\n"),
        (kinds.FIGURES["pdf"], b"%PDF-1.4\n%\xac\xdc \xab\xba\n", b"%PDF-1.5\n%\xd0\xd4\xc5\xd8\n"),
    ],
)
def test_the_content_decides_the_kind(tmp_path, kind, same, other):
    (path := tmp_path / "file").write_bytes(same)
    check_output(path, kind)

    path.write_bytes(other)
    with pytest.raises(InputError, match=f"is not {kind.name}"):
        check_output(path, kind)


WRITING_CALLS = {
    *("write_text", "write_bytes", "touch", "replacing", "copyfile", "copy2", "move"),
    *("savefig", "savez", "savez_compressed", "savetxt", "tofile", "dump"),
    *("to_excel", "to_parquet", "to_pickle"),
}
MAY_WRITE = {
    "core/files.py": {"open", "GzipFile", "touch", "replacing"},
    # A study's own files, and the cache.
    "study/storage/store.py": {"replacing", "write_bytes", "open", "savez_compressed"},
    "data/catalog/download.py": {"write_bytes"},
    "jvm/class_archive.py": {"touch"},
    "jvm/extensions.py": {"ZipFile", "replacing", "write_bytes"},
    # Into a temporary folder.
    "data/formats/text.py": {"open"},
    "jvm/loader.py": {"write_text"},
    # Into memory.
    "interop/package.py": {"ZipFile"},
    "report/render/figures.py": {"savefig"},
}


def writing_calls(source):
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        is_method = isinstance(call.func, ast.Attribute)
        name = call.func.attr if is_method else getattr(call.func, "id", "")
        arguments = [*call.args, *(each.value for each in call.keywords if each.arg == "mode")]
        texts = [each.value for each in arguments if isinstance(each, ast.Constant)]
        has_mode = any(str(text).rstrip("bt+") in ("w", "a", "x") for text in texts)
        opens = name in ("open", "ZipFile", "GzipFile") and has_mode
        if name in WRITING_CALLS or opens or (name == "to_csv" and is_method and call.args):
            yield name


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("Path(out).write_text(text)", ["write_text"]),
        ("gzip.open(out, mode='wt')", ["open"]),
        ("frame.to_csv(out)", ["to_csv"]),
        ("replacing(out)", ["replacing"]),
        ("path.open('rb'), frame.to_csv(index=False), to_csv(frame)", []),
    ],
)
def test_a_call_that_writes_a_file_is_found(source, found):
    assert list(writing_calls(source)) == found


def test_every_output_goes_through_the_one_function():
    package = Path(wekaens.__file__).parent
    found = [
        f"{name}: {call}"
        for file in sorted(package.rglob("*.py"))
        for name in [file.relative_to(package).as_posix()]
        for call in writing_calls(file.read_bytes())
        if call not in MAY_WRITE.get(name, ())
    ]
    assert not found, "Use wekaens.core.files.writing in place of:\n" + "\n".join(found)
