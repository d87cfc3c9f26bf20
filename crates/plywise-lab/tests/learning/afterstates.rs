//! The learner of afterstates, on a game whose values are known.

use plywise::eval::Afterstates;
use plywise::game::{Kind, Payoffs};
use plywise::{Game, Outcome, Turn};
use plywise_lab::afterstates::{Learner, Lookups};

/// Score the die's face, or roll once more and score that.
#[derive(Clone)]
struct Reroll {
    face: u32,
    is_final: bool,
}

const START: Reroll = Reroll { face: 0, is_final: false };

impl Game for Reroll {
    /// A face, or 1 to keep and 0 to roll.
    type Move = u32;

    fn turn(&self) -> Turn {
        match self.face {
            0 => Turn::Chance,
            face if self.is_final => Turn::Over(Outcome::Points(Payoffs::new(&[face.into()]))),
            _ => Turn::Player(0),
        }
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        moves.extend(if self.face == 0 { 1..=6 } else { 0..=1 });
    }

    fn play(&mut self, &mv: &u32) {
        match self.face {
            0 => self.face = mv,
            face => *self = Reroll { face: face * mv, is_final: true },
        }
    }

    fn kind(&self) -> Kind {
        Kind::new().players(1).chance(true).zero_sum(false)
    }
}

fn game(name: &str) -> impl Afterstates<State = Reroll> {
    let place = |it: &Reroll| [it.face + 7 * u32::from(it.is_final)];
    Lookups::new(name, START, 14, place).unwrap().hoping_for(6.0)
}

#[test]
fn a_stored_checkpoint_goes_on_and_only_for_its_own_game() {
    let stored = include_bytes!("../../../plywise-cli/tests/stored/v2/afterstates.checkpoint");
    let mut learner = Learner::resume(game("reroll"), stored).unwrap();
    // Keeping 4 or more makes (4 + 5 + 6 + 3 × 3.5) / 6.
    let is_right = |learner: &Learner<_>| (learner.value(&START) - 4.25).abs() < 0.15;
    assert!(is_right(&learner));
    learner.set_games(12_000);
    while learner.advance(1).is_some() {}
    assert!(is_right(&learner) && learner.curve().last().unwrap().games == 12_000);
    assert!(Learner::resume(game("another"), stored).is_err());
}

/// Each lap earns 1, and one in four is the last.
struct Laps;

impl Afterstates for Laps {
    type State = ();

    fn name(&self) -> String {
        "laps".into()
    }

    fn weights(&self) -> usize {
        1
    }

    fn lookups(&self) -> usize {
        1
    }

    fn places(&self, (): &(), places: &mut [u32]) {
        places[0] = 0;
    }

    fn start(&self, _luck: u64) {}

    fn choices(&self, (): &(), luck: u64, mut choice: impl FnMut((), f32)) -> f32 {
        if luck >> 62 != 0 {
            choice((), 1.0);
        }
        0.0
    }

    fn starts_over(&self, (): &(), _reward: f32) -> bool {
        true
    }
}

#[test]
fn a_game_that_starts_over_is_worth_all_its_laps_and_scores_one() {
    let mut learner = Learner::new(Laps, 50_000, 0).unwrap();
    while learner.advance(1).is_some() {}
    // 3/4 + (3/4)² + ... = 3.
    assert!((learner.value(&()) - 3.0).abs() < 0.3, "{}", learner.value(&()));
    assert!((learner.curve().last().unwrap().mean_score - 0.75).abs() < 0.1);
}

/// A game of three moves that earn 1 each, which calls every state a milestone in the place of the start.
struct Stairs;

impl Afterstates for Stairs {
    type State = u32;

    fn name(&self) -> String {
        "stairs".into()
    }

    fn weights(&self) -> usize {
        4
    }

    fn lookups(&self) -> usize {
        1
    }

    fn places(&self, &step: &u32, places: &mut [u32]) {
        places[0] = step;
    }

    fn start(&self, _luck: u64) -> u32 {
        0
    }

    fn choices(&self, &step: &u32, _luck: u64, mut choice: impl FnMut(u32, f32)) -> f32 {
        (step + 1..=3).take(1).for_each(|next| choice(next, 1.0));
        0.0
    }

    fn milestone(&self, &step: &u32, _reward: f32) -> Option<(usize, Vec<u64>)> {
        Some((if step == 3 { 9 } else { 0 }, vec![step.into()]))
    }

    fn restore(&self, words: &[u64]) -> Option<u32> {
        Some(words[0] as u32)
    }
}

#[test]
fn no_milestone_takes_the_place_of_whole_games() {
    let mut learner = Learner::new(Stairs, 100, 0).unwrap();
    while learner.advance(1).is_some() {}
    // With its restarts from the middle, a whole game has 3 moves and then 1.
    assert_eq!(learner.curve().last().unwrap().moves, 100 * 4);
}
