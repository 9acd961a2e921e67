"""Ending background tasks."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any


async def cancel_all(tasks: Callable[[], Iterable[asyncio.Task[Any]]]) -> None:
    """Cancel tasks and wait for them, also for any that start meanwhile."""
    while running := [task for task in tasks() if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
