"""Makes file permissions hold for a test that runs as root."""

import ctypes
import os
from contextlib import contextmanager

_CAPABILITY_VERSION = 0x20080522


@contextmanager
def without_root_powers():
    """This thread stays the owner of the test's files, but has none of Linux's capabilities."""
    if os.geteuid() != 0:
        yield
        return
    libc = ctypes.CDLL(None)
    header, sets = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    effective, sets[0] = sets[0], 0
    assert libc.capset(header, sets) == 0
    try:
        yield
    finally:
        sets[0] = effective
        assert libc.capset(header, sets) == 0
