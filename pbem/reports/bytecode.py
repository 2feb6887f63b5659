"""Keeps compiled templates, since compiling a game's takes as long as rendering twenty reports."""

import marshal
import sys
from contextlib import suppress
from pathlib import Path
from types import CodeType

import jinja2
from jinja2.bccache import Bucket

from pbem.reports.files import write_whole


class CodeCache(jinja2.BytecodeCache):
    """In memory for all languages to share, and in `__pycache__` like Python's own if it can be written.

    `settings` is the file that configures Jinja: when it changes, all is compiled afresh.
    """

    def __init__(self, settings: Path) -> None:
        self._folder = settings.parent / "__pycache__"
        self._salt = f"{jinja2.__version__} {settings.stat().st_mtime_ns}"
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def get_bucket(
        self, environment: jinja2.Environment, name: str, filename: str | None, source: str
    ) -> Bucket:
        # One file a name, so that overrides in many game directories do not pile up.
        checksum = self.get_source_checksum(f"{self._salt} {filename} {source}")
        bucket = Bucket(environment, self.get_cache_key(name), checksum)
        self.load_bytecode(bucket)
        return bucket

    def load_bytecode(self, bucket: Bucket) -> None:
        if (bucket.key, bucket.checksum) not in self._code:
            self._code[bucket.key, bucket.checksum] = self._read(bucket)
        bucket.code = self._code[bucket.key, bucket.checksum]

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code
        with suppress(OSError):
            write_whole(self._path(bucket), bucket.checksum.encode() + marshal.dumps(bucket.code))

    def _read(self, bucket: Bucket) -> CodeType | None:
        with suppress(OSError, EOFError, ValueError, TypeError):
            checksum, content = bucket.checksum.encode(), self._path(bucket).read_bytes()
            if content.startswith(checksum):
                code: CodeType = marshal.loads(content[len(checksum) :])
                return code
        return None

    def _path(self, bucket: Bucket) -> Path:
        return self._folder / f"template-{bucket.key}.{sys.implementation.cache_tag}"
