//! Any game and its evaluator behind one type, so that a program compiles these algorithms once.
//!
//! That costs a few virtual calls for each node, beside the allocations that they already make there.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::Textbook;
use crate::game::{Cursor, Kind, key_of, legal_moves, moves_at};
use crate::{Error, Evaluator, Game, Limits, Player, Report, Turn, Value};

impl Textbook {
    /// Gives what [`search`](Textbook::search) gives.
    pub(crate) fn search_erased<G: Game, E: Evaluator<G> + Clone>(
        &self,
        game: &G,
        evaluator: E,
        limits: &Limits,
    ) -> Result<Report<G::Move>, Error> {
        let typed = Typed { cursor: Cursor::new(game.clone()), evaluator };
        Ok(self.search_dyn(Box::new(typed), limits)?.map_lines(|line| moves_at(game, line)))
    }

    #[inline(never)]
    fn search_dyn<'a>(
        &self,
        cursor: Box<dyn DynGame<'a> + 'a>,
        limits: &Limits,
    ) -> Result<Report<usize>, Error> {
        self.search(&Erased(RefCell::new(cursor)), Inside, limits)
    }
}

/// A [`Cursor`] and its evaluator, without their types.
trait DynGame<'a> {
    /// A cursor at the same position, which cannot go back from there.
    fn fork(&self) -> Box<dyn DynGame<'a> + 'a>;
    fn turn(&self) -> Turn;
    fn kind(&self) -> Kind;
    /// Only a seeded shuffle asks, which tells positions with no key apart by their moves.
    fn key(&self) -> Option<u64>;
    fn payoff_range(&self) -> Option<RangeInclusive<f64>>;
    fn payoff_sum_bound(&self) -> Option<f64>;
    fn count_moves(&mut self) -> usize;
    fn probability(&mut self, index: usize) -> f64;
    fn reward(&mut self, index: usize) -> f64;
    fn priority(&mut self, index: usize) -> i16;
    fn move_code(&mut self, index: usize) -> u16;
    fn play(&mut self, index: usize);
    /// Also tells the evaluator.
    fn undo(&mut self);
    fn reset(&mut self);
    fn push(&mut self, index: usize);
    fn evaluate(&mut self, player: Player) -> f64;
    fn expectation(&mut self, player: Player) -> f64;
    fn known_value(&mut self) -> Option<Value>;
}

struct Typed<G: Game, E> {
    cursor: Cursor<G>,
    evaluator: E,
}

impl<'a, G: Game + 'a, E: Evaluator<G> + Clone + 'a> DynGame<'a> for Typed<G, E> {
    fn fork(&self) -> Box<dyn DynGame<'a> + 'a> {
        let cursor = Cursor::new(self.cursor.game.clone());
        Box::new(Typed { cursor, evaluator: self.evaluator.clone() })
    }

    fn turn(&self) -> Turn {
        self.cursor.game.turn()
    }

    fn kind(&self) -> Kind {
        self.cursor.game.kind()
    }

    fn key(&self) -> Option<u64> {
        self.cursor.game.key().or_else(|| Some(key_of(&legal_moves(&self.cursor.game)[..])))
    }

    fn payoff_range(&self) -> Option<RangeInclusive<f64>> {
        self.cursor.game.payoff_range()
    }

    fn payoff_sum_bound(&self) -> Option<f64> {
        self.cursor.game.payoff_sum_bound()
    }

    fn count_moves(&mut self) -> usize {
        self.cursor.list().1.len()
    }

    fn probability(&mut self, index: usize) -> f64 {
        let (game, moves) = self.cursor.list();
        game.probability(&moves[index])
    }

    fn reward(&mut self, index: usize) -> f64 {
        let (game, moves) = self.cursor.list();
        game.reward(&moves[index])
    }

    fn priority(&mut self, index: usize) -> i16 {
        let (game, moves) = self.cursor.list();
        game.priority(&moves[index])
    }

    fn move_code(&mut self, index: usize) -> u16 {
        let (game, moves) = self.cursor.list();
        game.move_code(&moves[index])
    }

    fn play(&mut self, index: usize) {
        self.cursor.play(index);
    }

    fn undo(&mut self) {
        self.cursor.undo();
        self.evaluator.pop();
    }

    fn reset(&mut self) {
        self.evaluator.reset(&self.cursor.game);
    }

    fn push(&mut self, index: usize) {
        let (game, moves) = self.cursor.list();
        self.evaluator.push(game, &moves[index]);
    }

    fn evaluate(&mut self, player: Player) -> f64 {
        self.evaluator.evaluate(&self.cursor.game, player)
    }

    fn expectation(&mut self, player: Player) -> f64 {
        self.evaluator.expectation(&self.cursor.game, player)
    }

    fn known_value(&mut self) -> Option<Value> {
        self.evaluator.known_value(&self.cursor.game)
    }
}

/// It has only the hooks that the textbook algorithms call.
struct Erased<'a>(RefCell<Box<dyn DynGame<'a> + 'a>>);

impl Clone for Erased<'_> {
    fn clone(&self) -> Self {
        Erased(RefCell::new(self.0.borrow().fork()))
    }
}

impl Game for Erased<'_> {
    type Move = usize;

    const UNDO: bool = true;

    fn turn(&self) -> Turn {
        self.0.borrow().turn()
    }

    fn moves(&self, moves: &mut Vec<usize>) {
        moves.extend(0..self.0.borrow_mut().count_moves());
    }

    fn play(&mut self, &index: &usize) {
        self.0.get_mut().play(index);
    }

    fn undo(&mut self, _: &usize) {
        self.0.get_mut().undo();
    }

    fn probability(&self, &index: &usize) -> f64 {
        self.0.borrow_mut().probability(index)
    }

    fn kind(&self) -> Kind {
        self.0.borrow().kind()
    }

    fn reward(&self, &index: &usize) -> f64 {
        self.0.borrow_mut().reward(index)
    }

    fn payoff_range(&self) -> Option<RangeInclusive<f64>> {
        self.0.borrow().payoff_range()
    }

    fn payoff_sum_bound(&self) -> Option<f64> {
        self.0.borrow().payoff_sum_bound()
    }

    fn key(&self) -> Option<u64> {
        self.0.borrow().key()
    }

    fn priority(&self, &index: &usize) -> i16 {
        self.0.borrow_mut().priority(index)
    }

    fn move_code(&self, &index: &usize) -> u16 {
        self.0.borrow_mut().move_code(index)
    }
}

/// The evaluator that the cursor holds.
struct Inside;

impl Evaluator<Erased<'_>> for Inside {
    fn evaluate(&mut self, game: &Erased<'_>, player: Player) -> f64 {
        game.0.borrow_mut().evaluate(player)
    }

    fn expectation(&mut self, game: &Erased<'_>, player: Player) -> f64 {
        game.0.borrow_mut().expectation(player)
    }

    fn known_value(&mut self, game: &Erased<'_>) -> Option<Value> {
        game.0.borrow_mut().known_value()
    }

    fn reset(&mut self, game: &Erased<'_>) {
        game.0.borrow_mut().reset();
    }

    fn push(&mut self, game: &Erased<'_>, &index: &usize) {
        game.0.borrow_mut().push(index);
    }
}
