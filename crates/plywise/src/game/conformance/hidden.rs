//! Checks what the players of a [`Hidden`] game know, and the worlds that it deals.
//!
//! Faults show between two positions that a player cannot tell apart. Random games seldom meet such a
//! pair, so each is played again with one move changed.

use std::collections::{HashMap, HashSet};

use super::{Check, Deadline, Fault, Flaw, after, ensure, names, place, rules};
use crate::game::{Hidden, Lots, key_of, legal_moves};
use crate::{Player, Turn};

/// How often each game is played again.
const VARIATIONS: usize = 3;
/// The worlds that are dealt from each of two positions, to compare their odds.
const WORLDS: u64 = 64;
/// The standard errors by which those must differ.
const CLEAR: f64 = 5.5;

impl Check {
    /// Checks what [`game`](Check::game) does, and what a game with hidden information adds: that a player's
    /// information forgets nothing and settles the moves, and that a dealt world fits it and owes nothing
    /// to what is hidden.
    ///
    /// A leak shows where `deal` changes what the information gives away. Without `deal`, only
    /// information that hides nothing at all can be known for a leak.
    pub fn hidden<G: Hidden>(&self, start: &G) -> Result<(), Fault> {
        let at_start = |flaw: Flaw| flaw.after::<G::Move>(&[]);
        ensure!(start.kind().hidden, "kind", "does not say that the game is hidden")
            .map_err(at_start)?;
        let half = Check { time: self.time.map(|time| time / 2), ..*self };
        half.game(start)?;
        let (deadline, mut rng) = (Deadline::after(half.time), Lots::new(self.seed));
        let mut seen = Seen { looks: HashMap::new(), games: Vec::new(), hides: false, doubts: 0 };
        for moves in half.playouts(start, deadline) {
            seen.check(start, moves.clone(), deadline)?;
            for _ in 0..VARIATIONS {
                seen.check(start, varied(start, &moves, &mut rng), deadline)?;
            }
        }
        let is_thorough = self.games >= 10 && !deadline.has_passed();
        ensure!(seen.hides || !is_thorough, "information", "leaks: every player sees every move, chance's too; leave out what the player cannot see")
        .map_err(at_start)
    }
}

/// The same game with one move changed, for as long as the others stay legal.
fn varied<G: Hidden>(start: &G, moves: &[G::Move], rng: &mut Lots) -> Vec<G::Move> {
    let (mut game, mut played, fork) = (start.clone(), Vec::new(), rng.below(moves.len()));
    for (ply, mv) in moves.iter().enumerate() {
        let mut legal = legal_moves(&game);
        legal.retain(|other| (other == mv) != (ply == fork));
        if legal.is_empty() {
            break;
        }
        let mv = legal.swap_remove(rng.below(legal.len()));
        game.play(&mv);
        played.push(mv);
    }
    played
}

/// Keys of all that must be the same wherever a player's information is, in the order of [`CLASHES`].
type Look = [u64; 4];

const CLASHES: [(&str, &str, &str); 4] = [
    (
        "information",
        "forgets: it is the same here as",
        "though the player has seen or done something else; keep all of that in it, in order",
    ),
    (
        "moves",
        "lists other moves, or another order, than",
        "though the player's information is the same; add to that what decides the moves",
    ),
    (
        "describe",
        "leaks: it differs from what it is",
        "though the player's information is the same",
    ),
    (
        "deal",
        "peeks: it deals other worlds than",
        "though the player's information is the same; use only what the player knows",
    ),
];

struct Seen<M> {
    /// By player, turn and information: the first position met, and the game and ply at which it stood.
    looks: HashMap<u64, (Look, usize, usize)>,
    games: Vec<Vec<M>>,
    /// Whether some player has been unable to tell two positions apart.
    hides: bool,
    /// How often the same random numbers have dealt two worlds.
    doubts: u64,
}

impl<M: Clone + Eq + std::hash::Hash + std::fmt::Debug> Seen<M> {
    fn check<G: Hidden<Move = M>>(
        &mut self,
        start: &G,
        moves: Vec<M>,
        deadline: Deadline,
    ) -> Result<(), Fault> {
        let (mut game, number) = (start.clone(), self.games.len());
        // For each player, a key of what they knew and did on their turns.
        let mut memories = vec![0; start.kind().players];
        self.games.push(moves.clone());
        for ply in 0..=moves.len() {
            let (way, mover) = (&moves[..ply], game.turn().player());
            if matches!(game.turn(), Turn::Over(_)) || deadline.has_passed() {
                break;
            }
            rules::check(&game).map_err(|flaw| flaw.after(way))?;
            for (player, memory) in memories.iter().enumerate() {
                let mut look = [0, 0, key_of(&game.describe(player)), 0];
                if mover == Some(player) {
                    (look[0], look[1]) = (*memory, key_of(&legal_moves(&game)));
                    look[3] = self.dealt(&game, player).map_err(|flaw| flaw.after(way))?;
                }
                let key = key_of(&(player, mover, game.information(player)));
                let (first, other, end) = *self.looks.entry(key).or_insert((look, number, ply));
                self.hides |= end == ply && self.games[other][..end] != *way;
                let Some(part) = (0..look.len()).find(|&part| look[part] != first[part]) else {
                    continue;
                };
                let other = self.games[other][..end].to_vec();
                let twin = || other.iter().fold(start.clone(), |game, mv| after(&game, mv));
                if part < 3 || self.peeks([&game, &twin()], player) {
                    let ((method, what, why), other) = (CLASHES[part], place(&names(&other)));
                    return Err(Flaw(method, format!("{what} {other}, {why}")).after(way));
                }
            }
            let Some(mv) = moves.get(ply) else { break };
            if let Some(player) = mover {
                memories[player] = key_of(&(memories[player], game.information(player), mv));
            }
            game = after(&game, mv);
        }
        Ok(())
    }

    /// A key of the world that is dealt with random numbers which follow from the player's information.
    fn dealt<G: Hidden>(&mut self, game: &G, player: Player) -> Result<u64, Flaw> {
        let known = key_of(&game.information(player));
        let Some(world) = game.deal(player, &mut Lots::new(known)) else { return Ok(0) };
        ensure!(
            key_of(&world.information(player)) == known,
            "deal",
            "gives a world that does not fit, or else `information` leaks what was dealt anew: \
             it is {:?} here, and {:?} there",
            game.information(player).to_string(),
            world.information(player).to_string()
        )?;
        ensure!(
            world.turn() == game.turn() && legal_moves(&world) == legal_moves(game),
            "deal",
            "gives a world that does not fit: the turn or the moves are not the same there"
        )?;
        let again = world.deal(player, &mut Lots::new(!known)).unwrap_or_else(|| world.clone());
        let key = key_of(&traits(world, known));
        let redealt =
            again.deal(player, &mut Lots::new(known)).map(|it| key_of(&traits(it, known)));
        ensure!(
            redealt == Some(key) || !self.peeks([game, &again], player),
            "deal",
            "peeks: it deals other worlds from one that it has dealt itself; use only `rng`, and \
             what the player knows"
        )?;
        Ok(key)
    }

    /// Whether two positions that look alike are dealt worlds with other odds. That the same random numbers give two
    /// worlds does not show it, since the unseen cards may only be listed in another order. It takes long,
    /// so it is tried ever more seldom.
    fn peeks<G: Hidden>(&mut self, games: [&G; 2], player: Player) -> bool {
        self.doubts += 1;
        if !self.doubts.is_power_of_two() {
            return false;
        }
        let (known, mut counts) = (key_of(&games[0].information(player)), HashMap::new());
        for (side, game) in games.into_iter().enumerate() {
            let worlds = (0..WORLDS).filter_map(|seed| game.deal(player, &mut Lots::new(seed)));
            for key in worlds.flat_map(|it| HashSet::<u64>::from_iter(traits(it, known))) {
                counts.entry(key).or_insert([0.0; 2])[side] += 1.0;
            }
        }
        counts.into_values().any(|[one, other]: [f64; 2]| {
            let variance = (one + other) * (1.0 - (one + other) / (2 * WORLDS) as f64);
            (one - other).abs() > CLEAR * variance.sqrt()
        })
    }
}

/// Keys of what can be seen of a world: each word that a player knows, and how it plays out by the random numbers of
/// this `seed`, since some of what is hidden shows to nobody until later.
fn traits<G: Hidden>(mut world: G, seed: u64) -> Vec<u64> {
    const PLIES: usize = 100;
    let (mut rng, mut keys) = (Lots::new(seed), Vec::new());
    for player in 0..world.kind().players {
        let text = world.information(player).to_string();
        for (place, word) in text.split(|it: char| !it.is_alphanumeric()).enumerate() {
            keys.extend([key_of(&(player, word)), key_of(&(player, place, word))]);
        }
    }
    for ply in 0..PLIES {
        let moves = legal_moves(&world);
        let Some(mv) = moves.get(rng.below(moves.len())) else { break };
        keys.push(key_of(&(ply, mv)));
        world.play(mv);
    }
    keys.push(key_of(&format!("{:?}", world.turn())));
    keys
}
