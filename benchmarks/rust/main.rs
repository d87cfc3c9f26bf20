//! Learns a game or plays a match, for `benchmarks/from_rules.py`, and prints the result as JSON.
//!
//! `GAME learn FILE SECONDS JOBS`, or `GAME match JOURNAL GAMES JOBS FIRST MILLISECONDS SECOND MILLISECONDS`,
//! or where all play together, `GAME score GAMES JOBS PLAYER MILLISECONDS`. A player is `auto` (the rules
//! alone), `uct` (the plain `Mcts`), `dealt` (random playouts in each deal),
//! `hand` (the game's hand-written evaluator), `gtp:COMMAND` for Othello,
//! `peer:COMMAND` for backgammon and Hearts, or a file that was learned.

#[path = "games/backgammon.rs"]
mod backgammon;
#[path = "games/breakthrough.rs"]
mod breakthrough;
#[path = "games/clobber.rs"]
mod clobber;
#[path = "games/dots.rs"]
mod dots;
#[path = "../../examples/hearts/src/hearts.rs"]
mod hearts;
#[path = "games/hex.rs"]
mod hex;
#[path = "../../crates/plywise/examples/kalah/rules.rs"]
mod kalah;
#[path = "games/no_thanks.rs"]
mod no_thanks;
#[path = "../../examples/othello/src/othello.rs"]
mod othello;
mod peers;
#[path = "games/piles.rs"]
mod piles;
mod rhino;
#[path = "games/splendor.rs"]
mod splendor;
#[path = "games/tiles.rs"]
mod tiles;

use std::error::Error;
use std::hash::Hash;
use std::time::Duration;

use plywise::eval::{SelfTaught, Senses, Zero};
use plywise::game::{Hidden, Lots, random_move};
use plywise::search::{Algorithm, Mcts, Options};
use plywise::{Evaluator, Game, Limits, Searcher, Turn};
use plywise_games::einstein::{EinStein, Race};
use plywise_lab::learn::Learning;
use plywise_lab::matches::{Contestant, Match, Side};
use splendor::Splendor;

/// Only where there is no chance to vary the games.
const RANDOM_PLIES: u32 = 4;

type Outcome<T> = Result<T, Box<dyn Error>>;
/// Makes the players that are a game's own.
type Special<'a, G> = &'a dyn Fn(&str, Limits, Senses<G>) -> Option<Side<'static, G>>;

fn main() -> Outcome<()> {
    let args = Vec::from_iter(std::env::args().skip(1));
    let args = Vec::from_iter(args.iter().map(String::as_str));
    let rhino = |name: &str, limits, _| {
        let command = name.strip_prefix("gtp:")?.to_string();
        Some(Side::new(name, limits, move || rhino::Rhino::start(&command)))
    };
    match *args.first().ok_or("name a game")? {
        "othello" => open(&args, othello::Othello::new(), &rhino),
        "breakthrough" => open(&args, breakthrough::Breakthrough::new(), &none),
        "hex" => open(&args, hex::Hex::new(), &none),
        "clobber" => open(&args, clobber::Clobber::new(), &none),
        "dots" => open(&args, dots::Dots::default(), &none),
        "kalah" => open(&args, kalah::Kalah::START, &hand(kalah::lead, Algorithm::Auto)),
        "einstein" => open(&args, EinStein::new(), &hand(Race, Algorithm::Auto)),
        "backgammon" => open(&args, backgammon::Backgammon::new(), &peer),
        "no-thanks" => open(&args, no_thanks::NoThanks::new(), &none),
        "tiles" => open(&args, tiles::Tiles::new(), &none),
        "splendor" => open(&args, Splendor::new(4, false), &hand(splendor::judge, Algorithm::Mcts)),
        "splendor-blind" => {
            hidden(&args, Splendor::new(4, true), &hand(splendor::judge, Algorithm::Auto))
        }
        "hearts" => hidden(&args, hearts::Hearts::default(), &peer),
        "piles" => hidden(&args, piles::Piles::new(), &none),
        other => Err(format!("there is no game {other}").into()),
    }
}

trait Played: Game<Move: Send + Sync> + Hash + Send + Sync + 'static {}

impl<G: Game<Move: Send + Sync> + Hash + Send + Sync + 'static> Played for G {}

fn searching<G, E>(
    name: &str,
    limits: Limits,
    senses: Senses<G>,
    evaluator: E,
    algorithm: Algorithm,
) -> Side<'static, G>
where
    G: Played,
    E: Evaluator<G> + Clone + Send + Sync + 'static,
{
    let options = Options::new().remember(true).rollouts((name == "dealt").then_some(1.0));
    Side::new(name, limits, move || {
        let searcher = Searcher::new(evaluator.clone()).dealing(senses.dealer());
        Ok(searcher.algorithm(algorithm).options(options.clone()))
    })
}

fn none<G: Game>(_: &str, _: Limits, _: Senses<G>) -> Option<Side<'static, G>> {
    None
}

fn peer<G: Game>(name: &str, limits: Limits, _: Senses<G>) -> Option<Side<'static, G>>
where
    peers::Peer: Contestant<G>,
{
    let command = name.strip_prefix("peer:")?.to_string();
    Some(Side::new(name, limits, move || peers::Peer::start(&command)))
}

fn hand<G, E>(
    evaluator: E,
    algorithm: Algorithm,
) -> impl Fn(&str, Limits, Senses<G>) -> Option<Side<'static, G>>
where
    G: Played,
    E: Evaluator<G> + Clone + Send + Sync + 'static,
{
    move |name, limits, senses| {
        (name == "hand").then(|| searching(name, limits, senses, evaluator.clone(), algorithm))
    }
}

fn open<G: Played>(args: &[&str], start: G, special: Special<'_, G>) -> Outcome<()> {
    run(args, start, Senses::hashed(), special)
}

fn hidden<G: Played + Hidden>(args: &[&str], start: G, special: Special<'_, G>) -> Outcome<()> {
    run(args, start, Senses::hashed().hidden(), special)
}

/// The first player's total, where one searcher plays for all.
fn score<G: Played>(
    mut game: G,
    player: &mut impl FnMut(&G) -> Option<G::Move>,
    seed: u64,
) -> Option<f64> {
    let (mut rng, mut total) = (Lots::new(seed), 0.0);
    loop {
        let mv = match game.turn() {
            Turn::Over(outcome) => return Some(total + outcome.payoff(0, game.kind().players)),
            Turn::Chance => random_move(&game, rng.fraction())?,
            Turn::Player(_) => player(&game)?,
        };
        total += game.reward(&mv);
        game.play(&mv);
    }
}

fn run<G: Played>(
    args: &[&str],
    start: G,
    senses: Senses<G>,
    special: Special<'_, G>,
) -> Outcome<()> {
    let limits = |milliseconds: &str| -> Outcome<Limits> {
        Ok(Limits::new().time(Duration::from_secs_f64(milliseconds.parse::<f64>()? / 1e3)))
    };
    let learned = |name: &str| -> Outcome<_> {
        Ok(SelfTaught::from_bytes(&std::fs::read(name)?, &start, senses)?)
    };
    let side = |name: &str, milliseconds: &str| -> Outcome<Side<'static, G>> {
        let limits = limits(milliseconds)?;
        Ok(match name {
            _ if let Some(side) = special(name, limits.clone(), senses) => side,
            "uct" => Side::new(name, limits, || {
                Ok(|game: &G, limits: &Limits| Mcts::new().search(game, limits))
            }),
            "dealt" => searching(name, limits, senses, |_: &G, _| 0.0, Algorithm::Auto),
            "auto" => searching(name, limits, senses, Zero, Algorithm::Auto),
            _ => searching(name, limits, senses, learned(name)?, Algorithm::Auto),
        })
    };
    match *args {
        [game, "learn", file, seconds, jobs] => {
            let plan = Learning::new(Duration::from_secs(seconds.parse()?)).jobs(jobs.parse()?);
            let done = plan.run(game, &start, senses, file, |_| {})?.1;
            let (last, algorithm) = (done.latest(), done.algorithm.name());
            println!(
                r#"{{"games": {}, "elo": {:.0}, "algorithm": "{algorithm}"}}"#,
                last.games, last.elo
            );
        }
        [game, "match", journal, games, jobs, first, first_time, second, second_time] => {
            let games = Match::new(&start).pairs(games.parse::<u64>()? / 2).jobs(jobs.parse()?);
            let is_varied = start.kind().chance && game != "einstein";
            let games =
                games.random_plies(if is_varied { 0 } else { RANDOM_PLIES }).journal(journal, game);
            let standing =
                games.play([side(first, first_time)?, side(second, second_time)?], |_, _| {})?;
            let (score, forfeits) = (standing.score, standing.forfeits);
            let (results, (payoff, (least, most))) =
                ([score.wins, score.draws, score.losses], score.payoff().unwrap_or_default());
            let payoff = format!(r#""payoff": [{payoff:.3}, {least:.3}, {most:.3}]"#);
            println!(
                r#"{{"score": {:.3}, "results": {results:?}, {payoff}, "forfeits": {forfeits:?}}}"#,
                score.share()
            );
        }
        [_, "score", games, jobs, name, milliseconds] => {
            let (games, jobs, limits): (u64, u64, _) =
                (games.parse()?, jobs.parse()?, limits(milliseconds)?);
            let evaluator = (name != "auto").then(|| learned(name)).transpose()?;
            let job = |first: u64| {
                let mut blind = Searcher::new(Zero).dealing(senses.dealer());
                let mut taught =
                    evaluator.clone().map(|it| Searcher::new(it).dealing(senses.dealer()));
                let mut player = |game: &G| {
                    let report = taught
                        .as_mut()
                        .map_or_else(|| blind.search(game, &limits), |it| it.search(game, &limits));
                    report.ok()?.best_move().cloned()
                };
                Vec::from_iter(
                    (first..games)
                        .step_by(jobs as usize)
                        .map(|seed| score(start.clone(), &mut player, seed)),
                )
            };
            let scores: Option<Vec<f64>> = std::thread::scope(|scope| {
                let threads =
                    Vec::from_iter((0..jobs).map(|first| scope.spawn(move || job(first))));
                threads.into_iter().flat_map(|it| it.join().unwrap_or(vec![None])).collect()
            });
            let scores = scores.ok_or("a search failed")?;
            let mean = scores.iter().sum::<f64>() / games as f64;
            let error =
                scores.iter().map(|it| (it - mean).powi(2)).sum::<f64>().sqrt() / games as f64;
            println!(r#"{{"mean": {mean:.2}, "error": {error:.2}}}"#);
        }
        _ => return Err("the first lines of main.rs say how to call this".into()),
    }
    Ok(())
}
