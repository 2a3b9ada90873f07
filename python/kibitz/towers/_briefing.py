"""Towers as a language model is told it."""

from kibitz._match import View

RULES = """\
Left (seat 0) and right (seat 1) each buy at most one thing a turn, at once. Soldiers walk \
one path from opposite ends, and the first side to get a soldier past the far end wins. At the \
turn limit the game is drawn. The moves:
- spawn melee, spawn ranged: a soldier at your end of the path, if that cell is free.
- turret X Y: it shoots the most advanced enemy within its range, counted in columns plus rows.
- farm X Y: it raises your income.
- wait: save your gold.
Buildings go on cells without path, obstacle or building, and stay for good. If both sides choose \
one cell, neither builds.

In each turn, every soldier attacks the nearest enemy within its range, and every turret shoots. \
Soldiers that did not attack take a step, unless one of their own side is in the way. The dead \
leave, the purchases are made, and each side gets its income. Soldiers do not heal, and kills earn \
nothing."""


def board(view: View) -> str:
    cells = " ".join(f"({x},{y})" for x, y in view.data["path"])
    return f"The path, as (X,Y) from left's end to right's: {cells}"
