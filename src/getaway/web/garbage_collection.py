"""Keeping the interpreter's own pauses short.

Left to itself, with a thousand tables, the garbage collector scans everything every few seconds, for half a second,
and finds next to nothing. Here it looks at new objects often, and at all of them only once memory has grown.
"""

import asyncio
import gc
import sys

YOUNG_SECONDS = 0.5
CHECKS_BETWEEN_COUNTS = 40
GROWTH = 1.5
NEVER = 2**30


async def keep_short() -> None:
    # A write hands the interpreter over a dozen times, and by default would wait 5 ms each time to get it back.
    sys.setswitchinterval(0.001)
    gc.freeze()  # The libraries' objects stay for good.
    gc.set_threshold(50_000, 0, NEVER)
    lowest = sys.getallocatedblocks()
    while True:
        for _ in range(CHECKS_BETWEEN_COUNTS):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        lowest = min(lowest, blocks := sys.getallocatedblocks())
        if blocks > GROWTH * lowest:
            gc.collect()
            lowest = sys.getallocatedblocks()
