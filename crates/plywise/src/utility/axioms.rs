//! By von Neumann and Morgenstern's theorem, preferences obey the axioms just when some utility for
//! the prizes explains them all. Finding one is a linear program.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::preferences::{Mixture, Preferences, Relation, Statement};
use super::syntax::TOLERANCE;
use crate::Error;

/// The least lead, on a scale of utility from 0 to 1, that counts as a strict preference.
const LEAST_MARGIN: f64 = 1e-8;

/// An axiom of rational choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axiom {
    /// Preferences do not run in a circle.
    Transitivity,
    /// Mixing the same third lottery into two others does not change which is preferred. The Allais
    /// paradox breaks it, as does preferring worse odds of the better prize.
    Independence,
}

/// Whether preferences are rational.
#[derive(Clone, Debug, PartialEq)]
pub enum Rationality {
    /// These utilities of the prizes, from 0 to 1, explain every preference.
    Fits(Vec<(String, f64)>),
    /// No utility does.
    #[non_exhaustive]
    Conflict {
        /// The axiom that is broken.
        axiom: Axiom,
        /// Preferences that cannot all hold, though without any one of them the rest can.
        preferences: Vec<String>,
    },
}

impl Preferences {
    /// Finds a utility that fits, or the preferences that rule one out.
    pub fn check(&self) -> Result<Rationality, Error> {
        if let Some(utilities) = fit(self.prizes.len(), &self.statements)? {
            return Ok(Rationality::Fits(self.prizes.iter().cloned().zip(utilities).collect()));
        }
        // If the lotteries cannot even be ranked as wholes, there is a cycle.
        let (count, opaque) = as_wholes(&self.statements);
        let (axiom, count, mut suspects) = match fit(count, &opaque)? {
            None => (Axiom::Transitivity, count, opaque),
            Some(_) => (Axiom::Independence, self.prizes.len(), self.statements.clone()),
        };
        for index in (0..suspects.len()).rev() {
            let removed = suspects.remove(index);
            if fit(count, &suspects)?.is_some() {
                suspects.insert(index, removed);
            }
        }
        Ok(Rationality::Conflict {
            axiom,
            preferences: suspects.into_iter().map(|it| it.source).collect(),
        })
    }
}

fn difference(left: &Mixture, right: &Mixture) -> Mixture {
    let mut difference = left.clone();
    right.iter().for_each(|(&prize, odds)| *difference.entry(prize).or_default() -= odds);
    difference.retain(|_, odds| odds.abs() > TOLERANCE / 1000.0);
    difference
}

/// The statements with each distinct lottery as a prize of its own, and the number of those.
fn as_wholes(statements: &[Statement]) -> (usize, Vec<Statement>) {
    let mut lotteries: Vec<Mixture> = Vec::new();
    let mut whole = |lottery: &Mixture| {
        let place = lotteries
            .iter()
            .position(|known| difference(known, lottery).is_empty())
            .unwrap_or_else(|| {
                lotteries.push(lottery.clone());
                lotteries.len() - 1
            });
        Mixture::from([(place, 1.0)])
    };
    let opaque = statements
        .iter()
        .map(|it| Statement { left: whole(&it.left), right: whole(&it.right), ..it.clone() })
        .collect();
    (lotteries.len(), opaque)
}

/// The utilities that make the narrowest strict preference as wide as it can be.
fn fit(prizes: usize, statements: &[Statement]) -> Result<Option<Vec<f64>>, Error> {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let utilities: Vec<_> = (0..prizes).map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
    let margin = problem.add_var(1.0, (0.0, 1.0));
    for statement in statements {
        let lead = difference(&statement.left, &statement.right);
        let mut terms: Vec<_> =
            lead.into_iter().map(|(prize, odds)| (utilities[prize], odds)).collect();
        terms.extend((statement.relation == Relation::Better).then_some((margin, -1.0)));
        let comparison = if statement.relation == Relation::Indifferent {
            ComparisonOp::Eq
        } else {
            ComparisonOp::Ge
        };
        problem.add_constraint(terms, comparison, 0.0);
    }
    let solution = problem.solve().map_err(|error| {
        Error::Utility(format!("the preferences could not be checked: {error}"))
    })?;
    // Adding 0 turns -0 into 0.
    Ok((solution[margin] > LEAST_MARGIN)
        .then(|| utilities.iter().map(|&it| solution[it] + 0.0).collect()))
}
