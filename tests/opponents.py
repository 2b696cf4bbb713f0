"""Players that share no code with the engine, to measure the levels against."""

from occurses.rules import Move
from occurses.rules.grid import read

WORTH = (2, 3, 9, 27, 200, 9999)  # of a line with none to five marks, all of one kind
CAUTIOUS_WORTH = (1, 6, 14, 24, 200, 9999)  # it spreads its marks, and is slow to make threes


def _worth(text, scale):
    return 0 if "X" in text and "O" in text else scale[len(text) - text.count(".")]


def greedy(noise, scale=WORTH):
    """For Order and Chaos: the move that changes the lines' worth most, give or take the noise."""

    def choose(game, random):
        cells, sign = game.position.cells, (1, -1)[game.position.side]
        change = dict.fromkeys(game.rules.moves(game.position), 0)
        for line in game.rules.grid.lines:
            text = read(cells, line)
            for at, square in enumerate(line):
                for mark in "XO" if text[at] == "." else "":
                    after = text[:at] + mark + text[at + 1 :]
                    change[Move(square, mark)] += _worth(after, scale) - _worth(text, scale)
        return max(change, key=lambda move: sign * change[move] + random.gauss(0, noise))

    return choose


def at_random(game, random):
    return random.choice(game.rules.moves(game.position))


def beginner(game, random):
    """Takes a win in one, and otherwise plays greedily half the time and anywhere the rest."""
    move = greedy(4)(game, random)
    wins = game.rules.runs(game.rules.play(game.position, move).cells)
    return move if wins or random.random() < 0.5 else at_random(game, random)


OPPONENTS = {
    "greedy": greedy(4),
    "sharp": greedy(1),
    "cautious": greedy(2, CAUTIOUS_WORTH),
    "beginner": beginner,
}
