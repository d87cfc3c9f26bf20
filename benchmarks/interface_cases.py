"""The rows of interfaces.py. Their positions were used for no tuning."""

import json
from dataclasses import dataclass
from pathlib import Path

from program import answer

# Moves from each game's start.
OPENED = {
    "xiangqi": "g3g4 h7c7 b0c2 h9g7 h0g2 i9h9 i0h0 c6c5",
    "connect4": "2 6 5 3 3",
    "einstein": "4",
    "2048": "2@b2 4@c4",
    "poker": "Ks Jh",
}


@dataclass
class Case:
    """Each interface's text has `SIZE` for the size, and writes under `out`."""

    name: str
    sizes: tuple[object, ...]
    program: str = ""
    """Its arguments, and after a line break what is typed."""
    python: str = ""
    page: str = ""
    rust: str = ""
    """The arguments of rust/searches.rs."""
    peer: str = ""
    """The arguments of peers.py."""


def search(game: str, algorithm: str, usual: int, peer: str = "") -> Case:
    unit = "playouts" if algorithm.endswith("mcts") else "nodes"
    moves = OPENED[game]
    flags = " --rollouts 1" * (algorithm == "mcts")
    position = f"Position({game!r}, moves={moves!r})"
    keywords = f"algorithm={algorithm!r}, {unit}=SIZE" + ", rollouts=1" * (algorithm == "mcts")
    return Case(
        f"`{algorithm}` in {game}, SIZE {unit}",
        (usual, 10 * usual),
        f"best {game} --moves '{moves}' --algorithm {algorithm} --{unit} SIZE{flags}",
        f"search({position}, {keywords})",
        page("search", game, nodes="SIZE", time_ms=30_000) if algorithm == "auto" else "",
        f"{game} '{moves}' {algorithm} SIZE",
        peer and f"{peer} '{moves}' SIZE",
    )


def page(route: str, game: str, **fields: object) -> str:
    body = json.dumps({"game": game, "moves": OPENED.get(game, "").split(), **fields})
    return f"{route} " + body.replace('"SIZE"', "SIZE")


TEXTBOOK = "minimax", "alphabeta", "negamax", "paranoid", "maxn"
XIANGQI = f"xiangqi --moves '{OPENED['xiangqi']}'"
CASES = [
    search("xiangqi", "auto", 200_000, "fairy-search"),
    search("connect4", "pvs", 500_000),
    *(search("connect4", it, 500_000) for it in TEXTBOOK),
    *(search("einstein", it, 500_000) for it in ("auto", "expectimax", "star1", "star2")),
    search("2048", "auto", 500_000),
    search("connect4", "mcts", 20_000, "mcts-connect4"),
    search("poker", "ismcts", 20_000, "ismcts"),
    Case(
        "`mcts` in Hex as an outside game, SIZE playouts",
        (5000, 50_000),
        rust="hex '' mcts SIZE",
        peer="mcts-hex '' SIZE",
    ),
    *(
        Case(
            f"the first move of {game}",
            (1,),
            f"best {game} --moves '{OPENED[game]}' --depth 1",
            f"search(Position({game!r}, moves={OPENED[game]!r}), depth=1)",
            page("search", game, depth=1),
        )
        for game in ("xiangqi", "2048")
    ),
    Case(
        "`perft` of Xiangqi to depth SIZE",
        (4, 5),
        f"perft {XIANGQI} --depth SIZE",
        rust=f"xiangqi '{OPENED['xiangqi']}' perft SIZE",
        peer=f"fairy-perft '{OPENED['xiangqi']}' SIZE",
    ),
    Case(
        "`moves` of SIZE positions",
        (1000, 10_000),
        "moves xiangqi --positions SIZE.fen",
        "[Position('xiangqi', it).moves() for it in open('SIZE.fen')]",
    ),
    Case(
        "`solve` Connect Four after SIZE",
        ("265335", "26533"),
        "solve connect4 --position SIZE",
        "solve(Position('connect4', 'SIZE'))",
        peer="bitbully SIZE 0",
    ),
    Case("`paths` of tic-tac-toe on SIZE", ("3x3", "4x3"), "paths tictactoe --rule size=SIZE"),
    Case(
        "`equilibrium` of SIZE",
        ("poker", "liars-dice"),
        "equilibrium SIZE --exploitability 0.001 --output out/strategy.json",
        "equilibrium('SIZE', exploitability=0.001)",
    ),
    Case(
        "`explain` a tree of 10^SIZE leaves",
        (4, 5),
        "explain SIZE.tree --algorithm minimax",
        "explain(open('SIZE.tree').read(), algorithm='minimax')",
        "explain SIZE.json",
    ),
    Case("`play` a hint of SIZE nodes", ("100k", "1M"), "play russian --nodes SIZE\nhint\nquit"),
    Case(
        "`engine` for SIZE nodes",
        (100_000, 1_000_000),
        "engine xiangqi\nuci\nposition startpos moves g3g4\ngo nodes SIZE",
    ),
    Case(
        "`autoplay` SIZE games of 2048",
        (5, 50),
        "autoplay 2048 --depth 1 --games SIZE",
        "autoplay('2048', Searcher(depth=1), games=SIZE)",
    ),
    Case(
        "`match` of SIZE games of draughts",
        (20, 200),
        "match russian --nodes 1000 --games SIZE",
        "match('russian', Searcher(nodes=1000), Searcher(nodes=1000), games=SIZE)",
    ),
    Case(
        "`tune` over SIZE games",
        (100, 1000),
        "tune russian --nodes 200 --games SIZE --output out/tuning",
    ),
    Case(
        "`selfplay` of SIZE games",
        (200, 2000),
        "selfplay russian --nodes 200 --games SIZE --output out/games",
        "selfplay('russian', 'out/games', Searcher(nodes=200), games=SIZE)",
    ),
    Case(
        "`train` on SIZE games",
        (1000, 10_000),
        "train russian --data SIZE.games --output out/net.safetensors",
    ),
    Case(
        "`learn` for SIZE s",
        (5,),
        "learn connect4 --time SIZEs --output out/net.safetensors",
        "learn('connect4', 'out/net.safetensors', time=SIZE)",
    ),
    Case(
        "`convert` SIZE games",
        (1000, 10_000),
        "convert SIZE.pgn --output out/games.pgn",
        "[it.write() for it in read_records('SIZE.pgn')]",
        "read?most=50000&opening=40 SIZE.pgn",
    ),
    Case(
        "`book` from SIZE games",
        (1000, 10_000),
        "book xiangqi --from SIZE.pgn --output out/book",
    ),
    Case(
        "`analyse` 100 plies at SIZE ms",
        (2, 20),
        "analyse 1000.pgn --number 1 --time SIZEms --jobs 1 --output out/report.html",
        page="analyse SIZE.analyse",
    ),
    Case(
        "`tablebase` of SIZE pieces",
        (3, 4),
        "tablebase checkers --pieces SIZE --output out/tables",
    ),
    Case("`SIZE`", ("games", "completions bash", "utility --lottery 0.5:0,0.5:9"), "SIZE"),
]


def prepare() -> None:
    """Makes the cases' files, in the current folder."""
    brief = "--depth", "2", "--max-plies", "100", "--notation", "chinese"
    answer("match", "xiangqi", "--games", "100", *brief, "--output", "few.pgn")
    games = Path("few.pgn").read_text()
    for count in 1000, 10_000:
        Path(f"{count}.pgn").write_text(games * (count // 100))
        fen = answer("moves", "xiangqi", "--moves", OPENED["xiangqi"])["position"]
        Path(f"{count}.fen").write_text(f"{fen}\n" * count)
        few = "--depth", "1", "--games", str(count)
        answer("selfplay", "russian", *few, "--output", f"{count}.games")
    for time in 2, 20:
        Path(f"{time}.analyse").write_text(json.dumps({"record": games, "time_ms": time}))
    for depth in 4, 5:
        shape = "--branching", "10", "--depth", str(depth)
        tree = answer("explain", "--random", "--seed", "1", "--question", *shape)["tree"]
        Path(f"{depth}.tree").write_text(tree)
        Path(f"{depth}.json").write_text(json.dumps({"tree": tree, "algorithm": "minimax"}))
