//! The engine tier: iterative deepening over a principal-variation search, on many threads.

mod claims;
mod correction;
mod deepening;
mod evaluation;
mod histories;
mod history_updates;
mod known;
mod margins;
mod options;
mod ordering;
mod policy;
mod probing;
mod pruning;
mod pvs;
mod quiescence;
mod reductions;
mod worker;

use std::thread;

use histories::Histories;
pub use options::Options;
use worker::Worker;

use super::budget::{Budget, Halt};
use super::score::MAX_PLY;
use super::table::TranspositionTable;
use super::{Limits, Report, STACK_BYTES};
use crate::game::legal_moves;
use crate::{Error, Evaluator, Game, Turn};

/// The strongest search for two-player zero-sum games without chance.
///
/// It owns an evaluator and a transposition table, so make one and use it for many searches.
/// The [crate's front page](crate) has an example.
///
/// ```
#[doc = include_str!("../../hidden_nim.md")]
/// use plywise::search::Options;
/// use plywise::{Engine, Limits, Value, eval::Zero};
///
/// let mut engine = Engine::with_options(Zero, Options::new().top(3))?;
/// let report = engine.search(&Nim(5, 0), &Limits::new().depth(5))?;
/// assert_eq!((report.best_move(), report.value), (Some(&1), Value::Win(3)));
/// assert!(report.top[1].value < Value::DRAW);
/// # Ok::<(), plywise::Error>(())
/// ```
pub struct Engine<E> {
    evaluator: E,
    options: Options,
    table: TranspositionTable,
    /// One for each thread.
    histories: Vec<Histories>,
    must_forget: bool,
}

impl<E> Engine<E> {
    /// An engine with the default [`Options`].
    ///
    /// # Panics
    /// If there is no memory for the default table.
    pub fn new(evaluator: E) -> Engine<E> {
        Engine::with_options(evaluator, Options::new()).expect("memory for the default table")
    }

    /// Fails if the table does not fit in memory.
    pub fn with_options(evaluator: E, options: Options) -> Result<Engine<E>, Error> {
        let table = TranspositionTable::new(options.hash_bytes)?;
        Ok(Engine { evaluator, options, table, histories: Vec::new(), must_forget: false })
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options. If a new table does not fit in memory, the old options stay.
    pub fn set_options(&mut self, options: Options) -> Result<(), Error> {
        if options.hash_bytes != self.options.hash_bytes {
            self.table = TranspositionTable::new(options.hash_bytes)?;
        }
        let style = |it: &Options| (it.exact, it.pruning, it.history, it.hunches);
        self.must_forget |= style(&options) != style(&self.options);
        self.options = options;
        Ok(())
    }

    /// Drops what [`Options::remember`] has kept, as before a new game.
    pub fn forget(&mut self) {
        self.must_forget = true;
    }

    /// Makes each thread's memory ready for `game`, which the next search would do on its own time.
    pub fn warm_up<G: Game>(&mut self, game: &G) {
        let forget = std::mem::take(&mut self.must_forget) || !self.options.remember;
        if forget {
            self.table.forget();
        }
        self.histories
            .resize_with(self.options.threads.clamp(1, Options::MAX_THREADS), Histories::new);
        for histories in &mut self.histories {
            histories.prepare(game, forget);
        }
    }

    /// Finds the best move. Unless the game is over there is one, however tight the limits.
    pub fn search<G>(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error>
    where
        G: Game<Move: Send> + Send,
        E: Evaluator<G> + Clone + Send,
    {
        self.search_with(game, limits, &[], |_| {})
    }

    /// As [`search`](Engine::search), but passes over the `banned` moves, unless there are no
    /// others, and calls `progress` after each completed depth.
    pub fn search_with<G>(
        &mut self,
        game: &G,
        limits: &Limits,
        banned: &[G::Move],
        mut progress: impl FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error>
    where
        G: Game<Move: Send> + Send,
        E: Evaluator<G> + Clone + Send,
    {
        game.kind().require_duel("pvs")?;
        self.run(game, limits, banned, &mut progress).map_err(|halt| halt.into_error(MAX_PLY))
    }

    fn run<G>(
        &mut self,
        game: &G,
        limits: &Limits,
        banned: &[G::Move],
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Halt>
    where
        G: Game<Move: Send> + Send,
        E: Evaluator<G> + Clone + Send,
    {
        let player = match game.turn() {
            Turn::Player(player) => player,
            Turn::Chance => return Err(Halt::UndeclaredChance),
            Turn::Over(outcome) => return Ok(Report::settled(outcome.value(0, 0))),
        };
        let budget = &Budget::start(limits);
        let mut moves = legal_moves(game);
        if moves.iter().any(|mv| !banned.contains(mv)) {
            moves.retain(|mv| !banned.contains(mv));
        }
        self.warm_up(game);
        self.table.age();
        let (table, options) = (&self.table, &self.options);
        let (own, helpers) = self.histories.split_at_mut(1);

        let mut report = thread::scope(|scope| {
            for histories in helpers {
                let (game, evaluator) = (game.clone(), self.evaluator.clone());
                let moves = moves.clone();
                let help = move || {
                    // A helper's work reaches the result through the table alone.
                    let mut worker =
                        Worker::new(game, evaluator, options, table, histories, budget);
                    worker.deepen(player, moves, None).ok();
                };
                // If the system has no thread to give, the search runs on fewer.
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help).ok();
            }
            let _finish = budget.finish_on_drop();
            let evaluator = self.evaluator.clone();
            Worker::new(game.clone(), evaluator, options, table, &mut own[0], budget).deepen(
                player,
                moves,
                Some(progress),
            )
        })?;
        (report.nodes, report.elapsed) = (budget.nodes(), budget.elapsed());
        Ok(report)
    }
}
