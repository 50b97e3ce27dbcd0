import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path

import pytest

from wekaens.cli.app import execute

RED = "\x1b[31m\x9b2J\x07"
SPELT_OUT = r"\x1b[31m\x9b2J\x07"
FULL = Path("/dev/full")
QUICK = ["--scheme", "bagging:1:2", "--folds", "2"]

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes, terminals and names")


def labelled(path, first, second="b"):
    rows = [f"{x % 2 + x / 100},{(first, second)[x % 2]}\n" for x in range(40)]
    path.write_text(f"x{first},class\n{''.join(rows)}1,?\n", encoding="utf-8")
    return path


def obeyed(text):
    return {"\x1b", "\x9b", "\x07"} & set(text)


@posix
@pytest.mark.parametrize(
    "words",
    [
        ["describe"],
        ["run", *QUICK, "--runs", "1"],
        ["evaluate", *QUICK],
        ["advise", "--scheme", "bagging:1:2", "--budget", "30"],
        ["advise", "--class", "absent"],
        ["report"],
        ["package"],
    ],
    ids=" ".join,
)
def test_control_characters_are_spelt_out_in_tables_notes_and_errors(cli, tmp_path, words):
    file = labelled(tmp_path / f"{RED}.csv", RED.replace("\x07", ""))
    done = cli(*words, file)
    assert not obeyed(done.stdout + done.stderr)
    assert r"\x1b[31m" in done.stdout + done.stderr


class Terminal(io.StringIO):
    def isatty(self):
        return True


@posix
def test_csv_is_exact_in_a_file_and_harmless_in_a_terminal(cli, tmp_path):
    words = ["run", str(labelled(tmp_path / f"{RED}.csv", "a")), *QUICK, "--runs=1", "--format=csv"]
    with redirect_stdout(Terminal()) as screen:
        execute(words)
    assert cli(*words).stdout.splitlines()[1].startswith(RED)
    assert screen.getvalue().splitlines()[1].startswith(SPELT_OUT)


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path, form):
    file = labelled(tmp_path / "greek.csv", "άλφα", "βήτα")
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "cp1252")) as redirected:
        assert execute(["describe", str(file), "--format", form]) == 0
    assert "βήτα" in redirected.buffer.getvalue().decode()


def test_a_terminal_without_a_letter_gets_its_number(tmp_path):
    class Screen(io.TextIOWrapper):
        def isatty(self):
            return True

    with redirect_stdout(Screen(io.BytesIO(), "cp1252")) as screen:
        assert execute(["describe", str(labelled(tmp_path / "greek.csv", "é", "λ"))]) == 0
    assert {"é", r"\u03bb"} <= set(screen.buffer.getvalue().decode("cp1252").split())


def test_a_process_under_a_windows_code_page_loses_nothing(cli, tmp_path):
    file = labelled(tmp_path / "greek.csv", "άλφα", "βήτα")
    done = cli("describe", file, "--format", "json", env={"PYTHONIOENCODING": "cp1252"})
    assert "βήτα" in str(json.loads(done.stdout))


@posix
def test_a_closed_pipe_is_no_failure_and_files_are_still_written(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    options = ["--budget", "30", "--scheme", "bagging:1:2", "--figure", str(tmp_path / "why.svg")]
    with os.fdopen(writer, "w", buffering=1) as pipe, redirect_stdout(pipe):
        assert execute(["advise", "iris", *options]) == 0
    assert (tmp_path / "why.svg").exists()


@pytest.mark.skipif(not FULL.exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error(capsys):
    with FULL.open("w") as full, redirect_stdout(full):
        assert execute(["datasets", "list", "--format", "csv"]) == 2
    assert capsys.readouterr().err == "error: [Errno 28] No space left on device\n"


@posix
def test_the_progress_bar_is_drawn_and_a_name_in_it_is_not_obeyed(bundled, tmp_path):
    screen, terminal = os.openpty()
    file = labelled(tmp_path / "\x1b]0;title\x9c.csv", "a")
    command = [sys.executable, "-m", "wekaens", "run", file, *QUICK, "--runs", "1"]
    env = {**os.environ, "TERM": "xterm", "COLUMNS": "120"}
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, cwd=bundled.parent, env=env):
        os.close(terminal)
        shown = b""
        with os.fdopen(screen, "rb", buffering=0) as output, suppress(OSError):  # Linux ends so.
            while chunk := output.read(4096):
                shown += chunk
    assert b"\x1b[?25l" in shown  # The bar hides the cursor.
    assert b"\x1b]" not in shown
    assert rb"\x1b]0;title" in shown
