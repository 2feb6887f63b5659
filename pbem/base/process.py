"""Settings for a process that does one job and exits."""

import atexit
import gc
import os


def tune() -> None:
    """Call it before the heavy imports."""
    # A turn makes millions of objects and few cycles; by default the collector takes a third of its time.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # Nothing here multiplies matrices, and numpy's idle threads take a core from the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
