//! `learn`, on games whose theory is known.

#[path = "../../../plywise/examples/kalah/rules.rs"]
mod kalah;

use std::fs;
use std::hash::Hash;
use std::time::{Duration, Instant};

use plywise::eval::{SelfTaught, Senses};
use plywise::search::Signal;
use plywise::{Evaluator, Game, Outcome, Player, Turn};
use plywise_lab::learn::Learning;
use tempfile::tempdir;

const AMPLE: Duration = Duration::from_secs(3600);

/// Take from one to `most` sticks, and win by taking the last. `extra` stands for a change of the type.
#[derive(Clone, Hash)]
struct Heap<T> {
    sticks: u8,
    most: u8,
    player: Player,
    extra: T,
}

const START: Heap<()> = Heap { sticks: 13, most: 3, player: 0, extra: () };

trait Extra: Clone + Hash {
    fn note(&mut self, _taken: u8) {}
}

impl Extra for () {}
impl Extra for bool {}
impl Extra for Vec<u8> {
    fn note(&mut self, taken: u8) {
        self.push(taken);
    }
}

impl<T: Extra> Game for Heap<T> {
    type Move = u8;

    fn turn(&self) -> Turn {
        if self.sticks == 0 {
            Turn::Over(Outcome::Win(1 - self.player))
        } else {
            Turn::Player(self.player)
        }
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(1..=self.sticks.min(self.most));
    }

    fn play(&mut self, &taken: &u8) {
        (self.sticks, self.player) = (self.sticks - taken, 1 - self.player);
        self.extra.note(taken);
    }
}

fn with<T>(extra: T) -> Heap<T> {
    Heap { sticks: START.sticks, most: START.most, player: 0, extra }
}

#[test]
fn it_finds_the_theory_of_nim_and_its_file_is_for_that_game_alone() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("nim");
    let plan = Learning::new(AMPLE).games(300).jobs(2);
    let (mut player, done) = plan.run("nim", &START, Senses::hashed(), &file, |_| {}).unwrap();
    assert_eq!(done.latest().games, 300);
    for sticks in [5, 6, 7, 9, 10, 11] {
        let mut priors = Vec::new();
        player.priors(&Heap { sticks, player: 1, ..START }, &[1, 2, 3], &mut priors);
        assert_eq!(priors[usize::from(sticks % 4 - 1)], 1.0, "{sticks} sticks: {priors:?}");
    }

    let bytes = fs::read(&file).unwrap();
    assert!(SelfTaught::from_bytes(&bytes, &START, Senses::hashed()).is_ok());
    let other_rules = SelfTaught::from_bytes(&bytes, &Heap { most: 4, ..START }, Senses::hashed());
    let other_type = SelfTaught::from_bytes(&bytes, &with(true), Senses::hashed());
    for refusal in [other_rules.unwrap_err(), other_type.unwrap_err()] {
        assert!(refusal.to_string().contains("have changed since"), "{refusal}");
    }
    assert!(SelfTaught::from_bytes(&bytes[..bytes.len() - 1], &START, Senses::hashed()).is_err());
}

#[test]
fn a_signal_ends_it_with_a_player_in_the_file() {
    let (folder, signal, began) = (tempdir().unwrap(), Signal::new(), Instant::now());
    let (plan, file) =
        (Learning::new(AMPLE).games(9999).signal(signal.clone()), folder.path().join("nim"));
    let done = plan.run("nim", &START, Senses::hashed(), &file, |_| signal.stop()).unwrap().1;
    assert!(done.latest().games < 999 && began.elapsed() < AMPLE / 60);
    assert!(SelfTaught::from_bytes(&fs::read(file).unwrap(), &START, Senses::hashed()).is_ok());
}

#[test]
fn a_position_may_hold_its_history() {
    let folder = tempdir().unwrap();
    let (plan, file) = (Learning::new(AMPLE).games(600).jobs(2), folder.path().join("nim"));
    let mut player = plan.run("nim", &with(Vec::new()), Senses::hashed(), file, |_| {}).unwrap().0;
    for (taken, best) in [([3, 3, 1], 2), ([3, 2, 1], 3), ([2, 3, 3], 1)] {
        let (mut game, mut priors) = (with(Vec::new()), Vec::new());
        taken.iter().for_each(|it| game.play(it));
        player.priors(&game, &[1, 2, 3], &mut priors);
        assert_eq!(priors[best - 1], 1.0, "{taken:?}: {priors:?}");
    }
}

#[test]
fn a_stored_player_still_knows_who_leads() {
    let bytes = include_bytes!("../../../plywise-cli/tests/stored/v2/self-taught.safetensors");
    let mut player = SelfTaught::from_bytes(bytes, &kalah::Kalah::START, Senses::hashed()).unwrap();
    for stores in [[20, 4], [4, 20]] {
        let mut game = kalah::Kalah::START;
        game.seeds = [2; 14];
        [game.seeds[6], game.seeds[13]] = stores;
        let lead = f64::from(kalah::lead(&game, 0).signum());
        assert!(lead * player.evaluate(&game, 0) > 0.5, "{stores:?}");
    }
}
