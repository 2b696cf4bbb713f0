"""The arena's totals and its saved games."""

import signal
import subprocess
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from occurses.bots import arena
from occurses.bots.program import Program
from occurses.players import parse_player
from occurses.saves import read_game
from occurses.saves.writer import dump
from occurses.study.notes import notes_on
from tests.helpers import NO_HURRY, PROGRAM, Game, bot, environment, load, run

FIRST_EMPTY = """\
import sys
for number, board in enumerate(sys.stdin):
    y, x = divmod(board.index("."), 7)
    {before}
    print(x, y, "XO"[(x + y // 3) % 2])
"""


def remarking(before):
    return bot(FIRST_EMPTY.format(before=before))


def test_the_arena_changes_sides():
    done = run("arena", "expert", "expert", "--game", "tictactoe", "--rule", "wild", "--games", 3)
    assert done.stdout.splitlines() == [
        "expert as P1: 2 won, 0 drawn, 0 lost",
        "expert as P2: 0 won, 0 drawn, 1 lost",
        "2\t0\t1",
    ]


def test_forfeits_are_counted_apart_and_saved_as_resignations(tmp_path):
    done = run("arena", "easy", "run:no-such-program", "--games", 2, "--save", tmp_path)
    cause = "cannot start: no such file or directory"
    assert done.returncode == 0
    assert done.stdout.splitlines()[2:] == [
        f"no-such-program forfeited 2 games, first in game 1: {cause}",
        "2\t0\t0",
    ]
    games = [load(path).game for path in sorted(tmp_path.glob("game-*"))]
    assert [(game.ply, game.resigned) for game in games] == [(1, 1), (0, 0)]
    assert {notes_on(game.node) for game in games} == {f"Forfeit: no-such-program {cause}"}


def test_two_programs_of_one_name_are_told_apart():
    done = run("arena", "run:ann/bot", "run:ben/bot", "--games", 3)
    assert "bot (1) forfeited 2 games, first in game 1" in done.stdout
    assert "bot (2) forfeited 1 game, first in game 2" in done.stdout


@pytest.mark.exhaustive
def test_each_remark_stands_beside_its_own_move(tmp_path):
    players = [remarking(f"print({n}, number, board, 'so', file=sys.stderr)") for n in "12"]
    done = run("arena", *players, "--games", 2, "--save", tmp_path / "new" / "folder")
    first, second = map(load, sorted((tmp_path / "new" / "folder").iterdir()))
    for record, order, start in ((first, "12", 0), (second, "21", 18)):
        notes = [notes_on(node).split()[:2] for node in record.game.line[1:]]
        assert notes == [[who, str(start + number)] for number in range(18) for who in order]
        assert not record.notices
    path = tmp_path / "new" / "folder" / "game-0001.txt"
    assert f"\n0 0 X # 1 0 {'/'.join(['......'] * 6)} | so\n" in path.read_text()
    assert f"Game 1 of 2 ({path})" in done.stderr
    done = run("review", path, "--commands", "--time", 0.01, stdin="back\n")
    assert "\nNote: 1 17 XOXOXO/" in done.stdout
    assert not done.stderr


def test_a_forfeit_keeps_what_was_said_on_that_move_too(tmp_path):
    player = remarking("print('try', number, file=sys.stderr); x *= number < 1")
    run("arena", player, remarking("pass"), "--games", 1, "--save", tmp_path)
    name = (record := load(tmp_path / "game-0001.txt")).players[0].program
    assert list(map(notes_on, record.game.line[1:])) == [
        "try 0",
        f'Forfeit: {name} answered "0 0 X", but 0 0 already holds X. It had said: try 1',
    ]


@pytest.mark.exhaustive
def test_a_flood_of_remarks_is_bounded(monkeypatch):
    monkeypatch.setattr(arena, "MAX_REMARKS_IN_A_GAME", 1000)
    flood = remarking("print('start' + 'x' * 999_999 + 'end', file=sys.stderr)")
    with closing(Program(flood[4:])) as first, closing(Program(remarking("pass")[4:])) as second:
        record, _ = arena.Arena(Game().rules, [first, second], 9999, 1).play(0)
    notes = list(filter(None, map(notes_on, record.game.line)))
    assert notes == [f"start{'x' * 195} ... {'x' * 197}end"] * 3


class Talker(Program):
    """It remarks on its first move, if it is to make any, and gives the same as a cause."""

    def __init__(self, text, moves):
        super().__init__("talker")
        self._text, self._moves = text, moves

    def choose(self, turn, stop):
        if turn.node.ply >= self._moves:
            raise arena.Refusal("gave up")
        return "0 0 X"

    def remarks(self):
        return self._text


PIECES = ["\n", "\r", "\x85", "\x1b[2J", "\0", "#", " ", "[", "]", "1 1 O", "p2 resigns", "é", "q"]
PIECES += ["rule: exactly-five", "format: 3", "X../.../...", "game: morris", "p1: run:rm"]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.integers(0, 1))
def test_remarks_are_only_text(text, moves):
    played, _ = arena.Arena(Game().rules, [Talker(text, moves), parse_player("easy")], 1, 1).play(0)
    record = read_game(data := dump(played))
    assert (record.game.moves, record.game.resigned) == (played.game.moves, 0)
    assert record.game.rules.spec == Game().rules.spec
    assert not record.notices
    assert data.decode().replace("\n", "").isprintable()
    assert dump(record) == data


def test_a_second_run_goes_on_in_the_order_of_play(tmp_path):
    (folder := tmp_path / "games").mkdir()
    (folder / "game-0008.txt").write_text("mine")
    run("arena", "easy", "easy", "--game", "tictactoe", "--games", 3, "--save", folder)
    assert sorted(path.name[5:9] for path in folder.iterdir()) == ["0008", "0009", "0010", "0011"]
    assert (folder / "game-0008.txt").read_text() == "mine"


def test_two_arenas_can_share_a_folder(tmp_path):
    folders = [arena.Folder(str(tmp_path), 10_000) for _ in range(2)]
    paths = [folder.add(read_game("1 1 X")) for folder in folders]
    assert paths == [str(tmp_path / f"game-0000{number}.txt") for number in (1, 2)]


@pytest.mark.parametrize("name", ["file", "file/below", ""])
def test_a_folder_that_cannot_be_used_is_refused_before_play(name, tmp_path):
    (tmp_path / "file").touch()
    done = run("arena", "easy", "easy", "--save", name, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "cannot save in" in done.stderr


def test_ctrl_c_prints_the_totals_so_far():
    players = remarking("number > 20 and input()"), remarking("pass")
    with subprocess.Popen(
        [*PROGRAM, "arena", *players, *NO_HURRY],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=environment(),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().endswith(b"\n0\t0\t1\n")
        status = process.wait()
        assert status == 130
