"""Reading TOML into typed records, with errors that name the file and the entry."""

import re
import tomllib
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec

from pbem.base.errors import PbemError
from pbem.base.i18n import Msg, term

T = TypeVar("T")

Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=999)]
Bonus: TypeAlias = Annotated[int, msgspec.Meta(ge=-20, le=20)]
Name: TypeAlias = Annotated[str, msgspec.Meta(min_length=1, max_length=40)]


class DataError(PbemError):
    def __init__(self, file: str, problem: str) -> None:
        super().__init__(f"prophets/{file}: {problem.rstrip('.')}.")


class Record(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A misspelt key is an error, not a default."""


class Named(Record, frozen=True, kw_only=True):
    name: Name
    it: Name | None = None

    @property
    def shown(self) -> Msg:
        return term(self.name, self.it or self.name)


def parse_toml(file: str, text: str, shape: type[T]) -> T:
    try:
        return convert(file, "", tomllib.loads(text), shape)
    except tomllib.TOMLDecodeError as error:
        hint = '; use plain " quotes, not curly ones' if re.search("= *[“”‘]", text) else ""
        raise DataError(file, f"this is not valid TOML: {error}{hint}") from None


def convert(file: str, entry: str, raw: Any, shape: type[T]) -> T:
    try:
        return msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at ")
        place = ", ".join(filter(None, (entry, path.strip("`$."))))
        problem = problem.replace("Object contains unknown field", "there is no such key as")
        problem = problem.replace("Object missing required field", "this key is missing:")
        raise DataError(file, f"{place}: {problem}" if place else problem) from None
