"""Keep Python's search for garbage out of the times when a writer waits."""

import atexit
import gc

_THRESHOLDS = 50_000, 20, 20


def collect_less_often() -> None:
    """Imports, parse trees and figures make many objects that last; scanning them is wasted."""
    gc.set_threshold(*_THRESHOLDS)
    # Python would otherwise spend a tenth of a second at exit on freeing them one by one.
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)


def collect_while_idle() -> None:
    """Make now the longer collections that would fall in the middle of some later job."""
    _, young, older = gc.get_count()
    if young:
        gc.collect(2 if older + 1 >= _THRESHOLDS[2] else 1)
