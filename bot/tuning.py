"""Process-wide settings that make a long-running bot quicker and smaller. None changes what it does."""

import ctypes
import gc
import platform
import sys

# Parameters of mallopt, from glibc's malloc.h.
M_TRIM_THRESHOLD = -1
M_MMAP_THRESHOLD = -3
M_ARENA_MAX = -8

MB = 1024 * 1024


def _give_memory_back() -> None:
    """Make glibc return freed memory to the system.

    By default it keeps room for the largest image ever drawn, once for every thread.
    """
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_MMAP_THRESHOLD, 3 * MB // 2)  # above one board, so that a turn reuses the heap
        mallopt(M_TRIM_THRESHOLD, 4 * MB)


def tune_process() -> None:
    """Tune the allocator, thread switching and the garbage collector.

    Call it after the main imports, and before any thread starts.
    """
    _give_memory_back()
    # Each answer passes between threads several times. By default, one busy thread holds up every pass for 5 ms.
    sys.setswitchinterval(0.001)
    gc.collect()
    gc.freeze()  # what has been imported never needs looking at again
    # A turn makes thousands of objects that die with it. Collecting less often lets them go unexamined.
    gc.set_threshold(10_000, 5, 5)
