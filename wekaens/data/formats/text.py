"""Turn a user's file into text."""

import gzip
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from wekaens.core.errors import InputError, notify
from wekaens.data import limits

# A table has too few words to tell one legacy code page from another. The first that fits wins.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_text(path: Path, *, encoding: str | None = None) -> str:
    """Return the file's text, unpacked if it ends in .gz, with Unix line ends and no BOM."""
    text = _decode(_read_bytes(path), path, encoding)
    if "\0" in text:
        raise _not_text(path)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _read_bytes(path: Path) -> bytes:
    packed = path.suffix.lower() == ".gz"
    try:
        limits.check_bytes(path.stat().st_size, str(path))
        with gzip.open(path) if packed else path.open("rb") as file:
            content = file.read(limits.MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"Cannot unpack {path}: {error}. Get a whole gzip file.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    limits.check_bytes(len(content), str(path))
    return content


def _decode(content: bytes, path: Path, encoding: str | None) -> str:
    if encoding is None:
        # Rows of marks and digits look like noise, so no threshold may reject them.
        fits = from_bytes(
            content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False
        )
        match = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default=None)
        if match is None or "\0" in str(match):
            raise _not_text(path)
        if match.encoding == "cp1252" and not content.isascii():
            notify(f"{path} was read as Windows-1252. If names look wrong, give --encoding.")
        return str(match)
    try:
        return content.decode(encoding)
    except LookupError:
        raise InputError(
            f"--encoding {encoding} is not an encoding. Give one such as utf-8 or cp1252."
        ) from None
    except UnicodeError as error:
        raise InputError(
            f"{path} is not in {encoding}: {error}. Give another --encoding."
        ) from None


def _not_text(path: Path) -> InputError:
    return InputError(
        f"{path} is not text in UTF-8, UTF-16 or Windows-1252. If it is a workbook or an archive, "
        "save its table as CSV; if it is text, give its --encoding."
    )
