use std::fmt;
use std::str::FromStr;

use crate::Error;

/// How someone feels about risk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attitude {
    /// Prefers a lottery's expected value to the lottery.
    Averse,
    /// Has no preference between the two.
    Neutral,
    /// Prefers the lottery.
    Seeking,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Shape {
    #[default]
    Linear,
    Power(f64),
    Log,
    Exponential(f64),
}

/// What an amount is worth. More is always better. The default is linear.
///
/// | text | utility of x | for |
/// | --- | --- | --- |
/// | `linear` | x | any x |
/// | `sqrt`, `square`, `power:R` with R > 0 | x to that power | x ≥ 0 |
/// | `log` | ln x | x > 0 |
/// | `exp:A` with A > 0 | 1 − e^(−Ax) | any x |
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Utility(Shape);

impl Utility {
    /// The utility of an amount. Fails outside the function's domain.
    pub fn of(self, amount: f64) -> Result<f64, Error> {
        self.try_of(amount).ok_or_else(|| {
            let why = match self.0 {
                Shape::Log if amount <= 0.0 => "it needs an amount above 0",
                Shape::Power(_) if amount < 0.0 => "it needs an amount of 0 or more",
                _ => "the result is not a finite number",
            };
            Error::Utility(format!("{amount} is outside the domain of the utility {self}: {why}"))
        })
    }

    pub(crate) fn try_of(self, amount: f64) -> Option<f64> {
        let utility = match self.0 {
            Shape::Linear => amount,
            Shape::Power(_) if amount < 0.0 => return None,
            Shape::Power(0.5) => amount.sqrt(),
            Shape::Power(exponent) => amount.powf(exponent),
            Shape::Log => amount.ln(),
            Shape::Exponential(aversion) => -(-aversion * amount).exp_m1(),
        };
        utility.is_finite().then_some(utility)
    }

    #[inline(always)]
    pub(crate) fn is_linear(self) -> bool {
        matches!(self.0, Shape::Linear)
    }

    /// The attitude to risk that its curve expresses.
    pub fn attitude(self) -> Attitude {
        match self.0 {
            Shape::Linear | Shape::Power(1.0) => Attitude::Neutral,
            Shape::Power(exponent) if exponent > 1.0 => Attitude::Seeking,
            _ => Attitude::Averse,
        }
    }

    /// The sure amount that is worth as much as these (probability, amount) pairs, whose expected
    /// utility is `expected`.
    pub(super) fn certainty_equivalent(self, outcomes: &[(f64, f64)], expected: f64) -> f64 {
        match self.0 {
            Shape::Linear => expected,
            Shape::Power(exponent) => expected.powf(1.0 / exponent),
            Shape::Log => expected.exp(),
            // Large amounts all round to a utility of 1, so they are measured from the least.
            Shape::Exponential(aversion) => {
                let least = outcomes.iter().map(|outcome| outcome.1).fold(f64::INFINITY, f64::min);
                let mean: f64 = outcomes
                    .iter()
                    .map(|(odds, amount)| odds * (-aversion * (amount - least)).exp_m1())
                    .sum();
                least - mean.ln_1p() / aversion
            }
        }
    }
}

impl FromStr for Utility {
    type Err = Error;

    fn from_str(text: &str) -> Result<Utility, Error> {
        let text = text.trim().to_lowercase();
        let parameter = |word: &str| {
            (super::syntax::number(word).filter(|number| *number > 0.0)).ok_or_else(|| {
                Error::Utility(format!(
                    "the utility {text:?} needs a number above 0 after the colon"
                ))
            })
        };
        Ok(Utility(match text.split_once(':').unwrap_or((&text, "")) {
            ("linear", "") => Shape::Linear,
            ("sqrt", "") => Shape::Power(0.5),
            ("square", "") => Shape::Power(2.0),
            ("log", "") => Shape::Log,
            ("power", exponent) => Shape::Power(parameter(exponent)?),
            ("exp", aversion) => Shape::Exponential(parameter(aversion)?),
            _ => {
                return Err(Error::Utility(format!(
                    "there is no utility {text:?}; choose from linear, sqrt, square, log, power:R, exp:A"
                )));
            }
        }))
    }
}

impl fmt::Display for Utility {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Shape::Linear => f.write_str("linear"),
            Shape::Power(0.5) => f.write_str("sqrt"),
            Shape::Power(2.0) => f.write_str("square"),
            Shape::Power(exponent) => write!(f, "power:{exponent}"),
            Shape::Log => f.write_str("log"),
            Shape::Exponential(aversion) => write!(f, "exp:{aversion}"),
        }
    }
}
