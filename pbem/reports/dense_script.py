"""Bytes in a script's string, two to a character. Base64 adds a third to their size, and this a thirtieth.

The file is in UTF-16, which a browser knows by its first bytes. `templates/host/viewer/packed.js` reads it.
"""

import codecs

import numpy as np

_ESCAPE, _SHIFT = 0xFFFF, 0x4000
_NEEDS_ESCAPE = np.zeros(1 << 16, np.bool_)
_NEEDS_ESCAPE[0xD800:0xE000] = True  # halves of surrogate pairs
_NEEDS_ESCAPE[[*map(ord, '\0\n\r"\\\u2028\u2029'), 0xFFFE, _ESCAPE]] = True
_CLOSING = '");\n'.encode("utf-16-le")


def calling(function: str, data: bytes) -> bytes:
    """A script that hands the data to that function. An odd length is evened with a zero."""
    words = np.frombuffer(data + bytes(len(data) % 2), "<u2").copy()
    unsafe = np.flatnonzero(_NEEDS_ESCAPE[words])
    words[unsafe] ^= _SHIFT
    return _opening(function) + np.insert(words, unsafe, _ESCAPE).tobytes() + _CLOSING


def calls(function: str, script: bytes) -> bool:
    return script.startswith(_opening(function))


def _opening(function: str) -> bytes:
    return codecs.BOM_UTF16_LE + f'{function}("'.encode("utf-16-le")


def data_of(script: bytes) -> bytes:
    words = np.frombuffer(script.decode("utf-16").split('"')[1].encode("utf-16-le"), "<u2").copy()
    escapes = np.flatnonzero(words == _ESCAPE)
    words[escapes + 1] ^= _SHIFT
    return np.delete(words, escapes).tobytes()
