//! Any game and its evaluator behind one type, so that a program compiles these algorithms once.
//!
//! That costs a few virtual calls for each node, beside the allocations that they already make there.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::Textbook;
use crate::game::{Kind, Step, key_of, legal_moves};
use crate::{Error, Evaluator, Game, Limits, Player, Report, Turn, Value};

impl Textbook {
    /// Gives what [`search`](Textbook::search) gives.
    pub(crate) fn search_erased<G: Game, E: Evaluator<G> + Clone>(
        &self,
        game: &G,
        evaluator: E,
        limits: &Limits,
    ) -> Result<Report<G::Move>, Error> {
        let report = self.search_cursor(Box::new(Typed::new(game.clone(), evaluator)), limits)?;
        Ok(report.map_lines(|line| {
            let (mut game, mut moves) = (game.clone(), Vec::new());
            let find_and_play = |&place: &usize| {
                moves.clear();
                game.moves(&mut moves);
                game.play(&moves[place]);
                moves.swap_remove(place)
            };
            line.iter().map(find_and_play).collect()
        }))
    }

    #[inline(never)]
    fn search_cursor<'a>(
        &self,
        cursor: Box<dyn Cursor<'a> + 'a>,
        limits: &Limits,
    ) -> Result<Report<usize>, Error> {
        self.search(&Erased(RefCell::new(cursor)), Inside, limits)
    }
}

/// A position that moves about its game's tree. A move is its place in the list of [`Game::moves`].
trait Cursor<'a> {
    /// A cursor at the same position, which cannot go back from there.
    fn fork(&self) -> Box<dyn Cursor<'a> + 'a>;
    fn turn(&self) -> Turn;
    fn kind(&self) -> Kind;
    /// Only a seeded shuffle asks, which tells positions with no key apart by their moves.
    fn key(&self) -> Option<u64>;
    fn payoff_range(&self) -> Option<RangeInclusive<f64>>;
    fn payoff_sum_bound(&self) -> Option<f64>;
    fn count_moves(&mut self) -> usize;
    fn probability(&mut self, place: usize) -> f64;
    fn reward(&mut self, place: usize) -> f64;
    fn priority(&mut self, place: usize) -> i16;
    fn move_code(&mut self, place: usize) -> u16;
    fn play(&mut self, place: usize);
    /// Also tells the evaluator.
    fn undo(&mut self, place: usize);
    fn reset(&mut self);
    fn push(&mut self, place: usize);
    fn evaluate(&mut self, player: Player) -> f64;
    fn expectation(&mut self, player: Player) -> f64;
    fn known_value(&mut self) -> Option<Value>;
}

struct Typed<G: Game, E> {
    game: G,
    evaluator: E,
    steps: Vec<Step<G>>,
    /// For each position on the way here. Those past it are kept for their memory.
    lists: Vec<Vec<G::Move>>,
}

impl<G: Game, E> Typed<G, E> {
    fn new(game: G, evaluator: E) -> Self {
        Typed { game, evaluator, steps: Vec::new(), lists: vec![Vec::new()] }
    }

    /// Star2 comes back to a position with moves that it listed on an earlier visit, so any use of a
    /// move may be the first.
    fn listed(&mut self) -> (&G, &[G::Move]) {
        let moves = &mut self.lists[self.steps.len()];
        if moves.is_empty() {
            self.game.moves(moves);
        }
        (&self.game, moves)
    }
}

impl<'a, G: Game + 'a, E: Evaluator<G> + Clone + 'a> Cursor<'a> for Typed<G, E> {
    fn fork(&self) -> Box<dyn Cursor<'a> + 'a> {
        Box::new(Typed::new(self.game.clone(), self.evaluator.clone()))
    }

    fn turn(&self) -> Turn {
        self.game.turn()
    }

    fn kind(&self) -> Kind {
        self.game.kind()
    }

    fn key(&self) -> Option<u64> {
        self.game.key().or_else(|| Some(key_of(&legal_moves(&self.game)[..])))
    }

    fn payoff_range(&self) -> Option<RangeInclusive<f64>> {
        self.game.payoff_range()
    }

    fn payoff_sum_bound(&self) -> Option<f64> {
        self.game.payoff_sum_bound()
    }

    fn count_moves(&mut self) -> usize {
        self.listed().1.len()
    }

    fn probability(&mut self, place: usize) -> f64 {
        let (game, moves) = self.listed();
        game.probability(&moves[place])
    }

    fn reward(&mut self, place: usize) -> f64 {
        let (game, moves) = self.listed();
        game.reward(&moves[place])
    }

    fn priority(&mut self, place: usize) -> i16 {
        let (game, moves) = self.listed();
        game.priority(&moves[place])
    }

    fn move_code(&mut self, place: usize) -> u16 {
        let (game, moves) = self.listed();
        game.move_code(&moves[place])
    }

    fn play(&mut self, place: usize) {
        self.listed();
        self.steps.push(Step::play(&mut self.game, &self.lists[self.steps.len()][place]));
        match self.lists.get_mut(self.steps.len()) {
            Some(moves) => moves.clear(),
            None => self.lists.push(Vec::new()),
        }
    }

    fn undo(&mut self, place: usize) {
        if let Some(step) = self.steps.pop() {
            step.undo(&mut self.game, &self.lists[self.steps.len()][place]);
            self.evaluator.pop();
        }
    }

    fn reset(&mut self) {
        self.evaluator.reset(&self.game);
    }

    fn push(&mut self, place: usize) {
        self.listed();
        self.evaluator.push(&self.game, &self.lists[self.steps.len()][place]);
    }

    fn evaluate(&mut self, player: Player) -> f64 {
        self.evaluator.evaluate(&self.game, player)
    }

    fn expectation(&mut self, player: Player) -> f64 {
        self.evaluator.expectation(&self.game, player)
    }

    fn known_value(&mut self) -> Option<Value> {
        self.evaluator.known_value(&self.game)
    }
}

/// It has only the hooks that the textbook algorithms call.
struct Erased<'a>(RefCell<Box<dyn Cursor<'a> + 'a>>);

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

    fn play(&mut self, &place: &usize) {
        self.0.get_mut().play(place);
    }

    fn undo(&mut self, &place: &usize) {
        self.0.get_mut().undo(place);
    }

    fn probability(&self, &place: &usize) -> f64 {
        self.0.borrow_mut().probability(place)
    }

    fn kind(&self) -> Kind {
        self.0.borrow().kind()
    }

    fn reward(&self, &place: &usize) -> f64 {
        self.0.borrow_mut().reward(place)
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

    fn priority(&self, &place: &usize) -> i16 {
        self.0.borrow_mut().priority(place)
    }

    fn move_code(&self, &place: &usize) -> u16 {
        self.0.borrow_mut().move_code(place)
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

    fn push(&mut self, game: &Erased<'_>, &place: &usize) {
        game.0.borrow_mut().push(place);
    }
}
