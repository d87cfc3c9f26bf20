//! Matches, whole or in parts.

use std::path::PathBuf;

use plywise_app::matches::{self, AnyGame};
use plywise_app::{surviving, wording};
use plywise_games::Style;
use plywise_lab::matches::{Decision, GameRecord, Match, Notation, Sprt, Standing};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::board::Board;
use crate::custom::{Custom, PendingException};
use crate::failure::{Result, refusal};
use crate::options::Options;
use crate::records::Record;
use crate::running::interruptible;
use crate::sides::{self, Entrant};
use crate::{Dict, dict};

/// For a game in Python whose moves have no names.
const AS_PYTHON_PRINTS: Notation<AnyGame> = Notation {
    position: |game| game.position().to_string(),
    mv: |game, mv| wording::styled(game.position(), mv, Style::Usual),
    ending: |_| "the rules".into(),
};

#[pyfunction]
pub(crate) fn play_match<'py>(
    py: Python<'py>,
    openings: Vec<Bound<'py, PyAny>>,
    sides: [Entrant<'py>; 2],
    options: Options<'py>,
) -> Result<Dict<'py>> {
    let first = openings.first().ok_or_else(|| refusal("there are no openings"))?;
    let names = sides.each_ref().map(|side| side.0.as_str());
    let commands = both(sides.each_ref().map(|side| side.1.object("command")))?;
    // Another program needs names for the moves.
    let is_named = first.is_instance_of::<Board>() || commands.iter().any(Option::is_some);
    PendingException::catch(|pending| {
        let board = |game| if is_named { Board::of(game) } else { Board::to_search(game, pending) };
        let boards = openings.iter().map(board).collect::<Result<Vec<_>>>()?;
        let start = &boards[0];
        if is_named && start.custom().is_some() && options.object("openings")?.is_some() {
            return Err(refusal(
                "openings: another program cannot be told a position in Python; use random_plies",
            ));
        }
        let (plan, sprt) = planned(&boards, &options)?;
        // Python runs one thread at a time, so more jobs would only slow each other.
        let in_python = both(sides.each_ref().map(|side| sides::runs_python(start, side)))?;
        let plan = plan.jobs(if in_python.contains(&true) { 1 } else { options.jobs()? });
        let sides = both(sides.each_ref().map(|side| sides::side(start, side, pending)))?;

        let mut games = Vec::new();
        let watch = |game: &GameRecord, _: &Standing| games.push(game.clone());
        let play = || Ok(surviving(|| plan.play(sides, watch))??);
        let standing = interruptible(py, &pending.signal, play)?;
        games.sort_by_key(|game| game.number);
        let record = |game: &GameRecord| match is_named {
            true => Record::of_match(start, game, names),
            false => {
                let opening = Board::of(&openings[plan.opening_of(game.number)])?;
                Record::of_python_match(&opening, game, names)
            }
        };
        let played = games.iter().map(|game| game_dict(py, game, record(game)));
        Ok(result_dict(py, &standing, sprt, played.collect::<PyResult<_>>()?)?)
    })
}

fn both<T>([first, second]: [Result<T>; 2]) -> Result<[T; 2]> {
    Ok([first?, second?])
}

/// The match that `options` ask for from these openings, and its test.
fn planned(
    openings: &[Board],
    options: &Options<'_>,
) -> Result<(Match<'static, AnyGame>, Option<Sprt>)> {
    let (start, identity) = (&openings[0], |it: &Board| it.game.identity(&it.rules));
    if openings.iter().any(|it| identity(it) != identity(start)) {
        return Err(refusal("the openings must all be of one game, under the same rules"));
    }
    let mut plan =
        matches::of(start.game, openings.iter().map(|it| it.position.clone()).collect())?;
    if start.custom().is_some() {
        // No search judges the random openings of a game in Python.
        plan = plan.fair_if(|_| true);
    }
    let about = match (start.position.downcast::<Custom>(), start.game.aliases) {
        (Ok(game), _) => {
            plan = plan.notation(AS_PYTHON_PRINTS);
            game.name().into()
        }
        (_, [class]) if start.custom().is_some() => (*class).into(),
        _ => identity(start),
    };
    let error_rate = options.get("error_rate")?.unwrap_or(0.05);
    let sprt = options
        .get::<[f64; 2]>("sprt")?
        .map(|[low, high]| Sprt::new(low, high, error_rate))
        .transpose()?;
    let games = options.within("games", 1..=u64::MAX)?.unwrap_or_default();
    plan = plan.pairs(games.div_ceil(2)).seed(options.seed()?.unwrap_or(0));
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
    let merged = options.get::<Vec<PathBuf>>("merge")?.into_iter().flatten();
    Ok((merged.fold(plan, Match::merge), sprt))
}

fn game_dict<'py>(
    py: Python<'py>,
    game: &GameRecord,
    record: Result<Record>,
) -> PyResult<Dict<'py>> {
    // A game whose moves cannot be named still has its result. Ctrl-C is another matter.
    let record = match record {
        Err(failure) if !failure.0.is_instance_of::<PyException>(py) => return Err(failure.0),
        record => record.ok(),
    };
    Ok(dict!(py,
        "number": game.number,
        "first_plays": &game.first_plays,
        "start": &game.start,
        "moves": &game.moves,
        "result": game.result,
        "reason": &game.reason,
        "forfeit": game.is_forfeit,
        "record": record,
    ))
}

fn result_dict<'py>(
    py: Python<'py>,
    standing: &Standing,
    sprt: Option<Sprt>,
    played: Vec<Dict<'py>>,
) -> PyResult<Dict<'py>> {
    let Standing { score, forfeits, decision, is_exhausted, .. } = *standing;
    let result = decision.map(|decision| if decision == Decision::H1 { "H1" } else { "H0" });
    Ok(dict!(py,
        "games": score.games(),
        "wins": score.wins,
        "draws": score.draws,
        "losses": score.losses,
        "pairs": score.pairs,
        "distinct_pairs": score.distinct_pairs(),
        "exhausted": is_exhausted,
        "payoff": score.payoff().map(|it| it.0),
        "payoff_interval": score.payoff().map(|it| it.1),
        "score": score.share(),
        "elo": score.elo(),
        "elo_interval": score.elo_interval(),
        "sprt": sprt.map(|it| (it.elo0, it.elo1, it.llr(&score), it.bound(), result)),
        "forfeits": (forfeits[0], forfeits[1]),
        "played": played,
    ))
}
