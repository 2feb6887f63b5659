"""Pictures and lists that are made only if a page shows them."""

from collections import UserList
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


class Lazy(Mapping[str, T]):
    """A mapping whose values are each made once, when first asked for."""

    def __init__(self, makers: Mapping[str, Callable[[], T]]) -> None:
        self._makers = {name: cache(make) for name, make in makers.items()}

    def __getitem__(self, name: str) -> T:
        return self._makers[name]()

    def __contains__(self, name: object) -> bool:
        return name in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


class _Unmade(UserList[T]):
    make: Callable[[], Iterable[T]]

    def __getattr__(self, name: str) -> Any:
        if name != "data":
            raise AttributeError(name)
        self.data = list(self.make())
        return self.data


def lazy_list(make: Callable[..., Iterable[T]], *arguments: object) -> UserList[T]:
    """A list that is made when it is first read."""
    items: _Unmade[T] = _Unmade.__new__(_Unmade)
    items.make = lambda: make(*arguments)
    return items
