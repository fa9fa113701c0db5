"""The CRC-32 of a file that is held in parts, without going over a big part twice.

This is zlib's crc32_combine, which Python lacks: the sum so far, carried past the length of the
next part, is added to that part's own sum.
"""

from zlib import crc32

from tales_tui.core.tuples import memo
from tales_tui.storage.disk import Parts

_POLYNOMIAL = 0xEDB88320
_ONE = 1 << 31
"""Bits run from the highest: this is the polynomial 1."""
_BIG = 16_384


def crc_of(parts: Parts) -> int:
    """The same as `zlib.crc32` of the parts joined."""
    crc = 0
    for part in parts:
        if crc and len(part) >= _BIG:
            own, carry = _summed(part)
            crc = _times(crc, carry) ^ own
        else:
            crc = crc32(part, crc)
    return crc


@memo
def _summed(part: bytes) -> tuple[int, int]:
    """Its own sum, and what its length multiplies an earlier sum by."""
    own = crc32(part)
    return own, own ^ crc32(part, _ONE)


def _times(one: int, other: int) -> int:
    product = 0
    for bit in range(32):
        if one & (_ONE >> bit):
            product ^= other
        other = (other >> 1) ^ (_POLYNOMIAL if other & 1 else 0)
    return product
