"""The Python package: built-in games beside the program, a game in Python beside easyAI, and
OpenSpiel's games beside its own search."""

import statistics
import time
from collections.abc import Iterator

from program import Row, answer

WIDTH, HEIGHT = 7, 6
# A column is HEIGHT + 1 bits, so that no line of four wraps round.
COLUMNS = [((1 << HEIGHT) - 1) << (HEIGHT + 1) * column for column in range(WIDTH)]
CENTRE_FIRST = 3, 2, 4, 1, 5, 0, 6
RINGS = COLUMNS[3], sum(COLUMNS[2:5]), sum(COLUMNS[1:6])
WIN = 1_000_000
OPEN_SPIEL = [
    "amazons",
    "breakthrough",
    "checkers",
    "clobber",
    "connect_four",
    "go(board_size=9)",
    "hex",
    "mancala",
    "othello",
    "pentago",
]


class Rules:
    """Connect Four, as both searches use it."""

    def __init__(self, columns: str) -> None:
        self.discs, self.heights, self.count = [0, 0], [0] * WIDTH, 0
        for column in columns:
            self.play(int(column) - 1)

    def moves(self) -> list[int]:
        return [column for column in CENTRE_FIRST if self.heights[column] < HEIGHT]

    def play(self, column: int) -> None:
        self.discs[self.count % 2] ^= 1 << (HEIGHT + 1) * column + self.heights[column]
        self.heights[column] += 1
        self.count += 1

    def undo(self, column: int) -> None:
        self.count -= 1
        self.heights[column] -= 1
        self.discs[self.count % 2] ^= 1 << (HEIGHT + 1) * column + self.heights[column]

    def key(self) -> tuple[int, int]:
        return self.discs[0], self.discs[1]

    def is_lost(self) -> bool:
        discs = self.discs[1 - self.count % 2]
        for step in 1, HEIGHT, HEIGHT + 1, HEIGHT + 2:
            pairs = discs & discs >> step
            if pairs & pairs >> 2 * step:
                return True
        return False

    def evaluate(self, player: int) -> int:
        """Discs near the centre, and neighbours in a line."""
        own, other, points = self.discs[player], self.discs[1 - player], 0
        for ring in RINGS:
            points += (own & ring).bit_count() - (other & ring).bit_count()
        for step in 1, HEIGHT, HEIGHT + 1, HEIGHT + 2:
            points += (own & own >> step).bit_count() - (other & other >> step).bit_count()
        return points


class ForEasyAI(Rules):
    possible_moves, make_move, unmake_move, ttentry = Rules.moves, Rules.play, Rules.undo, Rules.key

    def switch_player(self) -> None:
        """The count of discs already says whose turn it is."""

    def is_over(self) -> bool:
        return self.is_lost() or self.count == WIDTH * HEIGHT

    def scoring(self) -> int:
        return -WIN if self.is_lost() else self.evaluate(self.count % 2)


def python() -> Iterator[Row]:
    # Imported here, since the other groups need neither.
    import easyAI
    import plywise

    class ForPlywise(Rules):
        def turn(self) -> plywise.Turn:
            if self.is_lost():
                return plywise.Win(1 - self.count % 2)
            return self.count % 2 if self.count < WIDTH * HEIGHT else plywise.DRAW

    def speeds() -> tuple[float, float]:
        began = time.perf_counter()
        ours = plywise.search("xiangqi", nodes=1_000_000).nodes / (time.perf_counter() - began)
        theirs = answer("best", "xiangqi", "--nodes", "1M")
        return ours, theirs["nodes"] / theirs["seconds"]

    ours, theirs = map(statistics.median, zip(*(speeds() for _ in range(15)), strict=True))
    figures = f"{ours / 1e6:.2f}M", f"{theirs / 1e6:.2f}M", f"{ours / theirs:.0%}"
    yield "Xiangqi nodes/s from Python and from the command line, median of 15", *figures

    def seconds() -> tuple[float, float]:
        ours = theirs = 0.0
        for columns in "", "44", "4453", "435261", "12344321", "4444123567":
            began = time.perf_counter()
            found = plywise.search(ForPlywise(columns), depth=8)
            ours += (between := time.perf_counter()) - began
            peer = easyAI.Negamax(8, tt=easyAI.TranspositionTable())
            peer(ForEasyAI(columns))
            theirs += time.perf_counter() - between
            assert abs(peer.alpha) >= WIN if found.win_in else peer.alpha == found.value
        return ours, theirs

    # A round is so short that one pause of the interpreter can double it.
    ours, theirs = map(statistics.median, zip(*(seconds() for _ in range(7)), strict=True))
    figures = f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}x"
    yield "Connect Four in Python to depth 8, six positions, median of seven", *figures


def open_spiel() -> Iterator[Row]:
    import plywise
    import pyspiel
    from plywise.openspiel import State

    for name in OPEN_SPIEL:
        game, speeds = pyspiel.load_game(name), []
        for seed in range(3):
            began = time.perf_counter()
            count = plywise.search(State(game), algorithm="mcts", time=0.3, seed=seed).playouts
            between = time.perf_counter()
            rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
            bot = pyspiel.MCTSBot(game, rollouts, 2**0.5, count, 1000, True, seed, False)
            bot.mcts_search(game.new_initial_state())
            speeds.append((count / (between - began), count / (time.perf_counter() - between)))
        ours, theirs = map(statistics.median, zip(*speeds, strict=True))
        figures = f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}x"
        yield f"playouts/s in OpenSpiel's {name}, beside its MCTSBot", *figures
