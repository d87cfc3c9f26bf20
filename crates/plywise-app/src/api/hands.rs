//! One deal of a game with hidden information, as one player may see it.
//!
//! Nothing is kept between requests, so the client carries the players' moves so far. Each is its place
//! among the legal moves, masked by the seed, and so tells nothing to someone who looks.

use std::time::Duration;

use plywise::game::{Lots, key_of, random_move};
use plywise::{Limits, Player};
use plywise_games::Rules;
use plywise_games::diagram::Script;
use serde::{Deserialize, Serialize};

use super::{Call, MAX_MOVES, within};
use crate::entry::Entry;
use crate::json::{self, Outcome, Pairs};
use crate::matches::AnyGame;
use crate::play::{Ply, Session};
use crate::{Error, Level, Pace, Position, Settings};

const RANDOM_GAMES: u64 = 30;

#[derive(Deserialize)]
struct Request {
    game: String,
    #[serde(default)]
    rules: Vec<String>,
    seed: u64,
    /// From 1.
    side: Option<Player>,
    level: Option<u8>,
    time_ms: Option<u64>,
    #[serde(default)]
    past: Vec<u32>,
    #[serde(rename = "move")]
    mv: Option<String>,
    #[serde(default)]
    hint: bool,
    #[serde(default)]
    give_up: bool,
}

#[derive(Serialize)]
pub(super) struct Hand {
    view: String,
    moves: Vec<String>,
    sides: Vec<&'static str>,
    result: Option<Outcome>,
    /// From 1.
    winner: Option<Player>,
    past: Vec<u32>,
    done: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Hint>,
    /// The payoff for giving the hand up.
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<f64>,
}

#[derive(Serialize)]
struct Hint {
    #[serde(rename = "move")]
    mv: Option<String>,
    value: f64,
    /// Each move's probability.
    strategy: Option<Pairs<String, f64>>,
}

pub(super) fn hand(call: &Call<'_>) -> Result<Hand, Error> {
    let request: Request = call.request()?;
    let game = Entry::among(call.games, &request.game)?;
    if !game.kind().hidden {
        return Err(Error::Input(format!("{} hides nothing; /api/position shows it", game.name)));
    }
    let start = game.position(&Rules::parse(&request.rules)?, None)?;
    let person = within("side", request.side.unwrap_or(1), 1..=start.kind().players)? - 1;
    let level = within("level", request.level.unwrap_or(3), 1..=Level::FULL.number())?;
    let time = Duration::from_millis(within("time_ms", request.time_ms.unwrap_or(500), 1..=5000)?);
    let limits = Limits::new().time(time).signal(call.signal.clone());
    within("the number of moves", request.past.len(), 0..=MAX_MOVES)?;

    let mut session =
        Session::new(start.clone(), game.searcher(Settings::new())?, Pace::new(limits, None));
    (session.person, session.level) = (person, Level::new(level)?);
    // Another side is dealt other cards, or asking as that side would show this one's secrets.
    session.seed = key_of(&(request.seed, person));
    let past = play_on(&mut session, request.past, request.mv)?;
    let verdict = session.now().verdict();
    Ok(Hand {
        view: session.now().diagram(person, Script::Native).to_string(),
        moves: session.now().moves(),
        sides: session.now().player_names(),
        result: json::result(session.now()),
        winner: verdict.as_ref().and_then(|it| it.winner()).map(|it| it + 1),
        hint: (request.hint && verdict.is_none()).then(|| hint(&mut session)).transpose()?,
        forfeit: (request.give_up && verdict.is_none())
            .then(|| forfeit(&start, session.now(), person)),
        past,
        done: true,
    })
}

/// The stake, or in a game that has none the worst payoff of some random games. Neither tells a secret.
fn forfeit(start: &Position, now: &Position, person: Player) -> f64 {
    let payoff = |seed| {
        let (mut game, mut rng) = (AnyGame(start.clone()), Lots::new(seed));
        for _ in 0..MAX_MOVES {
            let Some(mv) = random_move(&game, rng.fraction()) else { break };
            game.0.play(&mv).ok()?;
        }
        game.0.verdict().map(|it| it.payoffs[person])
    };
    match now.presentation().stake {
        Some(stake) => -stake(now, person),
        None => (0..RANDOM_GAMES).filter_map(payoff).reduce(f64::min).unwrap_or(0.0),
    }
}

/// Replays `past`, and plays the person's move and the replies. Returns `past` with those added.
fn play_on(
    session: &mut Session,
    mut past: Vec<u32>,
    own: Option<String>,
) -> Result<Vec<u32>, Error> {
    let seed = session.seed;
    let mask = |count: usize| key_of(&(seed, count as u64, "mask")) as u32;
    session.roll()?;
    for (count, masked) in past.iter().enumerate() {
        let mv = session.now().moves().into_iter().nth((masked ^ mask(count)) as usize);
        let refusal = || Error::Input("past belongs to another game, seed or side".into());
        session.play(&mv.ok_or_else(refusal)?)?;
        session.roll()?;
    }
    // Out of turn, the refusal of a bad move would list another's.
    if own.is_some() && !session.waits() {
        return Err(Error::Input("it is not this side's turn".into()));
    }
    let plies = own.map(|mv| session.play(&mv)).transpose()?.into_iter().chain(session.advance()?);
    for Ply { before, mv } in plies.filter(|ply| ply.before.turn().player().is_some()) {
        let place = before.moves().iter().position(|it| *it == mv);
        past.push(place.ok_or(plywise::Error::Unfinished)? as u32 ^ mask(past.len()));
    }
    within("the number of moves", past.len(), 0..=MAX_MOVES).map(|_| past)
}

fn hint(session: &mut Session) -> Result<Hint, Error> {
    let (report, mix) = session.hint()?;
    let strategy = mix.map(|mix| Pairs(mix.moves));
    Ok(Hint { mv: report.best_move().cloned(), value: report.value.number(), strategy })
}
