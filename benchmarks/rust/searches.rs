//! One call of the library, for `benchmarks/interfaces.py` to time: `GAME MOVES ALGORITHM AMOUNT`.
//!
//! The amount is in playouts for Monte Carlo searches, in plies for `perft`, and else in nodes.

#[path = "games/hex.rs"]
mod hex;

use std::error::Error;
use std::hint::black_box;

use plywise::eval::Zero;
use plywise::game::perft;
use plywise::search::{Algorithm, Dealing, Solver};
use plywise::{Evaluator, Game, Limits, Searcher};
use plywise_games::connect4::{Connect4, Threats};
use plywise_games::einstein::{EinStein, Race};
use plywise_games::poker::Poker;
use plywise_games::twenty48::{Learned, Twenty48};
use plywise_games::xiangqi::Xiangqi;
use plywise_games::{Notation, Rules};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let args = Vec::from_iter(std::env::args().skip(1));
    let [game, moves, name, amount] = &args[..] else {
        return Err("give GAME MOVES ALGORITHM AMOUNT".into());
    };
    let amount = amount.parse()?;
    match (game.as_str(), name.as_str()) {
        ("xiangqi", "perft") => _ = black_box(perft(&after::<Xiangqi>(moves)?, amount as u8)),
        ("connect4", "solve") => {
            let mut solver = Solver::new();
            solver.solve(&after::<Connect4>(moves)?, &Limits::new())?;
        }
        ("xiangqi", _) => {
            search(Searcher::new(Xiangqi::network()), after::<Xiangqi>(moves)?, name, amount)?;
        }
        ("connect4", "mcts") => {
            search(Searcher::new(Zero), after::<Connect4>(moves)?, name, amount)?
        }
        ("connect4", _) => search(Searcher::new(Threats), after::<Connect4>(moves)?, name, amount)?,
        ("einstein", _) => search(Searcher::new(Race), after::<EinStein>(moves)?, name, amount)?,
        ("2048", _) => {
            search(Searcher::new(Learned::new()), after::<Twenty48>(moves)?, name, amount)?;
        }
        ("poker", _) => search(Searcher::new(Zero).hidden(), after::<Poker>(moves)?, name, amount)?,
        ("hex", _) => search(Searcher::new(Zero), hex::Hex::new(), name, amount)?,
        _ => return Err(format!("there is no game {game}").into()),
    }
    Ok(())
}

fn after<G: Notation>(moves: &str) -> Outcome<G> {
    let mut game = G::set_up(&Rules::new(), None)?;
    for mv in moves.split_whitespace() {
        game.play(&game.parse_move(mv)?);
    }
    Ok(game)
}

fn search<G, E, D>(searcher: Searcher<E, D>, game: G, name: &str, amount: u64) -> Outcome<()>
where
    G: Game<Move: Send> + Send,
    E: Evaluator<G> + Clone + Send,
    D: Dealing<G>,
{
    let limits = Limits::new();
    let limits =
        if name.ends_with("mcts") { limits.playouts(amount) } else { limits.nodes(amount) };
    searcher.algorithm(name.parse::<Algorithm>()?).search(&game, &limits)?;
    Ok(())
}
