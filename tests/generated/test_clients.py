"""The clients that `run` generates, used as their own documentation says."""

import io
import os

import openapi_client as generated
import pytest
from nimcat_client import AuthenticatedClient, Client, models, types
from nimcat_client.api.cat_sessions import (
    create_session,
    join_session,
    offer_rematch,
    place_wall,
    resign,
    session_hint,
    withdraw_rematch,
)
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


def test_openapi_generator_plays_a_match_with_one_call_a_step(api):
    def holding(key):
        return generated.CatSessionsApi(generated.ApiClient(generated.Configuration(host=URL, access_token=key)))

    clock = generated.ClockInput(initial_ms=60000, increment_ms=2000)
    new = generated.NewSession(walls=[], play_as="both", invite="cat", clock=clock)
    game = generated.CatSessionsApi(api).create_session(new)
    catcher = holding(game.seat.key)
    cat = holding(holding(game.invitation).join_session(game.id).seat.key)

    session = catcher.place_wall(game.id, generated.CellInput(row=0, col=0)).session
    assert 0 < (session.clock.deadline - session.clock.now).total_seconds() <= 60
    assert cat.resign(game.id).winner == "catcher"
    assert cat.offer_rematch(game.id).rematch.offered_by == "cat"
    assert catcher.withdraw_rematch(game.id).rematch.offered_by is None
    cat.offer_rematch(game.id)
    rematch_id = catcher.offer_rematch(game.id).rematch.id
    assert cat.place_wall(rematch_id, generated.CellInput(row=0, col=0)).session.walls_used == 1


def test_openapi_generator_reads_a_record_with_an_ending_and_moves_without_times(api):
    games = generated.CatSessionsApi(api)
    ending = generated.Ending(status="resigned", winner="cat")
    moves = [generated.MoveInput(row=0, col=0)]
    session = games.create_session(generated.NewSession(walls=[], moves=moves, ending=ending))
    assert session.move_times_ms == [None]
    assert games.get_record(session.id).ending == ending


def test_openapi_generator_judges_positions_and_files(api):
    nim = generated.NimApi(api)
    verdict = nim.solve_classic(generated.Heaps(heaps=[3, 4, 10**18]))
    assert (verdict.nim_sum, verdict.best_move.take) == (10**18 + 7, 10**18 - 7)
    assert nim.heap_values("nim", var_from=10**18, count=1).values == [10**18]
    assert nim.judge_classic(FILE) == "first\nsecond\n"


def test_openapi_generator_takes_a_move_of_a_graph_as_a_plain_number_or_list(api):
    nim = generated.NimApi(api)
    assert nim.solve_graph(generated.TokenGraph(moves=[[1], []], tokens=[0])).best_move.to == 1
    verdict = nim.solve_graph(generated.TokenGraph(moves=[[[1, 1]], []], tokens=[0]), nodes=True)
    assert (verdict.best_move.to, verdict.node_values) == ([1, 1], [1, 0])


def test_openapi_python_client_plays_a_game_and_judges_a_file():
    client = Client(base_url=URL, raise_on_unexpected_status=True)
    session = create_session.sync(client=client, body=models.NewSession(seed=1))
    while session.status == "playing":
        hint = session_hint.sync(session.id, client=client, budget_ms=30000).move
        session = place_wall.sync(session.id, client=client, body=models.CellInput(row=hint.row, col=hint.col)).session
    assert session.winner == "catcher"
    assert judge_classic.sync(client=client, body=types.File(io.BytesIO(FILE.encode()))) == "first\nsecond\n"


def test_openapi_python_client_plays_a_match_with_one_call_a_step():
    def holding(key):
        return AuthenticatedClient(base_url=URL, token=key, raise_on_unexpected_status=True)

    clock = models.ClockInput(initial_ms=60000)
    new = models.NewSession(walls=[], play_as=models.PlayAs.BOTH, invite=models.Side.CAT, clock=clock)
    game = create_session.sync(client=Client(base_url=URL), body=new)
    catcher = holding(game.seat.key)
    joined = join_session.sync(game.id, client=holding(game.invitation), body=models.JoinRequest(key="7" * 32))
    cat = holding(joined.seat.key)

    session = place_wall.sync(game.id, client=catcher, body=models.CellInput(row=0, col=0)).session
    assert 0 < (session.clock.deadline - session.clock.now).total_seconds() <= 60
    assert resign.sync(game.id, client=cat).winner == "catcher"
    offer_rematch.sync(game.id, client=cat)
    assert withdraw_rematch.sync(game.id, client=catcher).rematch.offered_by is None
    offer_rematch.sync(game.id, client=cat)
    rematch_id = offer_rematch.sync(game.id, client=catcher).rematch.id
    assert place_wall.sync(rematch_id, client=cat, body=models.CellInput(row=0, col=0)).session.walls_used == 1
