use std::collections::BTreeMap;

use super::{Evaluator, Term, Tunable};
use crate::{Game, Player};

/// A sum of entries from a table, such as a value for each piece on each square.
///
/// ```
/// use plywise::{Player, eval::Table};
///
/// struct Board([Option<Player>; 3]);
///
/// let centre_is_best = Table::new([1.0, 5.0, 1.0], |board: &Board, me, tally| {
///     for (square, owner) in board.0.iter().enumerate() {
///         match *owner {
///             Some(owner) if owner == me => tally.add(square),
///             Some(_) => tally.subtract(square),
///             None => {}
///         }
///     }
/// });
/// assert_eq!(centre_is_best.total(&Board([Some(1), Some(0), None]), 0), 4.0);
/// ```
#[derive(Clone, Debug)]
pub struct Table<S, F> {
    entries: S,
    select: F,
}

impl<S: AsRef<[f64]>, F> Table<S, F> {
    /// Takes the entries, and a function that picks those that count for and against a player.
    /// Each thread of a search clones the table, so hold large ones by reference or in an `Arc`.
    #[inline(always)]
    pub fn new<G>(entries: S, select: F) -> Self
    where
        F: Fn(&G, Player, &mut Tally<'_>),
    {
        Table { entries, select }
    }

    /// The estimate for `player`.
    #[inline(always)]
    pub fn total<G>(&self, game: &G, player: Player) -> f64
    where
        F: Fn(&G, Player, &mut Tally<'_>),
    {
        let mut tally = Tally { entries: self.entries.as_ref(), total: 0.0, factors: None };
        (self.select)(game, player, &mut tally);
        tally.total
    }
}

impl<G: Game, S: AsRef<[f64]>, F: Fn(&G, Player, &mut Tally<'_>)> Evaluator<G> for Table<S, F> {
    #[inline(always)]
    fn evaluate(&mut self, game: &G, player: Player) -> f64 {
        self.total(game, player)
    }

    fn breakdown(&mut self, game: &G, player: Player) -> Vec<Term> {
        let (entries, mut factors) = (self.entries.as_ref(), Vec::new());
        (self.select)(
            game,
            player,
            &mut Tally { entries, total: 0.0, factors: Some(&mut factors) },
        );
        let mut amounts = BTreeMap::new();
        factors
            .into_iter()
            .for_each(|(index, factor)| *amounts.entry(index).or_default() += factor);
        let term = |(index, amount): (usize, f64)| {
            Term::new(format!("entry {index}"), amount, entries[index])
        };
        amounts.into_iter().map(term).collect()
    }
}

/// The entries must be held in something that a `Vec` converts to, such as an array or an `Arc`.
impl<G, S, F> Tunable<G> for Table<S, F>
where
    G: Game,
    S: AsRef<[f64]> + TryFrom<Vec<f64>>,
    F: Fn(&G, Player, &mut Tally<'_>),
{
    fn weights(&self) -> Vec<(&'static str, Vec<f64>)> {
        vec![("entries", self.entries.as_ref().to_vec())]
    }

    fn set_weights(&mut self, weights: &[f64]) {
        self.entries = weights.to_vec().try_into().ok().expect("as many weights as before");
    }

    fn factors(&self, game: &G, player: Player, factors: &mut Vec<(usize, f64)>) {
        let mut tally =
            Tally { entries: self.entries.as_ref(), total: 0.0, factors: Some(factors) };
        (self.select)(game, player, &mut tally);
    }
}

/// The running sum of a [`Table`]. An index past the table's end panics.
#[derive(Debug)]
pub struct Tally<'a> {
    entries: &'a [f64],
    total: f64,
    factors: Option<&'a mut Vec<(usize, f64)>>,
}

impl Tally<'_> {
    /// Counts an entry for the player.
    #[inline(always)]
    pub fn add(&mut self, index: usize) {
        self.count(index, 1.0);
    }

    /// Counts an entry against the player.
    #[inline(always)]
    pub fn subtract(&mut self, index: usize) {
        self.count(index, -1.0);
    }

    #[inline(always)]
    fn count(&mut self, index: usize, factor: f64) {
        self.total += factor * self.entries[index];
        if let Some(factors) = &mut self.factors {
            factors.push((index, factor));
        }
    }
}
