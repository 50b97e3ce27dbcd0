"""Find the faults in ARFF text that Weka's reader ignores, or reports for another line."""

import re
from collections import Counter
from collections.abc import Iterable

from wekaens.core.errors import InputError, notify
from wekaens.core.wording import counted, fault, quoted
from wekaens.data.numbers import PLAIN_NUMBER

# The tokens of Weka's reader, and the commas, which it takes for spaces.
_TOKEN = re.compile(
    r"""[^\x00-\x20,{}%'"]+ | '(?>(?:[^'\\]|\\.)*)' | "(?>(?:[^"\\]|\\.)*)" | %.* | [,{}'"]""",
    re.VERBOSE,
)
_PLAIN_ROW = re.compile(r"""(?>(?:[^\x00-\x20,{}%'"]++,)*)[^\x00-\x20,{}%'"]++\n?""")
_QUOTED_VALUE = re.compile(
    rb"""(?:'(?<=[, \n]')(?>(?:[^'\\\n]++|\\.)*)'|"(?<=[, \n]")(?>(?:[^"\\\n]++|\\.)*)")"""
    rb"(?=[,}\n])"
)
_VALUE_BYTES = bytes(range(0x21, 0x100)).translate(None, b",{}%'\"")
_BLANKS = "," + "".join(map(chr, range(0x21)))
_ESCAPE = re.compile(r"\\([0-3][0-7]{2}|[0-7]{1,2}|.)")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_KINDS = ("numeric", "real", "integer", "string", "date", "relational")


class _LineError(Exception):
    """What is wrong with the line at hand."""


def read_header(lines: Iterable[str], origin: str) -> tuple[list[str], list[str]]:
    """Return the lines up to ``@data`` and the attributes' names, or raise for a broken line."""
    header: list[str] = []
    # The lines on which names are declared: at the top, and inside relational attributes.
    scopes: list[dict[str, int]] = [{}]
    try:
        for line in lines:
            header.append(line)
            words = [token for token in _tokens(line) if token != ","]
            keyword = words[0].lower() if words else ""
            if keyword == "@attribute":
                name, kind = _declaration(words[1:], origin)
                if (first := scopes[-1].setdefault(name, len(header))) != len(header):
                    raise _LineError(
                        f"attribute {quoted(name)} is already declared on line {first}. "
                        "Rename one of them."
                    )
                if kind == "relational":
                    scopes.append({})
            elif keyword == "@end" and scopes[1:]:
                scopes.pop()
            elif keyword == "@data":
                _check_data_line(words, scopes)
                return header, list(scopes[0])
            else:
                _check_other_header_line(words)
    except _LineError as error:
        raise fault(origin, len(header), str(error)) from None
    raise InputError(f"{origin} has no @data line. Check that the file is complete.")


def is_row(line: str) -> bool:
    """Return whether the line is a row, and not blank or a comment."""
    return line.lstrip(_BLANKS)[:1] not in ("", "%")


def starts_sparse(lines: Iterable[str]) -> bool:
    """Return whether the first row among the lines is sparse."""
    return next(filter(is_row, lines), "").lstrip(_BLANKS).startswith("{")


def are_regular(text: str, rows: int, width: int) -> bool:
    """Return whether each line is a row that Weka cannot misread, in a few quick scans."""
    bare = b"\n" + text.encode()
    if "'" in text or '"' in text:
        bare = _QUOTED_VALUE.sub(b"q", bare)
    if bare.count(b"\n{") == rows == bare.count(b"}\n"):  # Weka checks a sparse row itself.
        return bare.translate(None, _VALUE_BYTES + b", ") == b"\n" + b"{}\n" * rows
    bare = bare.replace(b", ", b",") if b" " in bare else bare
    skeleton = b"\n" + (b"," * (width - 1) + b"\n") * rows
    return bare.translate(None, _VALUE_BYTES) == skeleton and b",," not in bare.replace(b"\n", b",")


def check_rows(lines: Iterable[str], done: int, width: int, origin: str) -> tuple[list[int], int]:
    """Raise for the first of the lines after line ``done`` that is broken or ambiguous.

    Return the numbers of those that are rows, and of the first with a comma too many, or 0.
    """
    numbers, doubled = [], 0
    for number, line in enumerate(lines, done + 1):
        if not is_row(line):
            continue
        numbers.append(number)
        if line.count(",") != width - 1 or not _PLAIN_ROW.fullmatch(line):
            try:
                has_stray_comma = _check_row(_tokens(line), width)
            except _LineError as error:
                raise fault(origin, number, str(error)) from None
            if has_stray_comma and not doubled:
                doubled = number
    return numbers, doubled


def cells(line: str) -> dict[int, str]:
    """Return a valid row's values as they are written, unquoted, by their attribute's position."""
    if _PLAIN_ROW.fullmatch(line):
        return dict(enumerate(line.removesuffix("\n").split(",")))
    words = [token for token in _tokens(line) if token != ","]
    if words[0] == "{":
        pairs = words[1 : words.index("}")]
        placed = dict(zip(map(int, pairs[::2]), pairs[1::2], strict=True))
    else:
        placed = dict(enumerate(words[: words.index("{")] if "{" in words else words))
    return {position: _unquote(word) for position, word in placed.items()}


def _tokens(line: str) -> list[str]:
    tokens = _TOKEN.findall(line)
    if tokens and tokens[-1].startswith("%"):
        tokens.pop()
    if "'" in tokens or '"' in tokens:
        raise _LineError(
            "a quote is opened and not closed. Put a value that has an apostrophe in double "
            'quotes, as in "O\'Brien".'
        )
    return tokens


def _unquote(token: str) -> str:
    def unescape(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code, 8)) if code[0] in "01234567" else _CONTROLS.get(code, code)

    return _ESCAPE.sub(unescape, token[1:-1]) if token[0] in "'\"" else token


def _check_other_header_line(words: list[str]) -> None:
    if not words:
        return
    if words[0].lower() != "@relation":
        raise _LineError(
            f"{quoted(words[0])} stands where @relation, @attribute or @data is expected. "
            "Start a comment with %, and keep each declaration on one line."
        )
    if len(words) != 2 or words[1] in "{}":
        raise _LineError("@relation takes one name. Put a name that has spaces in quotes.")


def _check_data_line(words: list[str], scopes: list[dict[str, int]]) -> None:
    if scopes[1:]:
        raise _LineError("a relational attribute is not closed. Add its @end line.")
    if not scopes[0]:
        raise _LineError("no attribute is declared before @data. Add the @attribute lines.")
    if words[1:]:
        raise _LineError("text follows @data. Start the rows on the next line.")


def _declaration(words: list[str], origin: str) -> tuple[str, str]:
    """Return the name and the type in what follows ``@attribute``."""
    if len(words) < 2 or words[0] in "{}":
        raise _LineError("@attribute takes a name and a type, as in: @attribute size numeric")
    name, kind, rest = _unquote(words[0]), _unquote(words[1]).lower(), words[2:]
    if words[1] == "{":
        if "}" not in rest or "{" in rest[: rest.index("}")]:
            raise _LineError(
                f"the labels of {quoted(name)} do not end with }}. Keep them on one line, "
                "and put any that have a % or a brace in quotes."
            )
        labels, rest = list(map(_unquote, rest[: rest.index("}")])), rest[rest.index("}") + 1 :]
        for label, count in Counter(labels).items():
            if count > 1:
                raise _LineError(
                    f"label {quoted(label)} of {quoted(name)} is declared {count} times. "
                    "Declare it once, and put labels that have spaces in quotes."
                )
    elif kind not in _KINDS:
        raise _LineError(
            f"{quoted(words[1])} is not a type. Use numeric, string, date or {{labels}}, "
            "and put a name that has spaces in quotes."
        )
    if "{" in rest and "}" not in rest:
        raise _LineError(f"a brace after the type of {quoted(name)} is not closed. Remove it.")
    if rest[-3::2] == ["{", "}"] and rest[-2] not in ("1", "1.0"):
        notify(f"{origin} gives its attributes weights, which wekaens does not pass to learners.")
    return name, kind


def _check_row(tokens: list[str], width: int) -> bool:
    """Return whether the row, though it has all its values, has a comma with none before it."""
    while tokens[-1] == ",":
        tokens.pop()
    if tokens[-3::2] == ["{", "}"] and tokens[:-3]:
        _check_weight(tokens[-2])
        del tokens[-3:]
    words = [token for token in tokens if token != ","]
    if words[:1] == ["{"]:
        _check_sparse_row(words, width)
        return False
    if "{" in words or "}" in words:
        raise _LineError(
            "a brace is out of place. Put a value that has one in quotes; "
            "a row's weight comes last, as in {2}."
        )
    has_stray_comma = any(a == b == "," for a, b in zip([",", *tokens], tokens, strict=False))
    if has_stray_comma and len(words) != width:
        raise _LineError("a value is empty. Write ? for a missing value, or remove the comma.")
    if len(words) != width:
        remedy = (
            "Write ? for a missing value, and separate values with commas."
            if len(words) < width
            else "Put values that have spaces or commas in quotes, and write decimals with a point."
        )
        raise _LineError(
            f"the row has {counted(len(words), 'value')}, but the header declares "
            f"{counted(width, 'attribute')}. {remedy}"
        )
    return has_stray_comma


def _check_sparse_row(words: list[str], width: int) -> None:
    pairs = words[1:-1]
    if words[-1] != "}" or len(pairs) % 2 or "{" in pairs or "}" in pairs:
        raise _LineError("a sparse row is pairs of an index and a value, as in {0 1.5, 3 yes}.")
    previous = -1
    for index in pairs[::2]:
        if not (re.fullmatch("[0-9]{1,9}", index) and previous < int(index) < width):
            raise _LineError(
                f"{quoted(index)} cannot be the next index. A sparse row's indices rise, "
                f"from 0 to at most {width - 1}."
            )
        previous = int(index)


def _check_weight(token: str) -> None:
    # Not float() alone: it takes spellings that Weka silently drops.
    if not PLAIN_NUMBER.fullmatch(token) or token[0] == "-" or float(token) == float("inf"):
        raise _LineError(f"{quoted(token)} is not a weight. Give a finite number of at least 0.")
