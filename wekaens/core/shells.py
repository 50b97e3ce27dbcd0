"""Quote a command for the shell that it will be pasted into."""

import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from wekaens.core.checks import check_choice

Shell: TypeAlias = Literal["posix", "cmd", "powershell"]

# PowerShell splits -Dname.with.dots, ends a command at ";", and takes curly quotes for quotes.
_PLAIN = re.compile(r"-[A-Za-z][A-Za-z-]*|\w[\w.:/\\-]*", re.ASCII)
_POWERSHELL_QUOTE = re.compile("['\u2018-\u201b]")


def terminal_shell() -> Shell:
    """Return the shell of this system's terminal."""
    return "powershell" if sys.platform == "win32" else "posix"


def shell_command(words: Sequence[str], shell: Shell | None = None) -> str:
    """Return the words as one line; by default for the shell that ``subprocess`` uses."""
    shell = shell or ("cmd" if sys.platform == "win32" else "posix")
    check_choice("The shell", shell, get_args(Shell))
    if shell == "posix":
        return shlex.join(words)
    if shell == "cmd":
        return " ".join(map(_for_windows, words))
    # PowerShell 5 loses empty words and double quotes, unless they follow --%.
    cut = next((i for i, word in enumerate(words) if not word or '"' in word), len(words))
    verbatim = ["--%", *map(_for_windows, words[cut:])] if words[cut:] else []
    return " ".join(["&", *map(_for_powershell, words[:cut]), *verbatim])


def _for_windows(word: str) -> str:
    escaped = subprocess.list2cmdline([word])
    if _PLAIN.fullmatch(word) or escaped.startswith('"'):
        return escaped
    return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", escaped) + '"'


def _for_powershell(word: str) -> str:
    doubled = _POWERSHELL_QUOTE.sub(r"\g<0>\g<0>", word)
    return word if _PLAIN.fullmatch(word) else f"'{doubled}'"
