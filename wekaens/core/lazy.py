"""Let a package import its public names only when they are used.

The package lists its imports as usual, but under ``if TYPE_CHECKING:``, where editors and type
checkers read them. So does ``lazily``. No such name may also be a module of that package.
"""

import ast
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path


def lazily(package: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return the package's ``__getattr__`` and ``__dir__``."""
    namespace = vars(sys.modules[package])
    homes = {
        alias.name: str(node.module)
        for node in ast.walk(ast.parse(Path(namespace["__file__"]).read_bytes()))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if homes[name] == package:
            return import_module(f"{package}.{name}")
        return namespace.setdefault(name, getattr(import_module(homes[name]), name))

    return find, lambda: sorted({*namespace, *homes})
