//! Learns a game or plays a match, for `benchmarks/from_rules.py`, and prints the result as JSON.
//!
//! `GAME learn FILE SECONDS JOBS`, or `GAME match JOURNAL GAMES JOBS FIRST MILLISECONDS SECOND MILLISECONDS`.
//! A player is `auto` (the rules alone), `uct` (the plain `Mcts`), `hand` (the game's hand-written
//! evaluator), `gtp:COMMAND` for Othello, or a file that was learned.

#[path = "games/breakthrough.rs"]
mod breakthrough;
#[path = "games/clobber.rs"]
mod clobber;
#[path = "games/dots.rs"]
mod dots;
#[path = "games/hex.rs"]
mod hex;
#[path = "../../crates/plywise/examples/kalah/rules.rs"]
mod kalah;
#[path = "games/othello.rs"]
mod othello;
mod rhino;

use std::error::Error;
use std::hash::Hash;
use std::time::Duration;

use plywise::eval::{SelfTaught, Senses, Zero};
use plywise::search::{Mcts, Options};
use plywise::{Evaluator, Game, Limits, Searcher};
use plywise_games::einstein::{EinStein, Race};
use plywise_lab::learn::Learning;
use plywise_lab::matches::{Match, Side};

const RANDOM_PLIES: u32 = 4;

type Outcome<T> = Result<T, Box<dyn Error>>;
/// Makes the players that are a game's own.
type Special<'a, G> = &'a dyn Fn(&str, Limits) -> Option<Side<'static, G>>;

fn main() -> Outcome<()> {
    let args = Vec::from_iter(std::env::args().skip(1));
    let args = Vec::from_iter(args.iter().map(String::as_str));
    let rhino = |name: &str, limits| {
        let Some(command) = name.strip_prefix("gtp:").map(String::from) else { return auto(name, limits) };
        Some(Side::new(name, limits, move || rhino::Rhino::start(&command)))
    };
    match *args.first().ok_or("name a game")? {
        "othello" => run(&args, othello::Othello::new(), &rhino),
        "breakthrough" => run(&args, breakthrough::Breakthrough::new(), &auto),
        "hex" => run(&args, hex::Hex::new(), &auto),
        "clobber" => run(&args, clobber::Clobber::new(), &auto),
        "dots" => run(&args, dots::Dots::default(), &auto),
        "kalah" => run(&args, kalah::Kalah::START, &hand(kalah::lead)),
        "einstein" => run(&args, EinStein::new(), &hand(Race)),
        other => Err(format!("there is no game {other}").into()),
    }
}

fn searching<G, E>(name: &str, limits: Limits, evaluator: E) -> Side<'static, G>
where
    G: Game<Move: Send> + Send,
    E: Evaluator<G> + Clone + Send + Sync + 'static,
{
    let options = Options::new().remember(true);
    Side::new(name, limits, move || Ok(Searcher::new(evaluator.clone()).options(options.clone())))
}

fn auto<G: Game<Move: Send> + Send>(name: &str, limits: Limits) -> Option<Side<'static, G>> {
    (name == "auto").then(|| searching(name, limits, Zero))
}

fn hand<G, E>(evaluator: E) -> impl Fn(&str, Limits) -> Option<Side<'static, G>>
where
    G: Game<Move: Send> + Send,
    E: Evaluator<G> + Clone + Send + Sync + 'static,
{
    move |name, limits| (name == "hand").then(|| searching(name, limits, evaluator.clone()))
}

fn run<G>(args: &[&str], start: G, special: Special<'_, G>) -> Outcome<()>
where
    G: Game<Move: Send + Sync> + Hash + Send + Sync + 'static,
{
    let senses = Senses::hashed();
    let side = |name: &str, milliseconds: &str| -> Outcome<Side<'static, G>> {
        let limits = Limits::new().time(Duration::from_secs_f64(milliseconds.parse::<f64>()? / 1e3));
        if name == "uct" {
            let uct = |game: &G, limits: &Limits| Mcts::new().search(game, limits);
            return Ok(Side::new(name, limits, move || Ok(uct)));
        } else if let Some(side) = special(name, limits.clone()) {
            return Ok(side);
        }
        Ok(searching(name, limits, SelfTaught::from_bytes(&std::fs::read(name)?, &start, senses)?))
    };
    match *args {
        [game, "learn", file, seconds, jobs] => {
            let plan = Learning::new(Duration::from_secs(seconds.parse()?)).jobs(jobs.parse()?);
            let done = plan.run(game, &start, senses, file, |_| {})?.1;
            let (last, algorithm) = (done.latest(), done.algorithm.name());
            println!(r#"{{"games": {}, "elo": {:.0}, "algorithm": "{algorithm}"}}"#, last.games, last.elo);
        }
        [game, "match", journal, games, jobs, first, first_time, second, second_time] => {
            let games = Match::new(&start).pairs(games.parse::<u64>()? / 2).jobs(jobs.parse()?);
            let games = games.random_plies(RANDOM_PLIES).journal(journal, game);
            let standing = games.play([side(first, first_time)?, side(second, second_time)?], |_, _| {})?;
            let (score, forfeits) = (standing.score, standing.forfeits);
            let results = [score.wins, score.draws, score.losses];
            println!(r#"{{"score": {:.3}, "results": {results:?}, "forfeits": {forfeits:?}}}"#, score.share());
        }
        _ => return Err("the first lines of main.rs say how to call this".into()),
    }
    Ok(())
}
