"""Checks a reply of POST /cat/proof, read from standard input. background/reading-proofs.md explains each rule."""

import json
import sys
from dataclasses import dataclass
from typing import Any, NoReturn

Cell = tuple[int, int]
MAX_LEMMAS = 200_000


def refuse(why: str) -> NoReturn:
    sys.exit(f"Refused: {why}")


def require(holds: bool, why_not: str) -> None:
    if not holds:
        refuse(why_not)


# Reading. Each value must have the form in which the server writes it.


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require(len(dict(pairs)) == len(pairs), "an object repeats a field")
    return dict(pairs)


def fields(value: Any, *names: str) -> list[Any]:
    """The values of an object that has no other fields than these. A missing one is None."""
    if not isinstance(value, dict) or not set(value) <= set(names):
        refuse(f"expected an object with only {', '.join(names)}, but found {json.dumps(value):.80}")
    return [value.get(name) for name in names]


def items(value: Any) -> list[Any]:
    if not isinstance(value, list):
        refuse(f"expected a list, but found {json.dumps(value):.80}")
    return value


def number(value: Any, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        refuse(f"expected a whole number from {least} to {most}, but found {json.dumps(value):.80}")
    return value


def side(value: Any) -> str:
    require(value in ("cat", "catcher"), f"expected cat or catcher, but found {json.dumps(value):.80}")
    return str(value)


# The board.


def around(centre: Cell) -> set[Cell]:
    row, col = centre
    slanted = {(row + down, col + row % 2 - left) for down in (-1, 1) for left in (0, 1)}
    return slanted | {(row, col - 1), (row, col + 1)}


@dataclass
class Board:
    rows: int
    cols: int

    def cell(self, value: Any) -> Cell:
        row, col = fields(value, "row", "col")
        return number(row, 0, self.rows - 1), number(col, 0, self.cols - 1)

    def is_inner(self, cell: Cell) -> bool:
        return 0 < cell[0] < self.rows - 1 and 0 < cell[1] < self.cols - 1

    def has_way_out(self, cat: Cell, shut: set[Cell]) -> bool:
        seen = front = {cat}
        while front and all(map(self.is_inner, front)):
            front = {near for cell in front for near in around(cell)} - shut - seen
            seen = seen | front
        return bool(front)


# The rules.


class Lemmas:
    """The lemmas that hold so far, each as its cat's cell and its set."""

    def __init__(self, board: Board, winner: str) -> None:
        self.board = board
        self.winner = winner
        self.known: list[tuple[Cell, set[Cell]]] = []

    def require(self, holds: bool, why_not: str) -> None:
        require(holds, f"lemma {len(self.known)} does not hold: {why_not}")

    def add(self, lemma: Any) -> None:
        given_cat, threats, answers, sealed = fields(lemma, "cat", "threats", "answers", "sealed")
        cat = self.board.cell(given_cat)
        self.require(self.board.is_inner(cat), "its cat is on the edge")
        self.require([threats, answers, sealed].count(None) == 2, "it needs one of threats, answers and sealed")
        self.require((threats is not None) == (self.winner == "cat"), "it speaks for the loser")
        if threats is not None:
            cells = self.threats(cat, items(threats))
        elif answers is not None:
            cells = self.answers(cat, items(answers))
        else:
            cells = set(map(self.board.cell, items(sealed)))
            self.require(not self.board.has_way_out(cat, cells), "the cat can walk past its sealed cells")
        self.known.append((cat, cells))

    def threats(self, cat: Cell, threats: list[Any]) -> set[Cell]:
        needs: list[set[Cell]] = []
        for threat in threats:
            given_step, then = fields(threat, "step", "then")
            step = self.step(cat, given_step)
            self.require(then is not None or not self.board.is_inner(step), f"{step} is not on the edge")
            needs.append({step} if then is None else {step} | self.cited(then, step))
        self.require(bool(needs) and not set.intersection(*needs), "one wall stops every threat")
        return set().union(*needs)

    def answers(self, cat: Cell, answers: list[Any]) -> set[Cell]:
        cells = around(cat)
        for answer in answers:
            given_step, given_wall, then = fields(answer, "step", "wall", "then")
            step = self.step(cat, given_step)
            wall = None if given_wall is None else self.board.cell(given_wall)
            self.require(wall != step, "it puts a wall on the cat")
            cells.discard(step)
            cells |= self.cited(then, step) - {wall, cat} - around(cat)
        return cells

    def step(self, cat: Cell, value: Any) -> Cell:
        step = self.board.cell(value)
        self.require(step in around(cat), f"{step} is no neighbour of its cat")
        return step

    def cited(self, then: Any, step: Cell) -> set[Cell]:
        index = number(then, 0, MAX_LEMMAS)
        self.require(index < len(self.known), "it cites a lemma that is not before it")
        cat, cells = self.known[index]
        self.require(cat == step, f"it cites a lemma whose cat is not on {step}")
        return cells


def check(reply: Any) -> str:
    """The winner, if the proof holds."""
    if isinstance(reply, dict) and "detail" in reply:
        refuse(f"the server gave no proof: {reply['detail']}")
    position, given_winner, proved, given_move, given_lemmas, version = fields(
        reply, "position", "winner", "proved", "move", "lemmas", "version"
    )
    require(proved is True, "this reply proves nothing")
    require(len(items(given_lemmas)) <= MAX_LEMMAS, "it has too many lemmas")
    if version is not None:
        number(version, 0, 2**64 - 1)
    winner = side(given_winner)

    rows, cols, given_cat, given_walls, to_move = fields(position, "rows", "cols", "cat", "walls", "to_move")
    board = Board(number(rows, 3, 31), number(cols, 3, 31))
    cat = board.cell(given_cat)
    walls = set(map(board.cell, items(given_walls)))
    require(cat not in walls, "the cat stands on a wall")

    lemmas = Lemmas(board, winner)
    for lemma in given_lemmas:
        lemmas.add(lemma)

    winner_is_to_move = side(to_move) == winner
    if given_move is None:
        require(not winner_is_to_move or not lemmas.known, "the winner's move is missing")
    else:
        move = board.cell(given_move)
        require(winner_is_to_move and board.is_inner(cat), "the move is not the winner's to make")
        require(move not in walls and move != cat, "the move is to a cell that is not open")
        if winner == "cat":
            require(move in around(cat), "the move is no step")
            cat = move
        else:
            walls.add(move)

    if lemmas.known:
        last_cat, cells = lemmas.known[-1]
        holds = last_cat == cat and (not cells & walls if winner == "cat" else cells <= walls)
    else:
        holds = not board.is_inner(cat) if winner == "cat" else not board.has_way_out(cat, walls)
    require(holds, "the claim does not follow")
    return winner


try:
    print(f"The {check(json.loads(sys.stdin.buffer.read(), object_pairs_hook=without_repeats))} wins.")
except (ValueError, RecursionError) as error:
    refuse(f"this is not JSON: {error}")
