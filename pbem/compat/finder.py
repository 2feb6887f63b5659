"""An import hook that resolves old names through `moved.py`, which it reads only when one is asked for."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("pbem."):
            return None
        parent = name.rpartition(".")[0]
        # Under a package's old name, the path would find each of its files a second time.
        if sys.modules[parent].__name__ == parent and (spec := PathFinder.find_spec(name, path)):
            if type(spec.loader) is not SourceFileLoader:
                return None
            spec.loader = _LoaderWithOldNames(name, spec.loader.path)
            return spec
        moved = _table()
        if name in moved:
            return ModuleSpec(name, _Alias(moved[name]))  # type: ignore[arg-type]
        if any(old.startswith(f"{name}.") for old in moved):  # a package whose modules all went elsewhere
            return ModuleSpec(name, None, is_package=True)
        return None


class _LoaderWithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module).setdefault("__getattr__", partial(_moved_member, module.__name__))


class _Alias:
    """Loads a module under its old name: the same object, so that patching either patches both."""

    def __init__(self, new_name: str) -> None:
        self.new_name = new_name

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self.new_name)


def _moved_member(module: str, member: str) -> object:
    # `from package import module` asks for the attribute first, and must not cost the table.
    path = vars(sys.modules[module]).get("__path__")
    if not member.startswith("_") and not (path and PathFinder.find_spec(f"{module}.{member}", path)):
        moved = _table()
        for name in (module, *(old for old, new in moved.items() if new == module)):
            if target := moved.get(f"{name}:{member}"):
                new_module, _, new_member = target.partition(":")
                return attrgetter(new_member)(import_module(new_module))
    raise AttributeError(f"module {module!r} has no attribute {member!r}")


def _table() -> dict[str, str]:
    moved: dict[str, str] = import_module("pbem.compat.moved").MOVED
    return moved
