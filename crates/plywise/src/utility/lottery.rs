use std::str::FromStr;

use super::{Attitude, Utility, syntax};
use crate::Error;

/// Amounts with their probabilities.
///
/// As text: `0.5: 0, 0.5: 100`. A probability may be a fraction or a percentage, and a prize may be
/// another lottery in brackets, up to 64 deep.
#[derive(Clone, Debug, PartialEq)]
pub struct Lottery(Vec<(f64, f64)>);

/// What a lottery is worth to someone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The mean amount.
    pub expected_value: f64,
    /// The mean utility.
    pub expected_utility: f64,
    /// The sure amount that is worth as much as the lottery.
    pub certainty_equivalent: f64,
    /// The expected value less the certainty equivalent: what being rid of the risk is worth.
    pub risk_premium: f64,
    /// The utility function's attitude to risk.
    pub attitude: Attitude,
}

fn malformed(problem: String) -> Error {
    Error::Utility(format!("bad lottery: {problem}"))
}

impl Lottery {
    /// Takes (probability, amount) pairs. Fails unless the probabilities sum to 1, none is negative,
    /// and the amounts are finite.
    pub fn new(outcomes: impl IntoIterator<Item = (f64, f64)>) -> Result<Lottery, Error> {
        let mut outcomes: Vec<_> = outcomes.into_iter().collect();
        syntax::check_odds(outcomes.iter().map(|outcome| outcome.0)).map_err(malformed)?;
        if let Some((_, amount)) = outcomes.iter().find(|outcome| !outcome.1.is_finite()) {
            return Err(malformed(format!("the amount {amount} is not a finite number")));
        }
        outcomes.retain(|outcome| outcome.0 > 0.0);
        Ok(Lottery(outcomes))
    }

    /// A lottery whose prizes are lotteries.
    pub fn nested(branches: impl IntoIterator<Item = (f64, Lottery)>) -> Result<Lottery, Error> {
        let scaled = |(odds, lottery): (f64, Lottery)| {
            lottery.0.into_iter().map(move |(inner, amount)| (odds * inner, amount))
        };
        Lottery::new(branches.into_iter().flat_map(scaled))
    }

    /// Fails if an amount is outside the utility's domain.
    pub fn judge(&self, utility: Utility) -> Result<Judgement, Error> {
        let expected_value = self.0.iter().map(|(odds, amount)| odds * amount).sum();
        let expected_utility = self
            .0
            .iter()
            .map(|&(odds, amount)| Ok(odds * utility.of(amount)?))
            .sum::<Result<f64, Error>>()?;
        let certainty_equivalent = utility.certainty_equivalent(&self.0, expected_utility);
        let risk_premium = expected_value - certainty_equivalent;
        Ok(Judgement {
            expected_value,
            expected_utility,
            certainty_equivalent,
            risk_premium,
            attitude: utility.attitude(),
        })
    }
}

impl FromStr for Lottery {
    type Err = Error;

    fn from_str(text: &str) -> Result<Lottery, Error> {
        let amount = |(odds, prize)| match syntax::number(prize) {
            Some(amount) => Ok((odds, amount)),
            None => Err(format!("the prize {prize:?} is not a finite number")),
        };
        let outcomes: Result<Vec<_>, String> =
            syntax::prizes(text).and_then(|prizes| prizes.into_iter().map(amount).collect());
        Lottery::new(outcomes.map_err(malformed)?)
    }
}
