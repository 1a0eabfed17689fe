"""Checks a reply of POST /cat/proof, read from standard input. proofs.md explains each rule."""

import json
import sys
from typing import Any, NoReturn

Cell = tuple[int, int]


def refuse(why: str) -> NoReturn:
    sys.exit(f"Refused: {why}")


def cell(given: dict[str, int]) -> Cell:
    return given["row"], given["col"]


def around(centre: Cell) -> set[Cell]:
    row, col = centre
    slanted = {(row + down, col + row % 2 - left) for down in (-1, 1) for left in (0, 1)}
    return slanted | {(row, col - 1), (row, col + 1)}


def check(proof: dict[str, Any]) -> None:
    if proof.get("proved") is not True:
        refuse(proof.get("detail", "this reply proves nothing"))
    start, winner = proof["position"], proof["winner"]
    board = {(row, col) for row in range(start["rows"]) for col in range(start["cols"])}
    inner = {spot for spot in board if around(spot) <= board}
    known: dict[int, tuple[Cell, set[Cell]]] = {}

    def cited(index: int, step: Cell) -> set[Cell]:
        if index not in known or known[index][0] != step:
            refuse(f"lemma {len(known)} cites no earlier lemma about {step}")
        return known[index][1]

    def leaks(cat: Cell, shut: set[Cell]) -> bool:
        seen = front = {cat}
        while front and front <= inner:
            front = {near for spot in front for near in around(spot)} - shut - seen
            seen = seen | front
        return bool(front)

    for index, lemma in enumerate(proof["lemmas"]):
        cat, near = cell(lemma["cat"]), around(cell(lemma["cat"]))
        if winner == "cat":
            threats = [(cell(threat["step"]), threat["then"]) for threat in lemma.get("threats", [])]
            needs = [{step} | (set() if then is None else cited(then, step)) for step, then in threats]
            holds = all(step in near and (then is not None or step not in inner) for step, then in threats)
            holds, cells = holds and not board.intersection(*needs), set().union(*needs)
        elif "answers" in lemma:
            answers = [(cell(one["step"]), one["wall"] and cell(one["wall"]), one["then"]) for one in lemma["answers"]]
            holds = all(step in near and wall != step for step, wall, _ in answers)
            cells = near - {step for step, _, _ in answers}
            cells = cells.union(*(cited(then, step) - {wall, cat} - near for step, wall, then in answers))
        else:
            cells = {cell(spot) for spot in lemma.get("sealed", [])}
            holds = not leaks(cat, cells)
        if not holds or cat not in inner:
            refuse(f"lemma {index} does not hold")
        known[index] = cat, cells

    cat, walls = cell(start["cat"]), {cell(wall) for wall in start["walls"]}
    if proof["move"]:
        move, legal = cell(proof["move"]), around(cat) if winner == "cat" else board - {cat}
        if winner != start["to_move"] or cat not in inner or move not in legal - walls:
            refuse("the move is not the winner's to make")
        cat, walls = (move, walls) if winner == "cat" else (cat, walls | {move})
    elif known and winner == start["to_move"]:
        refuse("the winner's move is missing")
    if known:
        cells = cited(len(known) - 1, cat)
        holds = not cells & walls if winner == "cat" else cells <= walls
    else:
        holds = cat not in inner if winner == "cat" else not leaks(cat, walls)
    if not holds or winner not in ("cat", "catcher"):
        refuse("the claim does not follow")
    print(f"The {winner} wins.")


check(json.load(sys.stdin))
