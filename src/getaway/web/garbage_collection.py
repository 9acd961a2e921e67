"""Keeping the interpreter's own pauses short.

Left to itself, with a thousand tables, the garbage collector scans everything every few seconds, for half a second,
and finds next to nothing. Here it looks at new objects often, and at all of them only once memory has grown by more
than new connections explain.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

YOUNG_SECONDS = 0.5
CHECKS_BETWEEN_COUNTS = 40
GROWTH = 1.5
BLOCKS_OF_CONNECTION = 800
"""About what a socket and its share of a table hold."""
NEVER = 2**30


async def keep_short(connections: Callable[[], int]) -> None:
    def unexplained() -> int:
        return max(sys.getallocatedblocks() - BLOCKS_OF_CONNECTION * connections(), at_start)

    # A write hands the interpreter over a dozen times, and by default would wait 5 ms each time to get it back.
    sys.setswitchinterval(0.001)
    gc.freeze()  # The libraries' objects stay for good.
    gc.set_threshold(50_000, 0, NEVER)
    lowest = at_start = sys.getallocatedblocks()
    while True:
        for _ in range(CHECKS_BETWEEN_COUNTS):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        lowest = min(lowest, blocks := unexplained())
        if blocks > GROWTH * lowest:
            gc.collect()
            lowest = unexplained()
