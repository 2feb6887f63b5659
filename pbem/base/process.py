"""Settings for a process that does one job and exits."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
_LARGEST_BLOCK_KEPT = 4 << 20


def tune() -> None:
    """Tunes the garbage collector, the allocator and two libraries. Call it before the heavy imports."""
    # A turn makes millions of objects and few cycles; by default the collector takes a third of its time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # Once it has freed a block of this size, glibc keeps smaller ones for reuse (see mallopt). Otherwise
    # each map and array gets fresh pages from the kernel, which is a fifth of the time that reports take.
    bytes(_LARGEST_BLOCK_KEPT)
    # Nothing here multiplies matrices, and numpy's idle threads take a core from the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would read the entry points of every installed package, to look for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")


@contextmanager
def collector_paused() -> Iterator[None]:
    """Turns garbage collection off for a turn. A giant world, seconds to sweep, waits for the next turn."""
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
