"""Schemathesis: requests that fit the API's description, and ones that do not, on real tables in PostgreSQL.

`--hypothesis-profile thorough` sends twenty times as many.
"""

from collections import Counter
from itertools import cycle

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from getaway.registry import GAMES
from tests.clubs.helpers import Person
from tests.server import Server
from tests.web.client import HTTP, PATIENCE

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
schemathesis.serializer.alias("application/toml", "text/plain")
EXAMPLES = 100 if settings().max_examples > 100 else 5


@pytest.fixture(scope="module")
def server(cluster, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("openapi") / "data", database=cluster.new_database()) as running:
        yield running
    assert "Traceback" not in running.log, running.log


def tables_in_every_state(device):
    ended = device.create("jailbreak", "human", "human").post("/abandon")["id"]
    playing = [device.create(game, "human", "human").table for game in GAMES]
    return [*playing, device.create("safehouse", "human", "open", "open").table, ended]


@pytest.mark.slow
@pytest.mark.parametrize("mode", GenerationMode)
def test_no_request_gets_a_server_error_or_an_answer_that_the_description_lacks(server, mode):
    schema = schemathesis.openapi.from_dict(HTTP.get(f"{server.url}/openapi.json").json())
    device, statuses = Person(server), Counter()
    for operation in (result.ok() for result in schema.get_all_operations()):
        if mode.is_negative and not (operation.body or operation.query):
            continue  # No request to it can be malformed.
        # Made-up ids would only ever meet a 404.
        real = {"game": cycle([*GAMES, None])}
        if "{table_id}" in operation.path:
            real["table_id"] = cycle([*tables_in_every_state(device), None])
        if "{club_id}" in operation.path:
            device.token = None  # A player has room for only so many clubs.
            real |= {"club_id": cycle([device.found().club] * 4 + [None]), "member_id": cycle([None, device.member])}

        @settings(max_examples=EXAMPLES, phases=[Phase.generate])
        @given(case=operation.as_strategy(generation_mode=mode))
        def send(case, real):
            for name in real.keys() & (case.path_parameters or {}):
                case.path_parameters[name] = next(real[name]) or case.path_parameters[name]
            response = case.call(server.url, headers={"Authorization": f"Bearer {device.token}"}, timeout=PATIENCE)
            case.validate_response(response, checks=CHECKS)
            statuses[response.status_code] += 1

        send(real=real)
    print(f"{statuses.total()} requests: {dict(statuses)}")
    assert statuses[422] > 20
    assert mode.is_negative or statuses[200] > 50
