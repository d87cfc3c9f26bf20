//! Kalah, a game in which a player can move twice running. The tutorial in
//! `docs/adding-a-game.md` walks through it.

use std::cmp::Ordering;

use plywise::game::{conformance::Check, key_of};
use plywise::{Engine, Game, Limits, Outcome, Player, Turn};

/// Each player's six pits are followed by that player's store.
const STORES: [usize; 2] = [6, 13];

#[derive(Clone, Hash)]
struct Kalah {
    seeds: [u8; 14],
    player: Player,
}

impl Kalah {
    fn pits(&self, player: Player) -> &[u8] {
        &self.seeds[7 * player..STORES[player]]
    }
}

impl Game for Kalah {
    /// One of the mover's pits, from 0 to 5.
    type Move = usize;

    fn turn(&self) -> Turn {
        let on_board = |player| self.pits(player).iter().sum::<u8>();
        if on_board(0) > 0 && on_board(1) > 0 {
            return Turn::Player(self.player);
        }
        let total = |player| on_board(player) + self.seeds[STORES[player]];
        Turn::Over(match total(0).cmp(&total(1)) {
            Ordering::Greater => Outcome::Win(0),
            Ordering::Less => Outcome::Win(1),
            Ordering::Equal => Outcome::Draw,
        })
    }

    fn moves(&self, moves: &mut Vec<usize>) {
        moves.extend((0..6).filter(|&pit| self.pits(self.player)[pit] > 0));
    }

    fn play(&mut self, pit: &usize) {
        let (me, store) = (self.player, STORES[self.player]);
        let mut hole = 7 * me + pit;
        for _ in 0..std::mem::take(&mut self.seeds[hole]) {
            hole = (hole + if hole + 1 == STORES[1 - me] { 2 } else { 1 }) % 14;
            self.seeds[hole] += 1;
        }
        if hole == store {
            return; // The same player moves again.
        }
        if hole / 7 == me && self.seeds[hole] == 1 && self.seeds[12 - hole] > 0 {
            self.seeds[store] += 1 + self.seeds[12 - hole];
            (self.seeds[hole], self.seeds[12 - hole]) = (0, 0);
        }
        self.player = 1 - me;
    }

    fn key(&self) -> Option<u64> {
        Some(key_of(self))
    }
}

fn lead(game: &Kalah, player: Player) -> i32 {
    i32::from(game.seeds[STORES[player]]) - i32::from(game.seeds[STORES[1 - player]])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Kalah { seeds: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], player: 0 };
    Check::new().game(&game)?;
    Check::new().evaluator(&game, lead)?;

    let mut engine = Engine::new(lead);
    while let Turn::Player(player) = game.turn() {
        let report = engine.search(&game, &Limits::new().depth([14, 4][player]))?;
        let pit = report.best_move().expect("the game is not over");
        println!("player {player} sows pit {pit}, and expects: {}", report.value);
        game.play(pit);
    }
    println!("{:?}", game.turn());
    Ok(())
}
