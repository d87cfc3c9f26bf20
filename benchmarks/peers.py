"""Other programs' work, for interfaces.py: `PEER MOVES AMOUNT` writes its seconds to `out/seconds`."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def fairy_stockfish(commands: str, until: str) -> tuple[str, float]:
    """What the peer prints up to a line that starts with `until`, and the seconds it takes."""
    path = shutil.which("fairy-stockfish", path=os.environ["PATH"] + ":/usr/games")
    if path is None:
        raise SystemExit("fairy-stockfish is not installed")
    with subprocess.Popen(path, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def ask(text: str, reply: str) -> str:
            assert peer.stdin and peer.stdout
            print(text, file=peer.stdin, flush=True)
            heard = ""
            for line in peer.stdout:
                heard += line
                if line.startswith(reply):
                    return heard
            raise RuntimeError(f"fairy-stockfish ended before {reply}")

        ask("uci\nsetoption name UCI_Variant value xiangqi\nisready", "readyok")
        start = time.perf_counter()
        return ask(commands, until), time.perf_counter() - start


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def open_spiel(name: str, actions: list[int], playouts: int) -> float:
    import pyspiel

    game = pyspiel.load_game(name)
    state, rollouts = game.new_initial_state(), pyspiel.RandomRolloutEvaluator(1, 1)
    for action in actions:
        state.apply_action(action)
    if name == "leduc_poker":
        final = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        bot = pyspiel.ISMCTSBot(1, rollouts, 2**0.5, playouts, -1, final)
    else:
        bot = pyspiel.MCTSBot(game, rollouts, 2**0.5, playouts, 1000, True, 1, False)
    return timed(lambda: bot.step(state))


def seconds(peer: str, moves: str, amount: int) -> float:
    from_zero = [int(it) - 1 for it in moves if it.isdigit()]
    # Fairy-Stockfish counts ranks from 1.
    position = "position startpos moves " + re.sub(r"\d", lambda it: str(int(it[0]) + 1), moves)
    match peer:
        case "fairy-search":
            return fairy_stockfish(f"{position}\ngo nodes {amount}", "bestmove")[1]
        case "fairy-perft":
            return fairy_stockfish(f"{position}\ngo perft {amount}", "Nodes searched")[1]
        case "mcts-connect4":
            return open_spiel("connect_four", from_zero, amount)
        case "mcts-hex":
            return open_spiel("hex(board_size=9)", [], amount)
        case "ismcts":
            return open_spiel("leduc_poker", [4, 1], amount)
        case "bitbully":
            import bitbully

            solver = bitbully.BitBully(opening_book=None)
            return timed(lambda: solver.mtdf(bitbully.Board(from_zero)))
    raise SystemExit(f"there is no peer {peer}")


if __name__ == "__main__":
    Path("out/seconds").write_text(str(seconds(sys.argv[1], sys.argv[2], int(sys.argv[3]))))
