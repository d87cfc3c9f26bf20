//! Times Connect Four to depth 14 on the engine's exact mode and on the `minimax` crate, with the
//! same rules and evaluation. Prints one JSON object.

use std::time::Instant;

use minimax::{IterativeOptions, IterativeSearch, Replacement, Strategy, Winner};
use plywise::game::key_of;
use plywise::search::Options;
use plywise::{Engine, Evaluator, Game, Limits, Outcome, Turn, Value};
use plywise_games::Notation;
use plywise_games::connect4::{Column, Connect4, Threats};

const DEPTH: u8 = 14;
const POSITIONS: [&str; 4] = ["", "44", "4453", "3264"];
const RUNS: usize = 5;

struct Peer;

impl minimax::Game for Peer {
    type S = Connect4;
    type M = Column;

    fn generate_moves(game: &Connect4, moves: &mut Vec<Column>) -> Option<Winner> {
        let winner = Peer::get_winner(game);
        if winner.is_none() {
            game.moves(moves);
        }
        winner
    }

    fn apply(game: &mut Connect4, column: Column) -> Option<Connect4> {
        let mut next = *game;
        next.play(&column);
        Some(next)
    }

    fn get_winner(game: &Connect4) -> Option<Winner> {
        match game.turn() {
            Turn::Over(Outcome::Win(_)) => Some(Winner::PlayerJustMoved),
            Turn::Over(_) => Some(Winner::Draw),
            _ => None,
        }
    }

    fn zobrist_hash(game: &Connect4) -> u64 {
        key_of(&game.key().unwrap_or_default())
    }

    fn table_index(column: Column) -> u16 {
        column.index() as u16
    }

    fn max_table_index() -> u16 {
        6
    }
}

impl minimax::Evaluator for Peer {
    type G = Peer;

    fn evaluate(&self, game: &Connect4) -> minimax::Evaluation {
        Threats.evaluate(game, game.side_to_move()) as minimax::Evaluation
    }
}

/// The seconds for all positions, and their values.
type Timing = (f64, Vec<Value>);

/// `prepare` sets a search up outside the timing.
fn time<S>(mut prepare: impl FnMut() -> S, search: impl Fn(&mut S, &Connect4) -> Value) -> Timing {
    let mut timing = (0.0, Vec::new());
    for position in POSITIONS {
        let (game, mut searcher) = (position.parse().expect("a valid position"), prepare());
        let start = Instant::now();
        timing.1.push(search(&mut searcher, &game));
        timing.0 += start.elapsed().as_secs_f64();
    }
    timing
}

fn time_peer(options: IterativeOptions) -> Timing {
    time(
        || IterativeSearch::new(Peer, options),
        |search, game| {
            search.set_max_depth(DEPTH);
            search.choose_move(game);
            Value::Points(search.root_value().into())
        },
    )
}

fn time_ours() -> Timing {
    time(
        || {
            Engine::with_options(Threats, Options::new().exact(true).hash_bytes(2 << 20))
                .expect("memory")
        },
        |engine, game| {
            engine.search(game, &Limits::new().depth(DEPTH.into())).expect("a search").value
        },
    )
}

/// Tries each of the peer's exact settings in turn, twice over, and keeps those that make it faster.
fn tune_peer() -> (IterativeOptions, Vec<&'static str>) {
    type Setting = (&'static str, fn(IterativeOptions) -> IterativeOptions);
    let settings: [Setting; 15] = [
        ("256 KB table", |it| it.with_table_byte_size(1 << 18)),
        ("4 MB table", |it| it.with_table_byte_size(1 << 22)),
        ("16 MB table", |it| it.with_table_byte_size(1 << 24)),
        ("always replace", |it| it.with_replacement_strategy(Replacement::Always)),
        ("prefer depth", |it| it.with_replacement_strategy(Replacement::DepthPreferred)),
        ("no null windows", |it| it.with_null_window_search(false)),
        ("double steps", IterativeOptions::with_double_step_increment),
        ("reorder from depth 2", |it| it.with_min_reorder_moves_depth(2)),
        ("reorder from depth 4", |it| it.with_min_reorder_moves_depth(4)),
        ("reorder from depth 7", |it| it.with_min_reorder_moves_depth(7)),
        ("countermoves", IterativeOptions::with_countermoves),
        ("countermove history", IterativeOptions::with_countermove_history),
        ("aspiration 20", |it| it.with_aspiration_window(20)),
        ("aspiration 60", |it| it.with_aspiration_window(60)),
        ("mtdf", IterativeOptions::with_mtdf),
    ];
    let best_of_two = |options| time_peer(options).0.min(time_peer(options).0);
    let (mut best, mut chosen) = (IterativeOptions::new(), Vec::new());
    let mut fastest = best_of_two(best);
    for (name, apply) in settings.iter().chain(&settings) {
        let seconds = best_of_two(apply(best));
        if seconds < fastest {
            (best, fastest) = (apply(best), seconds);
            chosen.retain(|earlier| earlier != name);
            chosen.push(*name);
        }
    }
    (best, chosen)
}

fn main() {
    let (options, chosen) = tune_peer();
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..RUNS {
        let (our_run, their_run) = (time_ours(), time_peer(options));
        assert_eq!(our_run.1, their_run.1, "the two searches disagree");
        (ours, theirs) = (ours.min(our_run.0), theirs.min(their_run.0));
    }
    println!(r#"{{"ours": {ours}, "peer": {theirs}, "peer_settings": {chosen:?}}}"#);
}
