"""Read the user's own Weka, jars and packages into jars for the class path. Starts no JVM.

Nothing is written to the user's folders: what must be unpacked or copied goes to our cache.
"""

import hashlib
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from io import BytesIO
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import platformdirs

from wekaens.core.errors import InputError
from wekaens.core.files import replacing

Kind: TypeAlias = Literal["weka", "jars", "packages"]

OPTIONS: dict[Kind, str] = {
    "weka": "`--weka JAR | wekaens.use_weka(weka=...)`",
    "jars": "`--jar FILE | wekaens.use_weka(jars=...)`",
    "packages": "`--packages DIR | wekaens.use_weka(packages=...)`",
}
_VERSION = "weka/core/version.txt"
_DESCRIPTION = "Description.props"
# A folder of classes may also hold data and results, which must not change its digest.
_IN_A_CLASS_FOLDER = (".class", ".props", ".properties")


class Extension(NamedTuple):
    """A Weka, jar or package of the user's, as studies and models record it."""

    kind: Kind
    name: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} (sha256 {self.sha256[:8]})" if self.sha256 else self.name


Found: TypeAlias = dict[Extension, list[Path]]
"""Extensions, each with its jars."""


def cache_root() -> Path:
    """Return the folder for what wekaens can make again."""
    return platformdirs.user_cache_path("wekaens")


def release_in(path: Path) -> tuple[Path, tuple[int, ...]]:
    """Return this jar of Weka, or a folder's weka.jar, and the numbers of its release."""
    jar = path / "weka.jar" if path.is_dir() else path
    with _explained(jar, "Weka's jar"), zipfile.ZipFile(jar) as archive:
        text = archive.read(_VERSION) if _VERSION in archive.namelist() else b""
    if not (version := tuple(map(int, re.findall(rb"\d+", text)[:3]))):
        raise InputError(
            f"{jar} is not Weka. Give the weka.jar in Weka's folder, or add classes of your own "
            f"with {OPTIONS['jars']}."
        )
    return jar, version


def read_weka(path: Path) -> Found:
    """Return the Weka at this path, if our classes can run in it."""
    jar, version = release_in(path)
    if version < (3, 8, 2) or (3, 9) <= version < (3, 9, 2):  # 3.9.n came out with 3.8.n.
        raise InputError(
            f"{jar} is Weka {'.'.join(map(str, version))}, and wekaens runs in 3.8.2, 3.9.2 and "
            "later. To check a result of an older one, run it as a separate program: "
            "'wekaens compare SAVED_OUTPUT FILE --weka JAR'."
        )
    return {Extension("weka", jar.name, _sha256(jar)): [jar]}


def read_jar(path: Path) -> Found:
    """Return a copy of this jar or folder of classes, which recompiling then cannot change."""
    with _explained(path, "a jar or a folder of classes"):
        content = _jar_of(_compiled_in(path)) if path.is_dir() else path.read_bytes()
        names = zipfile.ZipFile(BytesIO(content)).namelist()
    if _VERSION in names:
        raise InputError(f"{path} holds a whole Weka. Give it with {OPTIONS['weka']}.")
    if not any(name.endswith(".class") for name in names):
        raise InputError(
            f"{path} holds no compiled class. Give each jar by its own name, or a Weka package "
            f"with {OPTIONS['packages']}."
        )
    extension = Extension("jars", path.name, hashlib.sha256(content).hexdigest())
    return {extension: [_cached(f"{path.stem}.jar", content)]}


def read_packages(path: Path) -> Found:
    """Return the enabled packages of a wekafiles folder, or the one in a zip or a folder."""
    with _explained(path, "a wekafiles folder or a package's zip"):
        if not path.is_dir():
            with zipfile.ZipFile(path) as archive:
                top = zipfile.Path(archive)
                if root := next(filter(_is_package, [top, *top.iterdir()]), None):
                    return _read_package(root)
        elif _is_package(path):
            return _read_package(path)
        elif (path / "packages").is_dir() or path.name == "packages":
            return _read_installed(path if path.name == "packages" else path / "packages")
    raise InputError(
        f"{path} is neither a wekafiles folder, which has a folder 'packages', nor a Weka package, "
        f"which has a {_DESCRIPTION}. Add plain jars and classes with {OPTIONS['jars']}."
    )


def libraries_in(weka: Path) -> Path:
    """Return a jar of all that this weka.jar holds besides Weka, which Maven's jars lack."""
    with zipfile.ZipFile(weka) as archive:
        names = (name for name in archive.namelist() if "/" in name)
        others = (name for name in names if not name.startswith(("weka/", "META-INF/MANIFEST")))
        return _cached("libraries.jar", _jar_of({name: archive.read(name) for name in others}))


def _compiled_in(folder: Path) -> dict[str, bytes]:
    """Return the classes and their settings by path, if Java would find classes at those paths."""
    paths = (each for each in folder.rglob("*") if each.suffix in _IN_A_CLASS_FOLDER)
    files = {each.relative_to(folder).as_posix(): each.read_bytes() for each in paths}
    classes = [name.removesuffix(".class") for name in files if name.endswith(".class")]
    if classes and not any(_as_java_stores(name) in files[f"{name}.class"] for name in classes):
        raise InputError(
            f"The path of {classes[0]}.class in {folder} is not that class's full name. Give the "
            "folder in which the packages' folders start, as after 'javac -d'."
        )
    return files


def _as_java_stores(name: str) -> bytes:
    """Return the name after its length, as in a class file or a serialised object."""
    return len(name.encode()).to_bytes(2) + name.encode()


def _is_package(folder: Traversable) -> bool:
    return (folder / _DESCRIPTION).is_file()


def _read_installed(folder: Path) -> Found:
    listing = folder / "doNotLoad.ser"  # Weka's serialised set of names.
    disabled = listing.read_bytes() if listing.is_file() else b""
    found: Found = {}
    for package in filter(_is_package, sorted(folder.iterdir(), key=str)):
        if _as_java_stores(package.name) not in disabled:
            found |= _read_package(package)
    return found


def _read_package(root: Traversable) -> Found:
    """Return the package, with a digest of its jars that is the same in a zip and installed."""
    description = (root / _DESCRIPTION).read_bytes().decode("utf-8-sig", errors="replace")
    properties = dict(re.findall(r"(?:^|[\r\n])[ \t]*(\w+)[ \t]*[=:][ \t]*(\S+)", description))
    name = properties.get("PackageName", root.name)
    jars = [
        jar if isinstance(jar, Path) else _cached(jar.name, jar.read_bytes())
        for jar in _jars_in(root)
    ]
    if name == "wekaens" or not jars:  # Our own classes are on the class path already.
        return {}
    if damaged := [jar for jar in jars if not zipfile.is_zipfile(jar)]:
        raise InputError(f"{damaged[0].name} of the package {name} is damaged. Install it again.")
    digest = hashlib.sha256(" ".join(map(_sha256, jars)).encode()).hexdigest()
    return {Extension("packages", f"{name} {properties.get('Version', '')}".strip(), digest): jars}


def _jars_in(folder: Traversable, *, in_lib: bool = False) -> Iterable[Traversable]:
    """Yield the jars that Weka loads: the package's own, and then those under lib/."""
    for each in sorted(folder.iterdir(), key=lambda each: (each.is_dir(), each.name)):
        if each.is_dir() and (in_lib or each.name == "lib"):
            yield from _jars_in(each, in_lib=True)
        elif each.name.endswith(".jar") and not each.name.startswith("._"):  # Metadata of macOS.
            yield each


def _jar_of(files: Mapping[str, bytes]) -> bytes:
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as jar:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)  # Its date is fixed.
            entry.create_system = 0  # The same bytes on every system.
            jar.writestr(entry, files[name])
    return content.getvalue()


def _cached(name: str, content: bytes) -> Path:
    plain_name = re.sub(r"[^A-Za-z0-9._-]+", "_", name)
    file = cache_root() / "jars" / hashlib.sha256(content).hexdigest()[:16] / plain_name
    if not file.is_file() or file.read_bytes() != content:
        with replacing(file, "wekaens needs a cache folder that it can write in.") as draft:
            file.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
    return file


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def _explained(path: Path, wanted: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Give {wanted}.") from None
    except (zipfile.BadZipFile, zlib.error):
        raise InputError(f"{path} is damaged, or is not {wanted}.") from None
