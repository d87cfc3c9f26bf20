//! The description of a game: the [`Game`] trait and the types that it speaks in.

pub mod conformance;
mod cursor;
mod features;
mod hidden;
mod indexed;
mod inputs;
mod key;
mod kind;
mod perft;
mod pruning;
mod step;
mod tuning;
mod turn;

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

pub(crate) use cursor::{Cursor, moves_at};
pub use features::{Changes, FeatureSet, Features};
pub(crate) use hidden::weighted_index;
pub use hidden::{Hidden, Lots};
pub use indexed::Indexed;
pub use inputs::{Inputs, OwnFeatures};
pub use key::key_of;
pub(crate) use key::{KeyHasher, mix};
pub use kind::Kind;
pub use perft::perft;
pub use pruning::Pruning;
pub(crate) use step::Step;
pub use tuning::{Knob, Tuning};
pub use turn::{Outcome, Payoffs, Player, Turn};

use crate::Value;

const HASHED_HISTORY_SLOTS: usize = 256;

/// A position of a game, and the rules that lead on from it. One that hides things is also [`Hidden`].
///
/// A game needs [`turn`](Game::turn), [`moves`](Game::moves) and [`play`](Game::play), and
/// [`probability`](Game::probability) if it has uneven chance. Every other method is a hook whose
/// default is correct, if slower. [`key`](Game::key) is the one that gains most.
///
/// Methods that list moves are handed an empty list. Methods that take a move are handed a legal
/// one, before it is played. [`conformance`] checks the rules stated here.
pub trait Game: Clone {
    /// A player's move, or an outcome of chance.
    type Move: Clone + Eq + Hash + Debug;

    /// Who acts now, or how the game ended. Turns need not alternate.
    fn turn(&self) -> Turn;

    /// Lists the legal moves, or the outcomes of chance. Unless the game is over there is at least
    /// one. Listing likely good moves first makes the search faster.
    fn moves(&self, moves: &mut Vec<Self::Move>);

    /// Plays a legal move.
    fn play(&mut self, mv: &Self::Move);

    /// The probability of an outcome when chance acts. By default all are equally likely.
    fn probability(&self, _outcome: &Self::Move) -> f64 {
        1.0 / self.count_moves(&mut Vec::new()) as f64
    }

    /// What kind of game this is. By default: two players, zero-sum, no chance.
    fn kind(&self) -> Kind {
        Kind::new()
    }

    /// The points that the mover earns by `mv`, on top of the final payoff. In a zero-sum game the
    /// opponent loses as many. Points earned so far stay out of the key and the evaluation.
    fn reward(&self, _mv: &Self::Move) -> f64 {
        0.0
    }

    /// Bounds on all that any player can still get from here: rewards, with the final payoff or
    /// an evaluator's [expectation](crate::Evaluator::expectation). Chance nodes are pruned by them.
    /// For two players who win or lose, they are `-1.0..=1.0`.
    fn payoff_range(&self) -> Option<RangeInclusive<f64>> {
        None
    }

    /// The most that all players together can still get. With
    /// [`payoff_range`](Game::payoff_range), it lets max^n prune.
    fn payoff_sum_bound(&self) -> Option<f64> {
        None
    }

    // Positions

    /// A number that tells this position, with who is to act, from all others. Without one there
    /// is no transposition table. For a type that derives `Hash`, return `Some(key_of(self))`.
    ///
    /// It may leave out history that only draw and repetition rules need.
    fn key(&self) -> Option<u64> {
        None
    }

    /// The [`key`](Game::key) after `mv`, if it can be found without playing the move. The engine then
    /// starts to load the table's entry sooner.
    fn key_after(&self, _mv: &Self::Move) -> Option<u64> {
        None
    }

    /// The key for exact solving. It covers all history that can change the result, and mirror
    /// images of a position may share it.
    fn solver_key(&self) -> Option<u64> {
        self.key()
    }

    /// Whether the engine should use its table here, with `depth` plies left to search, or 0 in
    /// quiescence. A lookup costs a cache miss, which a forced move or a shallow search of a fast game may not repay.
    fn is_worth_remembering(&self, _depth: u32) -> bool {
        true
    }

    /// Whether the game has [`undo`](Game::undo). If not, the search clones it before each move.
    const UNDO: bool = false;

    /// Takes back `mv`, the last move played. Used only if [`UNDO`](Game::UNDO) is set.
    fn undo(&mut self, _mv: &Self::Move) {}

    /// Whether a clone costs far less than a move, as for a game in Python. Monte Carlo search then
    /// keeps a position in each node.
    fn prefers_copies(&self) -> bool {
        false
    }

    /// How the game ends after random moves from here, for a game with no rewards that can tell far sooner than
    /// by playing them one by one, as one in another language can.
    fn playout(&self, _seed: u64) -> Option<Outcome> {
        None
    }

    /// [`turn`](Game::turn), except that it may name a player who has lost or drawn by having no
    /// move, where that takes time to see. [`moves`](Game::moves) then lists none.
    fn quick_turn(&self) -> Turn {
        self.turn()
    }

    /// Whether [`moves`](Game::moves) still applies if draw and repetition rules are set aside, as
    /// they are in [`perft`] and by players who claim no draw. It may then list none.
    fn can_continue(&self) -> bool {
        !matches!(self.quick_turn(), Turn::Over(_))
    }

    /// If this position also stood fewer than `within` plies ago: its value for the player to
    /// move, should both sides keep repeating. The engine then searches it no further.
    fn repetition(&self, _within: u32) -> Option<Value> {
        None
    }

    /// How many plies a line can last, at the least, before a limit on moves or an earlier position
    /// can end it, if the line itself repeats no position. A win that was found under another history
    /// is trusted only within that many. Only games whose [`key`](Game::key) leaves out history need it.
    fn safe_plies(&self) -> u32 {
        u32::MAX
    }

    /// Bounds on the value under perfect play, for the player to move. The solver skips what they
    /// rule out. Asked only of positions that have a move.
    fn bounds(&self) -> RangeInclusive<Value> {
        Value::Loss(1)..=Value::Win(1)
    }

    // Moves

    /// The number of legal moves. `scratch` is there to list them in, if need be.
    fn count_moves(&self, scratch: &mut Vec<Self::Move>) -> usize {
        self.moves(scratch);
        scratch.len()
    }

    /// Lists the moves that need a search. If some move wins at once, it may be listed alone.
    /// Moves after which the opponent wins at once may be left out, as long as one move remains.
    fn candidate_moves(&self, moves: &mut Vec<Self::Move>) {
        self.moves(moves);
    }

    /// Whether `mv` changes the evaluation sharply, as a capture does. The engine tries such moves
    /// early and follows them past its depth limit. Goes with [`noisy_moves`](Game::noisy_moves).
    fn is_noisy(&self, _mv: &Self::Move) -> bool {
        false
    }

    /// Lists the legal moves that are [noisy](Game::is_noisy).
    fn noisy_moves(&self, _moves: &mut Vec<Self::Move>) {}

    /// Lists the [candidate moves](Game::candidate_moves) that are not noisy.
    fn quiet_moves(&self, moves: &mut Vec<Self::Move>) {
        self.candidate_moves(moves);
        moves.retain(|mv| !self.is_noisy(mv));
    }

    /// A hint at how good `mv` is. Higher ones are tried first; what the search has learned about
    /// the moves breaks ties. In a selective search, that may outweigh it among noisy moves.
    fn priority(&self, _mv: &Self::Move) -> i16 {
        0
    }

    /// A code by which the search remembers `mv`. Moves that share one are only ordered worse.
    /// Games from self-play are stored by these codes, so they last only as long as the codes do.
    fn move_code(&self, mv: &Self::Move) -> u16 {
        key_of(mv) as u16
    }

    /// The legal move with this [code](Game::move_code), if it can be found without listing the
    /// moves. The code may come from any other position.
    fn move_from_code(&self, _code: u16) -> Option<Self::Move> {
        None
    }

    /// Keys of two parts of the position that change slowly, such as its pawns. With
    /// [`Pruning::corrections`], the engine learns how the evaluator errs wherever a part recurs. A
    /// selective search also keeps a move history for each value of the first.
    fn part_keys(&self) -> [u64; 2] {
        [0; 2]
    }

    /// The number of values that [`history_slot`](Game::history_slot) takes. Up to 1,024 are told
    /// apart.
    fn history_slots(&self) -> usize {
        HASHED_HISTORY_SLOTS
    }

    /// Groups moves that are the same idea, such as one kind of piece going to one square. The
    /// engine learns which ideas answer which, for each player.
    fn history_slot(&self, mv: &Self::Move) -> usize {
        key_of(mv) as usize % HASHED_HISTORY_SLOTS
    }

    // Selective search

    /// The techniques that may change the result which suit this game. By default, none.
    fn pruning(&self) -> Pruning {
        Pruning::none()
    }

    /// Whether the player to move must answer a threat, such as a check. The engine neither
    /// evaluates nor prunes such a position.
    fn in_danger(&self) -> bool {
        false
    }

    /// Whether `mv` puts the opponent [in danger](Game::in_danger). The engine spares such moves
    /// from futility pruning.
    fn is_forcing(&self, _mv: &Self::Move) -> bool {
        false
    }

    /// Whether the mover gains at least `threshold` from `mv` and the exchange that follows, in
    /// hundredths of the evaluator's [unit](crate::Evaluator::unit). Say yes if in doubt.
    fn exchange_gains(&self, _mv: &Self::Move, _threshold: i32) -> bool {
        true
    }

    /// Whether to imagine a pass here, for [null-move pruning](Pruning::null_move). Say no where
    /// having to move can hurt.
    fn can_pass(&self) -> bool {
        false
    }

    /// Hands the turn to the opponent. Used only where [`can_pass`](Game::can_pass) allows it.
    fn pass(&mut self) {}

    /// Takes back a [`pass`](Game::pass). Used only if [`UNDO`](Game::UNDO) is set.
    fn undo_pass(&mut self) {}
}

/// The legal moves as a new list, which is empty if the game is over.
pub fn legal_moves<G: Game>(game: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    if !matches!(game.turn(), Turn::Over(_)) {
        game.moves(&mut moves);
    }
    moves
}

/// A move at random, unless the game is over: an outcome of chance by its odds, or any move of a player
/// alike. `random` is a random number from 0 to 1, from the generator of your choice.
pub fn random_move<G: Game>(game: &G, random: f64) -> Option<G::Move> {
    let moves = legal_moves(game);
    let (even, is_chance) = (1.0 / moves.len() as f64, game.turn() == Turn::Chance);
    let odds = moves.iter().map(|mv| if is_chance { game.probability(mv) } else { even });
    let drawn = weighted_index(random, odds);
    moves.into_iter().nth(drawn)
}
