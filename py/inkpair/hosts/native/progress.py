"""Working through pages on every core, with a bar on standard error."""

import asyncio
import sys
import threading
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tqdm import tqdm

Report = Callable[[float], None]
"""Takes the share of its page that a job has done so far."""
_Item = TypeVar("_Item")
_Outcome = TypeVar("_Outcome")

_BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}, {remaining} to go"
_LOG_FILE_INTERVAL = 10
"""Seconds between the updates of a bar that goes to a file rather than a screen."""


def work_through(
    items: Sequence[_Item],
    job: Callable[[_Item, Report], Coroutine[None, None, _Outcome]],
    *,
    cores: int,
    title: str,
    shown: bool,
) -> list[_Outcome]:
    """Each job has a thread and an event loop to itself, so the caller may be inside one too.

    No more jobs are under way than there are cores, which bounds the pixels in memory.
    """
    interval = 0.1 if sys.stderr.isatty() else _LOG_FILE_INTERVAL
    hidden = not (shown and items)
    bar = tqdm(desc=title, total=len(items), bar_format=_BAR, mininterval=interval, disable=hidden)
    shares = [0.0] * len(items)
    drawing = threading.Lock()

    def run(index: int) -> _Outcome:
        def report(share: float) -> None:
            with drawing:
                shares[index] = share
                bar.update(sum(shares) - bar.n)

        outcome = asyncio.run(job(items[index], report))
        report(1)
        return outcome

    with bar, ThreadPoolExecutor(cores) as pool:
        return list(pool.map(run, range(len(items))))
