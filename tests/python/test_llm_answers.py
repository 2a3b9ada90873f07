import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from kibitz._llm.answers import MAX_REPLY, matching, moves_in, quoted


def found(words, *texts):
    move = matching(words, [SimpleNamespace(text=text) for text in texts])
    return move and move.text


@pytest.mark.parametrize(
    ("reply", "moves"),
    [
        ("ANSWER: play 0\nNo, wait.\nANSWER: play 1", ["play 1"]),
        ("ANSWER: play 0\nOther moves: play 1", ["play 0"]),
        ("Legal moves: play 0; play 1\nMy move is play 1", ["play 1"]),
        ("ANSWER: play 0\nbecause it is a 1", ["play 0"]),
        ("**Answer:**\n\n1) build\n2) treat blue\n\nThat wins.", ["build", "treat blue"]),
        ("ANSWER: build -> treat blue", ["build", "treat blue"]),
        ("ANSWER: turret 3, 4; farm (1, 2)", ["turret 3, 4", "farm (1, 2)"]),
        ("Let me see.\r\nplay 3\r\n```\r\n", ["play 3"]),
        ("<think>ANSWER: play 0</think>", []),
        ("ANSWER:", []),
        ("ANSWER: ;;, ...", []),
    ],
)
def test_the_last_answer_is_split_into_moves(reply, moves):
    assert moves_in(reply) == moves


def test_only_the_end_of_a_long_reply_is_read():
    assert moves_in("ANSWER: play 0\n" + "." * MAX_REPLY) == []
    assert moves_in("." * MAX_REPLY + "\nANSWER: play 0") == ["play 0"]


def test_words_that_fit_two_moves_name_neither():
    assert found("turret 111", "turret 1 11", "turret 11 1") is None
    assert found("turret 11 1", "turret 1 11", "turret 11 1") == "turret 11 1"


@pytest.mark.parametrize("words", ["play", "play 10", "play 1 2", "do not play 1", "", "the", "\0"])
def test_a_near_miss_is_no_move(words):
    assert found(words, "play 0", "play 1", "play 2") is None


def test_a_remark_is_passed_over_but_numbers_in_brackets_are_not():
    assert found("play 1 (it is red)", "play 1") == "play 1"
    assert found("play 1 (2)", "play 1") is None


def test_a_quotation_is_short_and_on_one_line():
    assert quoted('say "é"\n') == r'"say \"é\"\n"'
    assert quoted("x" * 500) == '"' + "x" * 80 + '"'


def test_the_fuzzers_seeds_name_legal_moves():
    target = runpy.run_path(str(Path(__file__).parents[1] / "fuzz/llm_reply.py"))
    for seed in target["SEEDS"]:
        moves = target["run"](seed.encode())
        assert moves and None not in moves, seed
