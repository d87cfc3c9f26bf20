//! Matches, whole or in parts.

use std::path::PathBuf;
use std::time::Duration;

use plywise::search::Signal;
use plywise::{Game, Limits};
use plywise_app::matches::{self, AnyGame, Program};
use plywise_app::records;
use plywise_lab::matches::{
    Answer, Contestant, Decision, GameRecord, Match, Question, Side, Sprt, Standing,
};
use pyo3::prelude::*;

use crate::board::Board;
use crate::custom::{Custom, Estimate, Move, Trouble};
use crate::failure::{Result, refusal};
use crate::options::Options;
use crate::records::Record;
use crate::running::interruptible;
use crate::{Dict, dict};

/// A side's name, and its options.
type Entrant<'py> = (String, Options<'py>);

#[pyfunction]
pub(crate) fn play_match<'py>(
    py: Python<'py>,
    openings: Vec<Bound<'py, PyAny>>,
    sides: [Entrant<'py>; 2],
    options: Options<'py>,
) -> Result<Dict<'py>> {
    let start = openings.first().ok_or_else(|| refusal("there are no openings"))?;
    Trouble::catch(|trouble| {
        let signal = &trouble.signal;
        let Ok(start) = start.cast::<Board>().map(Bound::get) else {
            let games =
                openings.iter().map(|it| Custom::new(it, trouble)).collect::<Result<Vec<_>>>()?;
            let seats = sides.each_ref().map(|side| custom_side(start, &games[0], side, signal));
            let (about, plan) = (games[0].name().into(), Match::new(&games[0]).openings(games));
            // Python runs one thread at a time, so more jobs would only slow each other.
            let played = play(py, plan, about, both(seats)?, &options, 1, signal)?;
            return played.dict(py, |_| None);
        };
        let position = |opening: &Bound<'_, PyAny>| match opening.cast::<Board>().map(Bound::get) {
            Ok(it) if it.game.identity(&it.rules) == start.game.identity(&start.rules) => {
                Ok(it.position.clone())
            }
            _ => Err(refusal("the openings must all be of one game, under the same rules")),
        };
        let plan = matches::of(start.game, openings.iter().map(position).collect::<Result<_>>()?)?;
        let seats = both(sides.each_ref().map(|side| built_in_side(start, side, signal)))?;
        let played = play(
            py,
            plan,
            start.game.identity(&start.rules),
            seats,
            &options,
            options.jobs()?,
            signal,
        )?;
        let names = sides.each_ref().map(|side| side.0.as_str());
        played.dict(py, |game| records::of_match(start.game, game, names).ok().map(Record))
    })
}

fn both<T>([first, second]: [Result<T>; 2]) -> Result<[T; 2]> {
    Ok([first?, second?])
}

fn limits(options: &Options<'_>, signal: &Signal) -> Result<Limits> {
    Ok(options.limits(Limits::new().time(Duration::from_millis(100)))?.signal(signal.clone()))
}

fn built_in_side(
    start: &Board,
    (name, options): &Entrant<'_>,
    signal: &Signal,
) -> Result<Side<'static, AnyGame>> {
    let (limits, mut program) = (limits(options, signal)?, Program::default());
    let Some(command) = options.get("command")? else {
        let settings = options.settings(start.position.kind().players)?;
        return Ok(matches::searcher(name, limits, start.game, &start.position, settings)?);
    };
    (program.command, program.options) = (command, options.get("options")?.unwrap_or_default());
    program.protocol = options.get("protocol")?;
    Ok(matches::program(name, limits, start.game, program)?)
}

fn custom_side(
    state: &Bound<'_, PyAny>,
    start: &Custom,
    (name, options): &Entrant<'_>,
    signal: &Signal,
) -> Result<Side<'static, Custom>> {
    if options.object("command")?.is_some() {
        return Err(refusal(
            "another program can play only a built-in game, against a built-in evaluator",
        ));
    }
    let (estimate, mut settings) =
        (Estimate::of(state, options)?, options.settings(start.kind().players)?);
    // An algorithm that does not suit the game is an error, and not a run of forfeits.
    settings.searcher(estimate.clone()).search(start, &Limits::new().nodes(0))?;
    let identity = settings.identity(&estimate.name(state.py()));
    settings.options.remember = true;
    let side = Side::new(name, limits(options, signal)?, move || {
        Ok(Attached(settings.searcher(estimate.clone())))
    });
    Ok(side.identity(identity))
}

/// Holds the interpreter lock for a whole move. Taking it for each call would cost more than the call.
struct Attached(plywise::Searcher<Estimate>);

impl Contestant<Custom> for Attached {
    fn new_game(&mut self) -> std::result::Result<(), String> {
        self.0.forget();
        Ok(())
    }

    fn choose(
        &mut self,
        question: &Question<'_, Custom>,
    ) -> std::result::Result<Answer<Move>, String> {
        Python::attach(|_| self.0.choose(question))
    }
}

struct Played {
    standing: Standing,
    sprt: Option<Sprt>,
    games: Vec<GameRecord>,
}

fn play<G: Game + Send + Sync>(
    py: Python<'_>,
    plan: Match<'static, G>,
    about: String,
    sides: [Side<'static, G>; 2],
    options: &Options<'_>,
    jobs: usize,
    signal: &Signal,
) -> Result<Played> {
    let error_rate = options.get("error_rate")?.unwrap_or(0.05);
    let sprt = options
        .get::<[f64; 2]>("sprt")?
        .map(|[low, high]| Sprt::new(low, high, error_rate))
        .transpose()?;
    let games = options.within("games", 1..=u64::MAX)?.unwrap_or_default();
    let mut plan = plan.pairs(games.div_ceil(2)).jobs(jobs).seed(options.seed()?.unwrap_or(0));
    plan = plan.random_plies(options.within("random_plies", 0..=100)?.unwrap_or(0) as u32);
    plan = plan.adjudication(options.adjudication()?);
    if let Some(sprt) = sprt {
        plan = plan.sprt(sprt);
    }
    if let Some(path) = options.get::<PathBuf>("output")? {
        plan = plan.journal(path, about);
    }
    if let Some((first, end)) = options.get("part")? {
        plan = plan.part(first..end);
    }
    let plan = options.get::<Vec<PathBuf>>("merge")?.into_iter().flatten().fold(plan, Match::merge);
    let mut games = Vec::new();
    let watch = |game: &GameRecord, _: &Standing| games.push(game.clone());
    let standing = interruptible(py, signal, || Ok(plan.play(sides, watch)?))?;
    games.sort_by_key(|game| game.number);
    Ok(Played { standing, sprt, games })
}

impl Played {
    fn dict<'py>(
        &self,
        py: Python<'py>,
        record: impl Fn(&GameRecord) -> Option<Record>,
    ) -> Result<Dict<'py>> {
        let Standing { score, forfeits, decision, .. } = self.standing;
        let result = decision.map(|decision| if decision == Decision::H1 { "H1" } else { "H0" });
        let game = |game: &GameRecord| {
            Ok(dict!(py,
                "number": game.number,
                "first_plays": &game.first_plays,
                "start": &game.start,
                "moves": &game.moves,
                "result": game.result,
                "reason": &game.reason,
                "forfeit": game.is_forfeit,
                "record": record(game),
            ))
        };
        Ok(dict!(py,
            "games": score.games(),
            "wins": score.wins,
            "draws": score.draws,
            "losses": score.losses,
            "pairs": score.pairs,
            "score": score.share(),
            "elo": score.elo(),
            "elo_interval": score.elo_interval(),
            "sprt": self.sprt.map(|it| (it.elo0, it.elo1, it.llr(&score), it.bound(), result)),
            "forfeits": (forfeits[0], forfeits[1]),
            "played": self.games.iter().map(game).collect::<PyResult<Vec<_>>>()?,
        ))
    }
}
