"""Read an ARFF file with Weka's reader, a block at a time, and refuse what Weka would misread."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from wekaens.core.errors import as_written, notify
from wekaens.core.wording import counted, fault, listed, quoted, suggestion
from wekaens.data.columns import why_no_date
from wekaens.data.formats.arff_syntax import (
    are_regular,
    cells,
    check_rows,
    is_row,
    read_header,
    starts_sparse,
)
from wekaens.data.formats.text import DataFile
from wekaens.data.limits import check_shape
from wekaens.data.readers import Reader, Rows, Selection
from wekaens.data.values import Values, concatenate, values_of
from wekaens.jvm.instances import SPARSE_WIDTH, attributes_of, block_rows
from wekaens.jvm.loader import ArffRefusalError, parse_arff
from wekaens.jvm.runtime import JavaObject

_MEKA_TARGETS = re.compile(r":(?:.*\s)?\s*(-C\s+(-?)(\d+))\b")
KEEL_ROLES = re.compile(r"^[ \t]*@(input|output)s?[ \t]+(.*\S)", re.IGNORECASE | re.MULTILINE)
_KEEL_RANGE = re.compile(r"\s(real|integer)\[", re.IGNORECASE)


class ArffReader(Reader):
    """Reads the rows that Weka sees in the file."""

    def __init__(self, file: DataFile) -> None:
        self._file, self.origin, self._doubled = file, file.origin, 0
        with file.open() as stream:
            self._header_lines, self.names = read_header(self.as_arff(stream), self.origin)
            self._sparse = starts_sparse(stream)
        check_shape(0, len(self.names), self.origin)
        self._header = self._new_header()
        self.relation = str(self._header.relationName())
        self.read_as = f"ARFF, relation {self.relation!r}"
        if meka := _MEKA_TARGETS.search(self.relation):
            self.class_warning = (
                f"{self.origin}: {quoted(meka[1])} in its relation is MEKA's way to declare the "
                f"{'last' if meka[2] else 'first'} {counted(int(meka[3]), 'attribute')} as "
                "targets, but the class is the last attribute. Choose one target with "
                "`--class`, and `--ignore` the others."
            )

    def as_arff(self, lines: Iterable[str]) -> Iterable[str]:
        """Return the file's lines. A dialect translates them here, one for one."""
        return lines

    def declared_kind(self, position: int) -> str | None:
        """Return the attribute's type."""
        return attributes_of(self._header, [position])[0].kind

    def parse(self, selection: Selection) -> Rows:
        """Return all rows."""
        kept, header = selection.kept, self._header
        width = 1 if self._sparse else len(self.names)
        most = self._file.most_rows(width, len(self._header_lines), is_row)
        # Dense blocks go straight to their place, since joining them would double the memory.
        values, weights = np.empty((0 if self._sparse else most, len(kept))), np.empty(most)
        sparse_parts: list[Values] = []
        end, lines = 0, [np.arange(0)]
        verbatim: list[list[str]] = [[] for _ in selection.verbatim]
        for done, block in self._blocks():
            instances, numbers = self._parse_block(block, done, header)
            start, end = end, end + len(numbers)
            part, weights[start:end] = values_of(instances, kept, sparse=self._sparse)
            if self._sparse:
                sparse_parts.append(part)
            else:
                values[start:end] = part
            lines.append(numbers)
            texts = _verbatim(block, numbers - done, selection.verbatim, header)
            for column, more in zip(verbatim, texts, strict=True):
                column += more
        every = concatenate(sparse_parts) if self._sparse else values[:end]
        found = every, weights[:end], np.concatenate(lines)
        return Rows(self.origin, list(attributes_of(header, kept)), *found, verbatim)

    def parse_chunks(self, selection: Selection) -> Iterator[Rows]:
        """Yield a block at a time."""
        kept, found = selection.kept, False
        for done, block in self._blocks():
            header = self._new_header()  # Or it would gather every string of the file.
            instances, numbers = self._parse_block(block, done, header)
            if len(numbers):
                found = True
                attributes = list(attributes_of(header, kept))
                verbatim = _verbatim(block, numbers - done, selection.verbatim, header)
                values, weights = values_of(instances, kept, sparse=self._sparse)
                yield Rows(self.origin, attributes, values, weights, numbers, verbatim)
        if not found:
            yield from super().parse_chunks(selection)

    def _new_header(self) -> JavaObject:
        try:
            return parse_arff("".join(self._header_lines), self.origin)
        except ArffRefusalError as refusal:
            raise fault(self.origin, refusal.line, as_written(refusal)) from None

    def _blocks(self) -> Iterator[tuple[int, list[str]]]:
        """Yield lines that follow the header, each time with the count of those before them."""
        done = len(self._header_lines)
        size = block_rows(SPARSE_WIDTH if self._sparse else len(self.names))
        with self._file.open(done) as stream:
            lines = iter(self.as_arff(stream))
            while block := list(islice(lines, size)):
                yield done, block
                done += len(block)
        if self._doubled:
            notify(
                f"{self.origin}, line {self._doubled}: a comma has no value before it. The count "
                "of values is right, so it is ignored, as in Weka."
            )

    def _parse_block(
        self, block: list[str], done: int, header: JavaObject
    ) -> tuple[JavaObject, NDArray[np.int64]]:
        """Return the block's rows, and the line of each."""
        text, width = self._file.checked("".join(block)), len(self.names)
        numbers = np.arange(done + 1, done + len(block) + 1)
        if not are_regular(text, len(block), width):
            found, doubled = check_rows(block, done, width, self.origin)
            numbers, self._doubled = np.array(found, dtype=np.int64), self._doubled or doubled
        try:
            return parse_arff(text, self.origin, header), numbers
        except ArffRefusalError as refusal:
            check_rows(block, done, width, self.origin)
            line = min(refusal.line, len(block))
            cause = _explain(refusal, block[line - 1], header)
            raise fault(self.origin, done + line, cause) from None


def _verbatim(
    block: list[str], numbers: NDArray[np.int64], positions: Sequence[int], header: JavaObject
) -> list[list[str]]:
    """Return the columns' text on these lines. What a sparse row omits is 0, or the first label."""
    zeros = [(*attribute.labels, "0")[0] for attribute in attributes_of(header, positions)]
    rows = [cells(block[number - 1]) for number in numbers.tolist()] if positions else []
    return [
        [row.get(position, zero) for row in rows]
        for position, zero in zip(positions, zeros, strict=True)
    ]


def _explain(refusal: ArffRefusalError, line: str, header: JavaObject) -> str:
    """Return which value Weka refused, and what to write instead."""
    token = refusal.token
    suspects = [p for p, cell in cells(line).items() if cell == token] if is_row(line) else []
    for attribute in attributes_of(header, suspects):
        name, labels = quoted(attribute.name), attribute.labels
        if "nominal" in refusal.cause and attribute.kind == "nominal" and token not in labels:
            remedy = suggestion(token, labels) or f" Its labels are {listed(labels)}."
            return f"{quoted(token)} is not a label of {name}.{remedy}"
        if "number" in refusal.cause and attribute.kind == "numeric":
            return f"{quoted(token)} is not a number, as {name} needs. Write ? if it is missing."
        if "date" in refusal.cause and attribute.kind == "date":
            return f"{quoted(token)} in {name} {why_no_date(token, attribute.date_format)}."
    return as_written(refusal)


class KeelReader(ArffReader):
    """KEEL's dialect: the class is in ``@outputs``, and the predictors are in ``@inputs``."""

    def __init__(self, file: DataFile) -> None:
        self._roles: dict[str, str] = {}
        super().__init__(file)
        self.read_as = f"KEEL, relation {self.relation!r}"
        roles = {role: self.positions([names]) for role, names in self._roles.items()}
        outputs = roles.get("output", [len(self.names) - 1])
        inputs = roles.get("input", set(range(len(self.names))) - set(outputs))
        self.default_class, self.unused = outputs[-1], set(range(len(self.names))) - set(inputs)
        if outputs[1:]:
            self.class_warning = (
                f"{self.origin} has the outputs {listed(self.names[p] for p in outputs)}. The last "
                "is the class, and the others are left out. `--class` chooses another."
            )

    def as_arff(self, lines: Iterable[str]) -> Iterator[str]:
        """Yield each line as ARFF has it."""
        for line in lines:
            if role := KEEL_ROLES.match(line):
                self._roles[role[1].lower()] = role[2]
                yield "\n"
            else:
                yield (
                    _KEEL_RANGE.sub(r" \1 [", line) if "@" in line else line.replace("<null>", "?")
                )
