"""The CRC-32 of a sheet's file, without going over its lists again when only its head changed.

A CRC is linear: between two files with the same ending, the sums differ by what the heads' sums
do, carried past the length of that ending. zlib has this as crc32_combine, which Python lacks.
"""

from functools import lru_cache
from zlib import crc32

_POLYNOMIAL = 0xEDB88320
_ONE = 1 << 31
"""Bits run from the highest: this is the polynomial 1."""
_WORTH_IT = 16_384

_latest = (b"", 0)


def sheet_crc(content: bytes) -> int:
    """The same as `zlib.crc32`."""
    global _latest
    old, crc = _latest
    if content is not old:
        ending = memoryview(old)[max(old.find(b"\n[["), 0) :]
        if (length := len(ending)) >= _WORTH_IT and content.endswith(ending):
            crc ^= _times(crc32(old[:-length]) ^ crc32(content[:-length]), _past(length))
        else:
            crc = crc32(content)
        _latest = content, crc
    return crc


@lru_cache(maxsize=8)
def _past(length: int) -> int:
    """What so many bytes multiply a difference by."""
    zeros = bytes(length)
    return crc32(zeros, _ONE) ^ crc32(zeros)


def _times(one: int, other: int) -> int:
    product = 0
    for bit in range(32):
        if one & (_ONE >> bit):
            product ^= other
        other = (other >> 1) ^ (_POLYNOMIAL if other & 1 else 0)
    return product
