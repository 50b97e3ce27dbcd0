import json
import shutil
import subprocess
import sys

import pytest

from wekaens.core.shells import shell_command, terminal_shell

WORDS = [
    "-Dfile.encoding=UTF-8",
    "a.jar;lib\\*",
    "it's \u2018$(mine)\u2019 & `yours`.arff",
    "--",
    "-R",
    "1,3",
]
NESTED = ["-A", 'Search -A "Distance -R first-last"', "", "-K", "a|b"]


def test_powershell_gets_what_it_would_split_or_run_in_quotes():
    words = [r"C:\Program Files\java", "-Dfile.encoding=UTF-8", "-cp", "a;b", "-t", "it's $x"]

    assert shell_command([*words, *NESTED[:2]], "powershell") == (
        r"& 'C:\Program Files\java' '-Dfile.encoding=UTF-8' -cp 'a;b' -t 'it''s $x' -A "
        r'--% "Search -A \"Distance -R first-last\""'
    )


def test_on_windows_scripts_get_cmds_quotes_and_terminals_powershells(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")

    command = shell_command([r"C:\jdk\java", "-Dfile.encoding=UTF-8", "R&D\\", "-x", "10"])

    assert command == r'C:\jdk\java "-Dfile.encoding=UTF-8" "R&D\\" -x 10'
    assert terminal_shell() == "powershell"


@pytest.mark.parametrize(
    ("shell", "program"), [("posix", ["sh", "-c"]), ("powershell", ["pwsh", "-NoProfile", "-c"])]
)
def test_a_real_shell_hands_on_every_word_unchanged(shell, program, tmp_path):
    if not shutil.which(program[0]):
        pytest.skip(f"needs {program[0]}")
    echo = tmp_path / "my echo.py"
    echo.write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    # PowerShell knows --% only on Windows.
    words = WORDS + NESTED if shell == "posix" or sys.platform == "win32" else WORDS

    command = shell_command([sys.executable, str(echo), *words], shell)

    done = subprocess.run([*program, command], capture_output=True, text=True, cwd=tmp_path)
    assert json.loads(done.stdout) == words
