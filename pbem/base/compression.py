"""Zstandard, for all that a game keeps for years. What resembles a sample takes far less room beside it."""

from collections.abc import Callable

import zstandard

MAGIC = zstandard.FRAME_HEADER
_ITEMS_A_SAMPLE, _MOST_SAMPLES = 64, 4


def compressor(level: int, sample: bytes = b"") -> Callable[[bytes], bytes]:
    """Make one for many calls: it indexes the sample once. Only one thread may use it."""
    return zstandard.ZstdCompressor(level, _dictionary(sample), write_checksum=True).compress


def expand(data: bytes, sample: bytes = b"") -> bytes:
    """Raises ValueError if the data is damaged, or was compressed beside another sample."""
    try:
        return zstandard.ZstdDecompressor(_dictionary(sample)).decompress(data)
    except (zstandard.ZstdError, MemoryError) as error:  # a damaged header can promise any size
        raise ValueError(error) from error


def samples_worth_taking(items: int) -> int:
    return min(1 + items // _ITEMS_A_SAMPLE, _MOST_SAMPLES)


def _dictionary(sample: bytes) -> zstandard.ZstdCompressionDict | None:
    return zstandard.ZstdCompressionDict(sample, zstandard.DICT_TYPE_RAWCONTENT) if sample else None
