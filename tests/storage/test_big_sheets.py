"""The short cuts that a big sheet's save takes give what the long way would."""

import os
from random import Random
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tales_tui.core.errors import ChangedOnDisk
from tales_tui.storage.sums import crc_of
from tests.support.files import saved
from tests.support.heroes import veteran


@given(st.lists(st.tuples(st.binary(max_size=300), st.integers(0, 2)), max_size=8))
def test_the_sum_is_the_crc_whatever_came_before(files):
    endings = [b"", *(Random(n).randbytes(20_000) for n in (1, 2))]
    for head, ending in files:
        assert crc_of((head, endings[ending])) == crc32(head + endings[ending])


@pytest.mark.parametrize("place", [0, 1000, 65_535, 65_536, -1])
def test_one_byte_changed_anywhere_is_a_conflict_even_at_the_same_size_and_time(folder, place):
    document = folder.open_sheet(path := saved(folder, veteran()))
    document.save(document.value.but(concept="First"))
    content, status = bytearray(path.read_bytes()), path.stat()
    content[place] ^= 1
    path.write_bytes(content)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(ChangedOnDisk):
        document.save(document.value.but(concept="Mine"))
    assert path.read_bytes() == content
