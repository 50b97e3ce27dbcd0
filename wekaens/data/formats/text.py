"""Open a user's file, compressed or not, as bytes or as text, as often as a reader needs."""

import codecs
import gzip
import io
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple, cast

from wekaens.core.errors import InputError, WekaensError, notify
from wekaens.core.files import record_input
from wekaens.data import limits

STANDARD_INPUT = Path("-")

# A table has too few words to tell one legacy code page from another. The first that fits wins.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_CHUNK = 2**20


class _Survey(NamedTuple):
    size: int
    most_lines: int
    sample: bytes
    """The first chunk that is not plain ASCII, which alone can tell encodings apart."""


class DataFile:
    """The file at ``path``, or a ``copy`` of it. If ``limited``, a huge one is refused."""

    def __init__(
        self,
        path: Path,
        encoding: str | None = None,
        *,
        copy: Path | bytes | None = None,
        limited: bool = True,
    ) -> None:
        self.path, self._given_encoding, self._limited = path, encoding, limited
        self._source, self.is_copy = path if copy is None else copy, copy is not None
        self._compressed = path.suffix.lower() == ".gz"
        uncompressed = path.with_suffix("") if self._compressed else path
        piped = path == STANDARD_INPUT
        self.origin = "standard input" if piped else str(path)
        self.stem = "stdin" if piped else uncompressed.stem
        self.suffix = uncompressed.suffix.lower()

    @property
    def size(self) -> int:
        """The number of bytes, uncompressed."""
        return self._survey.size

    @cached_property
    def head(self) -> str:
        """Enough of the text to detect its format."""
        with self.open() as stream:
            return self.checked(stream.read(_CHUNK))

    def text(self) -> str:
        """Return all the text."""
        limits.check_bytes(self.size, self.origin)
        with self.open() as stream:
            return self.checked(stream.read())

    @contextmanager
    def open(self, skip: int = 0) -> Iterator[IO[str]]:
        """Yield the text after ``skip`` lines, with Unix line ends and no byte-order mark."""
        encoding = self._encoding
        try:
            with self._bytes() as raw, io.TextIOWrapper(raw, encoding) as stream:
                if stream.read(1) != "\ufeff":
                    stream.seek(0)
                next(islice(stream, skip, skip), None)
                yield stream
        except UnicodeError as error:
            cause = getattr(error, "reason", error)
            raise InputError(
                f"{self.origin} is not in {encoding}: {cause}. Give another `--encoding`."
            ) from None

    @contextmanager
    def through_extra(self, extra: str) -> Iterator[io.BytesIO]:
        """Yield the content for an optional extra's library, and explain what that one raises."""
        limits.check_bytes(self.size, self.origin)
        with self._bytes() as stream:
            content = io.BytesIO(stream.read())
        try:
            yield content
        except WekaensError:
            raise
        except ImportError:
            raise InputError(
                f"Reading {self.origin} needs: pip install 'wekaens[{extra}]'"
            ) from None
        except Exception as error:  # Damage shows as almost any kind of error.
            raise InputError(
                f"Cannot read {self.origin} as {extra.title()}: {error}. Save it again, or as CSV."
            ) from None

    def checked(self, text: str) -> str:
        """Return some of the file's text, unless it shows that the file is binary."""
        if "\0" in text:
            raise self._not_text()
        return text

    def most_rows(self, width: int, skip: int, is_row: Callable[[str], object]) -> int:
        """Return a bound on the rows after ``skip`` lines, or refuse a table past the limits."""
        rows = self._survey.most_lines
        if rows * width > limits.MAX_CELLS:
            with self.open(skip) as stream:
                rows = sum(1 for line in stream if is_row(line))
        limits.check_shape(rows, width, self.origin)
        return rows

    @contextmanager
    def _bytes(self) -> Iterator[IO[bytes]]:
        source = self._source
        if isinstance(source, bytes):
            yield io.BytesIO(source)
            return
        try:
            if self._limited:
                limits.check_bytes(source.stat().st_size, self.origin)
            with gzip.open(source) if self._compressed else source.open("rb") as stream:
                yield cast(IO[bytes], stream)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(
                f"Cannot unpack {self.origin}: {error}. Get a complete copy."
            ) from None
        except OSError as error:
            raise InputError(f"Cannot read {self.origin}: {error.strerror}.") from None

    @cached_property
    def _survey(self) -> _Survey:
        size, lines, sample = 0, 1, b""
        with self._bytes() as stream:
            while chunk := stream.read(_CHUNK) + stream.readline(_CHUNK):
                size += len(chunk)
                if self._limited:
                    limits.check_bytes(size, self.origin)
                lines += chunk.count(b"\n") + (chunk.count(b"\r") if b"\r" in chunk else 0)
                if not (sample or chunk.isascii()):
                    # A character must not be cut in two: lines end it, or in UTF-16 an even length.
                    sample = chunk[:_CHUNK] if b"\0" in chunk else chunk
        return _Survey(size, lines, sample)

    @cached_property
    def _encoding(self) -> str:
        sample = self._survey.sample
        if encoding := self._given_encoding:
            try:
                b"\n".decode(encoding, "ignore")
            except LookupError:
                raise InputError(
                    f"`--encoding {encoding}` is not an encoding. Give one such as utf-8 or cp1252."
                ) from None
            return encoding
        if not sample:
            return "utf-8"
        from charset_normalizer import from_bytes

        # Rows of marks and digits look like noise, so no threshold may reject them.
        fits = from_bytes(
            sample, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False
        )
        match = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default=None)
        if match is None or "\0" in str(match):
            raise self._not_text()
        if match.encoding == "cp1252":
            notify(
                f"{self.origin} was read as Windows-1252. If names look wrong, give `--encoding`."
            )
        return codecs.lookup(match.encoding).name

    def _not_text(self) -> InputError:
        return InputError(
            f"{self.origin} is not text in UTF-8, UTF-16 or Windows-1252. If it is text, give its "
            "`--encoding`; a workbook's name must end in .xlsx, and a compressed file's in .gz."
        )


@contextmanager
def data_file(path: Path, encoding: str | None, *, limited: bool = True) -> Iterator[DataFile]:
    """Yield the file. What can be read only once, such as a pipe, is first copied to disk."""
    record_input(sys.stdin.buffer if path == STANDARD_INPUT else path)
    if path != STANDARD_INPUT and (path.is_file() or not path.exists()):
        yield DataFile(path, encoding, limited=limited)
        return
    with ExitStack() as stack:
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "copy"
        file = DataFile(path, encoding, copy=copy, limited=limited)
        pipe = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
        with copy.open("wb") as target:
            while target.write(pipe.read(_CHUNK)):
                limits.check_bytes(target.tell() if limited else 0, file.origin)
        yield file


def read_text(path: Path, *, encoding: str | None = None) -> str:
    """Return the text of a file, or of standard input for ``-``."""
    with data_file(path, encoding) as file:
        return file.text()
