//! The games, against reference values.

#[cfg(feature = "connect4")]
mod connect4;
#[cfg(feature = "draughts")]
mod draughts;
#[cfg(feature = "einstein")]
mod einstein;
#[cfg(all(feature = "liars-dice", feature = "poker"))]
mod hidden;
#[cfg(feature = "default")]
mod layouts;
#[cfg(feature = "records")]
mod records;
#[cfg(feature = "tictactoe")]
mod tictactoe;
#[cfg(feature = "twenty48")]
mod twenty48;
#[cfg(feature = "xiangqi")]
mod xiangqi_endings;
#[cfg(feature = "xiangqi")]
mod xiangqi_notation;
#[cfg(feature = "xiangqi")]
mod xiangqi_rules;
#[cfg(feature = "xiangqi")]
mod xiangqi_search;
#[cfg(feature = "xiangqi")]
mod xiangqi_styles;

use plywise::game::legal_moves;
use plywise::search::{Options, Textbook};
use plywise::{Engine, Evaluator, Limits};
use plywise_games::{Notation, Rules};

/// The rows of a table below its header.
fn rows<const N: usize>(table: &str) -> Vec<[&str; N]> {
    let rows: Vec<_> = table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect::<Vec<_>>().try_into().unwrap())
        .collect();
    assert!(!rows.is_empty());
    rows
}

/// The unfinished positions of seeded random games.
fn random_positions<G: Notation>(start: &G, games: u64) -> Vec<G> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let (mut game, mut rng) = (start.clone(), fastrand::Rng::with_seed(seed));
        while let Some(mv) = rng.choice(legal_moves(&game)) {
            positions.push(game.clone());
            game.play(&mv);
        }
    }
    positions
}

fn assert_text_round_trips<G: Notation>(start: &G, rules: &Rules) {
    for game in random_positions(start, 10) {
        let read = G::set_up(rules, Some(&game.position_text())).unwrap();
        assert_eq!((read.key(), read.position_text()), (game.key(), game.position_text()));
        for mv in legal_moves(&game) {
            assert_eq!(game.parse_move(&game.move_text(&mv).to_uppercase()), Ok(mv));
        }
    }
}

/// The game's hooks must not change what exact mode finds.
fn assert_exact_mode_is_minimax<G, E>(positions: &[G], evaluator: E, deepest: u32)
where
    G: Notation<Move: Send> + Send,
    E: Evaluator<G> + Clone + Send,
{
    let mut engine = Engine::with_options(evaluator.clone(), Options::new().exact(true)).unwrap();
    for (game, depth) in positions.iter().zip((1..=deepest).cycle()) {
        let limits = Limits::new().depth(depth);
        let expected = Textbook::minimax().search(game, evaluator.clone(), &limits).unwrap().value;
        assert_eq!(
            engine.search(game, &limits).unwrap().value,
            expected,
            "{} at depth {depth}",
            game.position_text()
        );
    }
}
