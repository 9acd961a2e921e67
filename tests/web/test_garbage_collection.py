"""When the server stops to look at all of its memory."""

import asyncio
from unittest.mock import Mock, call

import pytest

from getaway.web import garbage_collection

AT_START = 500_000


@pytest.mark.parametrize(("connections", "full_runs"), [(2000, 0), (0, 1)], ids=["a crowd arrives", "garbage"])
def test_only_growth_that_no_connection_explains_pauses_all_tables(monkeypatch, connections, full_runs):
    gc, system = Mock(), Mock()
    system.getallocatedblocks.side_effect = [AT_START, *[4 * AT_START] * 10, asyncio.CancelledError]
    for name, value in (("gc", gc), ("sys", system), ("YOUNG_SECONDS", 0)):
        monkeypatch.setattr(garbage_collection, name, value)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(garbage_collection.keep_short(lambda: connections))
    assert gc.collect.call_args_list.count(call()) == full_runs
