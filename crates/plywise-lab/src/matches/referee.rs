//! Plays one game of a match, and judges it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};

use plywise::game::{key_of, legal_moves};
use plywise::search::Clock;
use plywise::{Game, Player, Value};
use smart_default::SmartDefault;

use super::Match;
use super::contestant::{Answer, BrokenGame, Question, RESIGNATION, Seated, Side};
use crate::Error;
use crate::play::{OPENING_TRIES, Play};

/// A clock may be overrun by this much, which passing the move on can take.
const CLOCK_MARGIN: Duration = Duration::from_millis(25);

/// When a game is ended before its rules end it. Values are in each side's own points.
#[derive(Clone, Copy, Debug, PartialEq, SmartDefault)]
#[non_exhaustive]
pub struct Adjudication {
    /// A longer game is a draw; 600 by default.
    #[default(600)]
    pub max_plies: u32,
    /// A win, once both sides have put one of them this far ahead for 6 plies in a row.
    pub win_at: Option<f64>,
    /// A draw, once both sides have put the game this near to even for 16 plies in a row, after
    /// ply 60.
    pub draw_at: Option<f64>,
}

impl Adjudication {
    const WIN_PLIES: usize = 6;
    const DRAW_PLIES: usize = 16;
    const DRAW_AFTER: usize = 60;

    /// By length only.
    pub fn new() -> Adjudication {
        Adjudication::default()
    }

    /// `opinions` has each ply's side, and its value for the first side.
    pub(crate) fn verdict(
        &self,
        opinions: &[(usize, Option<Value>)],
    ) -> Option<(i8, &'static str)> {
        let agree = |plies: usize, holds: &dyn Fn(Value) -> bool| {
            let last =
                opinions.len().checked_sub(plies).map_or(&[][..], |first| &opinions[first..]);
            let has_both = [0, 1].iter().all(|side| last.iter().any(|it| it.0 == *side));
            has_both && last.iter().all(|it| it.1.is_some_and(holds))
        };
        let leads = |sign: i8| {
            let is_ahead =
                |by, value: Value| if sign > 0 { value } else { -value } >= Value::Points(by);
            self.win_at.is_some_and(|by| agree(Self::WIN_PLIES, &|value| is_ahead(by, value)))
        };
        let is_level = |within| {
            agree(Self::DRAW_PLIES, &|it| it.points().is_some_and(|it| it.abs() <= within))
        };
        if let Some(sign) = [1, -1].into_iter().find(|&sign| leads(sign)) {
            Some((sign, "adjudicated: both sides see a win"))
        } else if opinions.len() >= Self::DRAW_AFTER + Self::DRAW_PLIES
            && self.draw_at.is_some_and(is_level)
        {
            Some((0, "adjudicated: both sides see a draw"))
        } else {
            (opinions.len() >= self.max_plies as usize).then_some((0, "adjudicated: too long"))
        }
    }
}

/// A finished game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameRecord {
    /// From 0.
    pub number: u64,
    /// The players whom the first side played. Of two, that is 0 in the even games and 1 in the odd.
    pub first_plays: Vec<Player>,
    /// The position that it began from.
    pub start: String,
    /// All its moves, chance's included.
    pub moves: Vec<String>,
    /// How many of those were the random opening.
    pub opening_moves: usize,
    /// 1, 0 or -1 for the first side.
    pub result: i8,
    /// What the first side got above an even share, if the game paid points.
    pub payoff: Option<f64>,
    /// Why it ended.
    pub reason: String,
    /// Whether the loser forfeited it.
    pub is_forfeit: bool,
    /// Whether it was read from the journal, rather than played now.
    pub is_earlier: bool,
}

impl<G: Game> Match<'_, G> {
    /// Which of the openings the game of this number starts from.
    pub fn opening_of(&self, number: u64) -> usize {
        (key_of(&self.seed).wrapping_add(number / 2) % self.openings.len() as u64) as usize
    }

    /// The lone player of the game of this number, and the side that plays it.
    fn lone(&self, number: u64) -> (Player, usize) {
        let count = self.openings[0].kind().players as u64;
        (if count > 2 { (number / 2 % count) as Player } else { 0 }, (number % 2) as usize)
    }

    fn payoff(&self, play: &Play<G>, number: u64) -> Option<f64> {
        let (alone, side) = self.lone(number);
        play.payoff(alone).map(|payoff| if side == 0 { payoff } else { -payoff })
    }

    /// Replays saved games that do not state their payoffs, until one shows that there are none.
    pub(super) fn restore_payoffs<'g>(&self, games: impl Iterator<Item = &'g mut GameRecord>) {
        for game in games.filter(|it| !it.is_forfeit && !it.reason.starts_with("adjudicated")) {
            let mut play = Play::new(&self.openings[self.opening_of(game.number)], 0);
            for name in &game.moves {
                let is_named = |mv: &G::Move| (self.notation.mv)(&play.game, mv) == *name;
                let Some(mv) = legal_moves(&play.game).into_iter().find(is_named) else { break };
                play.push(mv);
            }
            game.payoff = self.payoff(&play, game.number);
            if game.result != 0 && game.payoff.is_none() {
                break;
            }
        }
    }
}

fn opening<G: Game>(rules: &Match<'_, G>, sides: &[Side<'_, G>], start: &G, pair: u64) -> Play<G> {
    let limits = sides.iter().map(|side| &side.limits);
    let nodes = limits.flat_map(|it| [it.nodes, it.soft_nodes, it.playouts]).flatten().min();
    let affordable = nodes.and_then(|it| it.saturating_mul(5).checked_div(rules.judging_nodes));
    let tries = affordable.map_or(OPENING_TRIES, |it| it.min(OPENING_TRIES));
    let attempt = |attempt: u64| {
        Play::opened(start, rules.random_plies, key_of(&(rules.seed, pair, attempt)))
    };
    let mut unfinished = (0..tries).filter_map(attempt);
    let fair = unfinished.find(|play| rules.random_plies == 0 || (rules.is_fair)(&play.game));
    fair.or_else(|| (0..OPENING_TRIES).find_map(attempt)).unwrap_or_else(|| Play::new(start, pair))
}

/// A side's failure.
type Forfeit = (usize, String);

pub(super) fn play<'a, G: Game>(
    rules: &Match<'_, G>,
    sides: &[Side<'a, G>; 2],
    seats: &mut [Option<Seated<'a, G>>; 2],
    number: u64,
) -> Result<GameRecord, Error> {
    let seated =
        |side: usize, seat: Option<Seated<'a, G>>| seat.map_or_else(|| sides[side].seat(), Ok);
    let mut players = [seated(0, seats[0].take())?, seated(1, seats[1].take())?];
    let start = &rules.openings[rules.opening_of(number)];
    let mut play = opening(rules, sides, start, number / 2);
    let opening_moves = play.moves.len();

    let (count, (alone, lone_side)) = (start.kind().players, rules.lone(number));
    let mut referee = Referee {
        rules,
        sides,
        start,
        alone,
        lone_side,
        seed: key_of(&(rules.seed, number, "lots")),
        clocks: [0, 1].map(|side| sides[side].limits.clock),
    };
    let ending = referee.judge(&mut play, &mut players);
    sides.iter().try_for_each(Side::require_running)?;
    *seats = players.map(Some);
    let is_forfeit = ending.as_ref().is_err_and(|(_, cause)| cause != RESIGNATION);
    let (result, reason) = ending.unwrap_or_else(|(side, cause)| {
        let (result, name) = (if side == 0 { -1 } else { 1 }, &sides[side].name);
        if !is_forfeit {
            return (result, format!("{name} resigns"));
        }
        seats[side] = None;
        (result, format!("{name} forfeits: {cause}"))
    });

    let mut game = start.clone();
    let name_and_play = |mv| {
        let name = (rules.notation.mv)(&game, mv);
        game.play(mv);
        name
    };
    let (start, moves) =
        ((rules.notation.position)(start), play.moves.iter().map(name_and_play).collect());
    Ok(GameRecord {
        number,
        first_plays: (0..count).filter(|&player| referee.side_of(player) == 0).collect(),
        start,
        moves,
        opening_moves,
        result,
        payoff: rules.payoff(&play, number),
        reason,
        is_forfeit,
        is_earlier: false,
    })
}

struct Referee<'a, 's, G: Game> {
    rules: &'a Match<'a, G>,
    sides: &'a [Side<'s, G>; 2],
    start: &'a G,
    /// The `lone_side` plays this player, and the other side plays all the rest.
    alone: Player,
    lone_side: usize,
    seed: u64,
    /// Each side's clock, as it now stands.
    clocks: [Option<Clock>; 2],
}

impl<G: Game> Referee<'_, '_, G> {
    fn side_of(&self, player: Player) -> usize {
        self.lone_side ^ usize::from(player != self.alone)
    }

    fn judge(
        &mut self,
        play: &mut Play<G>,
        players: &mut [Seated<'_, G>; 2],
    ) -> Result<(i8, String), Forfeit> {
        for (side, player) in players.iter_mut().enumerate() {
            guarded(|| player.new_game()).map_err(|cause| (side, cause))?;
        }
        let mut opinions = Vec::new();
        while let Some(player) = play.next_player() {
            if let Some((result, reason)) = self.rules.adjudication.verdict(&opinions) {
                return Ok((result, reason.into()));
            }
            let side = self.side_of(player);
            self.sides[side].require_running().map_err(|error| (side, error.to_string()))?;
            let Answer { mv, value } =
                self.ask(side, play, &mut players[side]).map_err(|cause| (side, cause))?;
            // Among more than two, one player's value says little of another's.
            let value = value.filter(|_| self.start.kind().players == 2);
            opinions.push((side, value.map(|value| if side == 0 { value } else { -value })));
            play.push(mv);
        }
        let result = play.result(self.alone);
        Ok((
            if self.lone_side == 0 { result } else { -result },
            (self.rules.notation.ending)(&play.game),
        ))
    }

    fn ask(
        &mut self,
        side: usize,
        play: &Play<G>,
        player: &mut Seated<'_, G>,
    ) -> Result<Answer<G::Move>, String> {
        let mut limits = self.sides[side].limits.clone();
        limits.clock = self.clocks[side];
        let on_clock = limits.clock.map(|clock| clock.remaining.saturating_add(CLOCK_MARGIN));
        let allowed = on_clock.or(limits.time.map(|time| time.saturating_add(self.rules.timeout)));
        let (patience, other_clock) =
            (allowed.unwrap_or(self.rules.timeout), self.clocks[1 - side]);
        let world = (self.rules.redeal)(&play.game, key_of(&(self.seed, play.moves.len())));
        let question = Question {
            game: world.as_ref().unwrap_or(&play.game),
            start: world.as_ref().unwrap_or(self.start),
            moves: if world.is_some() { &[] } else { &play.moves },
            limits: &limits,
            other_clock,
            patience,
            seed: self.seed,
        };

        let began = Instant::now();
        let answer = guarded(|| player.choose(&question));
        let taken = began.elapsed();
        if allowed.is_some_and(|allowed| taken >= allowed) {
            return Err("it ran out of time".into());
        }
        if let (Some(clock), Some(given)) = (&mut self.clocks[side], self.sides[side].limits.clock)
        {
            clock.remaining = clock.remaining.saturating_sub(taken).saturating_add(clock.increment);
            clock.moves_to_go = clock.moves_to_go.map(|moves| moves.saturating_sub(1));
            if clock.moves_to_go == Some(0) {
                *clock = Clock::new(clock.remaining.saturating_add(given.remaining))
                    .increment(given.increment);
                clock.moves_to_go = given.moves_to_go;
            }
        }
        let answer = answer?;
        match legal_moves(&play.game).contains(&answer.mv) {
            true => Ok(answer),
            false => Err(format!("{:?} is not a legal move", answer.mv)),
        }
    }
}

fn guarded<T>(call: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    // The contestant is dropped after a panic, so no broken state is seen again.
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        match panic.downcast::<BrokenGame>() {
            Ok(broken) => resume_unwind(broken.0),
            Err(_) => Err("it panicked".into()),
        }
    })
}
