"""Long computations: progress, cancelling, threads and compiled kernels."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from typing import Any, TypeAlias, TypeVar, cast

from .errors import Cancelled

Item = TypeVar("Item")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

Progress: TypeAlias = Callable[[float, str], None]
"""Takes the share done and the name of the step. It cancels by raising `Cancelled`."""


def silent(done: float, step: str) -> None:
    """The `Progress` of a caller that does not watch."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Report a piece of work as the stretch from `start` to `end` of a larger one."""
    return lambda done, step: progress(start + done * (end - start), step)


def blocks(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def in_threads(
    function: Callable[[Item], Result], items: Sequence[Item], progress: Progress, step: str
) -> Iterator[Result]:
    """Yield `function` of each item, in order, working on all cores."""
    progress(0, step)
    pool = ThreadPoolExecutor(cores())
    try:
        # Only a few ahead: results that wait for their turn would fill the memory.
        waiting = iter(items)
        running = deque(pool.submit(function, item) for item in islice(waiting, 4 * cores()))
        for done in range(1, len(items) + 1):
            result = running.popleft().result()
            running.extend(pool.submit(function, item) for item in islice(waiting, 1))
            progress(done / len(items), step)
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def alongside(work: Callable[[Progress], Result]) -> Iterator[Future[Result]]:
    """Do it on a thread meanwhile. Leaving the block cancels it, so take its result inside."""
    left = threading.Event()

    def progress(done: float, step: str) -> None:
        if left.is_set():
            raise Cancelled

    with ThreadPoolExecutor(1) as pool:
        try:
            yield pool.submit(work, progress)
        finally:
            left.set()


def one_blas_thread() -> AbstractContextManager[object]:
    """Our own threads fill the cores, and BLAS's would spin beside them."""
    from threadpoolctl import threadpool_limits

    return cast(AbstractContextManager[object], threadpool_limits(1, "blas"))


def kernel(function: Function) -> Function:
    """Compile with numba, releasing the GIL: its own `parallel` aborts on concurrent calls."""
    import numba

    # Sums may be reordered so that they vectorise; infinities keep their meaning.
    options = {"nogil": True, "cache": True, "fastmath": {"reassoc", "contract", "nsz"}}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))
