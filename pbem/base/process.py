"""Settings for a process that does one job and exits."""

import atexit
import ctypes
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_SPARE_BYTES = 30_000_000


def tune() -> None:
    """Call it before the heavy imports."""
    # A turn makes millions of objects and few cycles; by default the collector takes a third of its time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # Nothing here multiplies matrices, and numpy's idle threads take a core from the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # glibc would hand each large array back to the kernel, and fault the next one in page by page.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_TRIM_THRESHOLD, _SPARE_BYTES)
        mallopt(_M_MMAP_THRESHOLD, _SPARE_BYTES)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For a turn. A giant world is then kept until the next one, since sweeping it takes seconds."""
    if gc.get_freeze_count() > _OBJECTS_BETWEEN_COLLECTIONS:
        gc.unfreeze()
        gc.collect()
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > _OBJECTS_BETWEEN_COLLECTIONS:
            gc.freeze()
        gc.enable()
