"""The clients that `run` generates, used as their own documentation says."""

import io
import os

import openapi_client as generated
import pytest
from nimcat_client import Client, models, types
from nimcat_client.api.cat_sessions import create_session, place_wall, session_hint
from nimcat_client.api.nim import judge_classic

URL = os.environ["NIMCAT_URL"]
FILE = "2\n3\n3 4 5\n2\n7 7\n"


@pytest.fixture
def api():
    with generated.ApiClient(generated.Configuration(host=URL)) as client:
        yield client


def test_openapi_generator_sends_a_key(api):
    session = generated.CatSessionsApi(api).create_session(generated.NewSession(ranked=True, walls=[]))
    wall = generated.CellInput(row=0, col=0)
    with pytest.raises(generated.exceptions.UnauthorizedException):
        generated.CatSessionsApi(api).place_wall(session.id, wall)
    with generated.ApiClient(generated.Configuration(host=URL, access_token=session.keys.catcher)) as keyed:
        assert generated.CatSessionsApi(keyed).place_wall(session.id, wall).session.walls_used == 1


def test_openapi_generator_plays_a_game(api):
    games = generated.CatSessionsApi(api)
    session = games.create_session(generated.NewSession(seed=7, rows=11, deal="hard", opponent="perfect"))
    assert games.place_wall(session.id, generated.CellInput(row=0, col=0)).session.version == 1
    session = games.undo(session.id)
    while session.status == "playing":
        hint = games.session_hint(session.id, budget_ms=30000).move
        session = games.place_wall(session.id, generated.CellInput(row=hint.row, col=hint.col)).session
    assert games.get_session(session.id).winner == "catcher"
    games.delete_session(session.id)
    with pytest.raises(generated.exceptions.NotFoundException):
        games.get_record(session.id)


def test_openapi_generator_judges_positions_and_files(api):
    nim = generated.NimApi(api)
    verdict = nim.solve_classic(generated.Heaps(heaps=[3, 4, 10**18]))
    assert (verdict.nim_sum, verdict.best_move.take) == (10**18 + 7, 10**18 - 7)
    assert nim.heap_values("nim", var_from=10**18, count=1).values == [10**18]
    assert nim.judge_classic(FILE) == "first\nsecond\n"


def test_openapi_python_client_plays_a_game_and_judges_a_file():
    client = Client(base_url=URL, raise_on_unexpected_status=True)
    session = create_session.sync(client=client, body=models.NewSession(seed=1))
    while session.status == "playing":
        hint = session_hint.sync(session.id, client=client, budget_ms=30000).move
        session = place_wall.sync(session.id, client=client, body=models.CellInput(row=hint.row, col=hint.col)).session
    assert session.winner == "catcher"
    assert judge_classic.sync(client=client, body=types.File(io.BytesIO(FILE.encode()))) == "first\nsecond\n"
