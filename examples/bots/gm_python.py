"""A Breakthrough bot for the GameMaster protocol. Make `choose` smarter."""

import random
import sys

Square = tuple[int, int]  # File and rank, each from 0 to 7.
Move = tuple[Square, Square]
Board = dict[Square, int]  # The owner of each piece: side 0 starts on ranks 1 and 2.

NAME = sys.argv[1] if len(sys.argv) > 1 else "PythonStarter"
FILES = "abcdefgh"


def legal_moves(board: Board, side: int) -> list[Move]:
    moves = []
    for (file, rank), owner in board.items():
        for sideways in (-1, 0, 1):
            to = (file + sideways, rank + (1 if side == 0 else -1))
            free = to not in board or (sideways != 0 and board[to] != side)
            if owner == side and free and 0 <= to[0] < 8 and 0 <= to[1] < 8:
                moves.append(((file, rank), to))
    return moves


def choose(board: Board, side: int) -> Move:
    return random.choice(legal_moves(board, side))


def main() -> None:
    board: Board = {}
    me = turn = 0
    print("#name", NAME, flush=True)
    for line in sys.stdin:
        words = line.split()
        if words[:1] == ["BEGIN"]:
            board = {(file, rank): rank // 4 for file in range(8) for rank in (0, 1, 6, 7)}
            me = 0 if words[2] == NAME else 1
            turn = 0
        elif words[:1] == ["MOVE"]:  # Our own moves come back too.
            to = (FILES.index(words[4]), int(words[5]) - 1)
            board[to] = board.pop((FILES.index(words[1]), int(words[2]) - 1))
            turn = 1 - turn
            if to[1] in (0, 7) or turn not in board.values():
                continue  # That move won.
        elif words[:1] == ["#quit"]:
            return
        else:
            continue
        if turn == me:
            start, to = choose(board, me)
            print("MOVE", FILES[start[0]], start[1] + 1, "TO", FILES[to[0]], to[1] + 1, flush=True)


if __name__ == "__main__":
    main()
