"""Ids that are short, never reused, and show neither count nor order."""

import hashlib

_ROUNDS = 6


def scrambled(seed: int, purpose: str, serial: int, digits: int) -> int:
    """A serial number's id: a secret shuffle of the numbers of that many digits, then of longer ones."""
    while serial >= 9 * 10 ** (digits - 1):
        serial -= 9 * 10 ** (digits - 1)
        digits += 1
    key = hashlib.sha256(f"{seed}/{purpose}/{digits}".encode()).digest()
    # A Feistel network over two factors of the range, so that every output is in it.
    highs, lows = 9 * 10 ** ((digits - 2) // 2), 10 ** (digits - 1 - (digits - 2) // 2)
    high, low = divmod(serial, lows)
    for step in range(0, _ROUNDS, 2):
        high = (high + _noise(key, step, low)) % highs
        low = (low + _noise(key, step + 1, high)) % lows
    first: int = 10 ** (digits - 1)
    return first + int(high * lows + low)


def _noise(key: bytes, step: int, value: int) -> int:
    return int.from_bytes(hashlib.blake2s(key + (value * _ROUNDS + step).to_bytes(8), digest_size=8).digest())
