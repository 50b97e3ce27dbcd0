"""Detect a file's format: by its name where that is enough, and otherwise by how it starts."""

import re
from collections.abc import Collection

from wekaens.core.errors import InputError, as_written, notify
from wekaens.data.formats.arff_reading import KEEL_ROLES, ArffReader, KeelReader
from wekaens.data.formats.c45 import C45Reader
from wekaens.data.formats.text import DataFile
from wekaens.data.readers import Reader
from wekaens.data.reading import ReadOptions

_ARFF_START = re.compile(r"(?>(?:\s++|%[^\n]*+)*)@(?:relation|attribute)\s", re.IGNORECASE)
_ARFF_KEYWORD = re.compile(r"^\s*+@(?:relation|attribute|data)\b", re.IGNORECASE | re.MULTILINE)
_CSV_START = re.compile(r"(?>(?:\s++|%[^\n]*+)*)(?![<{\[])[^\n]*[,;\t|]")
_XML_START = re.compile(r"\s*+<(\?xml|!DOCTYPE|dataset)")
_JSON_START = re.compile(r'\s*+(\[\s*+)?\{\s*+"')
_LIBSVM_START = re.compile(r"([-+.\d]++\s++)+\d++:[-+.\deE]++(\s++\d++:[-+.\deE]++)*[ \t]*+(\n|$)")

NOT_READ = {
    "an old Excel workbook": ".xls .xlsb",
    "an OpenDocument or Numbers spreadsheet": ".ods .numbers",
    "an archive": ".zip .tar .tgz .bz2 .xz .7z .rar .zst",
    "an SPSS, Stata or SAS file": ".sav .por .dta .sas7bdat .xpt",
    "an R file": ".rds .rda .rdata",
    "a MATLAB file": ".mat .m",
    "a NumPy, HDF5, Arrow or pickle file": ".npy .npz .h5 .hdf5 .feather .arrow .pkl .pickle",
    "a database": ".db .sqlite .sqlite3 .mdb .accdb .dbf",
    "a web page or document": ".html .htm .pdf .docx",
    "a serialised Java object": ".bsi .model",
}


def reader_for(file: DataFile, options: ReadOptions, expected: Collection[str] = ()) -> Reader:
    """Return a reader of the file. ``expected`` names the columns that the caller will ask for."""
    suffix = file.suffix
    for kind, suffixes in NOT_READ.items():
        if suffix in suffixes.split():
            raise InputError(
                f"{file.origin} is {kind}, which wekaens does not read as data. Save its table as "
                "CSV, ARFF, .xlsx or Parquet."
            )
    if suffix in (".xlsx", ".xlsm"):
        from wekaens.data.formats.excel import read_excel

        return read_excel(file, options, expected)
    if suffix in (".parquet", ".pq"):
        from wekaens.data.formats.parquet import read_parquet

        return read_parquet(file)
    head = file.head
    if not head.strip(" \t\n,;"):
        raise InputError(f"{file.origin} is empty.")
    if suffix == ".arff" and _CSV_START.match(head) and not _ARFF_KEYWORD.search(head):
        raise InputError(
            f"{file.origin} looks like CSV: it has no @attribute or @data line. If it is, end its "
            "name in .csv; 'wekaens convert' then makes ARFF of it."
        )
    if suffix == ".arff" or _ARFF_START.match(head):
        return KeelReader(file) if suffix == ".dat" or KEEL_ROLES.search(head) else ArffReader(file)
    # Only now, so that an ARFF file waits for neither pandas nor an XML parser.
    from wekaens.data.formats.csv_reading import CsvReader
    from wekaens.data.formats.weka_loaders import read_json, read_libsvm, read_xrff

    if suffix in (".xrff", ".xml") or _XML_START.match(head):
        return read_xrff(file)
    if suffix in (".json", ".jsonl") or _JSON_START.match(head):
        return read_json(file)
    if suffix in (".libsvm", ".svm", ".svmlight") or _LIBSVM_START.match(head):
        return read_libsvm(file, expected)
    return _c45(file, options) or CsvReader(file, options)


def _c45(file: DataFile, options: ReadOptions) -> Reader | None:
    names, encoding = file.path.with_suffix(".names"), options.encoding
    if file.suffix == ".names":
        return C45Reader(file, file.path, file.path.with_suffix(".data"), encoding)
    if file.suffix in (".data", ".test") and names.is_file() and not options.no_header:
        try:
            return C45Reader(file, names, file.path, encoding)
        except InputError as error:  # Many a .names file is only a description.
            notify(f"{file.origin} is read as CSV, without {names.name}. {as_written(error)}")
    return None
