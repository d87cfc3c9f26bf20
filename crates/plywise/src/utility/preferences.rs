//! Stated preferences between lotteries, as text.

use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;

use super::syntax;
use crate::Error;

const MAX_STATEMENTS: usize = 200;
const MAX_PRIZES: usize = 200;

/// The probability of each prize, by its place in [`Preferences::prizes`].
pub(super) type Mixture = BTreeMap<usize, f64>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Better,
    AtLeastAsGood,
    Indifferent,
}

#[derive(Clone, Debug)]
pub(super) struct Statement {
    pub(super) left: Mixture,
    pub(super) relation: Relation,
    pub(super) right: Mixture,
    /// As written, with its line number.
    pub(super) source: String,
}

/// What someone says about lotteries.
///
/// Each line names a lottery or compares some, with `>`, `>=`, `~`, `<=` or `<`. A prize is a number
/// or a word, and `#` starts a comment. There may be up to 200 comparisons and 200 prizes.
///
/// ```
/// use plywise::utility::{Axiom, Preferences, Rationality};
///
/// let allais: Preferences = "
///     gamble = 0.8: 4000, 0.2: 0
///     3000 > gamble
///     (0.25: gamble, 0.75: 0) > (0.25: 3000, 0.75: 0)
/// ".parse()?;
/// assert!(matches!(allais.check()?, Rationality::Conflict { axiom: Axiom::Independence, .. }));
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Preferences {
    pub(super) prizes: Vec<String>,
    pub(super) statements: Vec<Statement>,
    lotteries: HashMap<String, Mixture>,
}

impl FromStr for Preferences {
    type Err = Error;

    fn from_str(text: &str) -> Result<Preferences, Error> {
        let mut preferences = Preferences::default();
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.split('#').next().unwrap_or_default().trim();
            (preferences.read_line(line, number))
                .map_err(|problem| Error::Utility(format!("line {number}: {problem}")))?;
        }
        match preferences.statements.is_empty() {
            true => Err(Error::Utility(
                "no preference is stated; write one on each line, as A > B".into(),
            )),
            false => Ok(preferences),
        }
    }
}

impl Preferences {
    fn read_line(&mut self, line: &str, number: usize) -> Result<(), String> {
        const SIGNS: [char; 5] = ['>', '<', '≥', '≤', '~'];
        let spellings =
            [(">=", "≥"), ("<=", "≤"), ("≻", ">"), ("≺", "<"), ("≽", "≥"), ("≼", "≤"), ("∼", "~")];
        let plain =
            spellings.iter().fold(line.to_owned(), |line, (from, to)| line.replace(from, to));
        if !plain.contains(SIGNS) {
            return match line.split_once('=') {
                Some((name, lottery)) => self.define(name.trim(), lottery),
                None if line.is_empty() => Ok(()),
                None => {
                    Err("write NAME = LOTTERY, or compare lotteries with >, >=, ~, <= or <".into())
                }
            };
        }
        let sides: Vec<&str> = plain.split(SIGNS).collect();
        for (pair, sign) in sides.windows(2).zip(plain.matches(SIGNS)) {
            let (first, second) = (self.mixture(pair[0])?, self.mixture(pair[1])?);
            let (left, right) =
                if matches!(sign, "<" | "≤") { (second, first) } else { (first, second) };
            let relation = match sign {
                ">" | "<" => Relation::Better,
                "~" => Relation::Indifferent,
                _ => Relation::AtLeastAsGood,
            };
            let source = format!("line {number}: {} {sign} {}", pair[0].trim(), pair[1].trim());
            self.statements.push(Statement { left, relation, right, source });
            if self.statements.len() > MAX_STATEMENTS {
                return Err(format!("there are more than {MAX_STATEMENTS} comparisons"));
            }
        }
        Ok(())
    }

    fn define(&mut self, name: &str, lottery: &str) -> Result<(), String> {
        let mixture = self.mixture(lottery)?;
        if name.is_empty() || syntax::number(name).is_some() {
            return Err(format!("{name:?} cannot name a lottery; use a word"));
        } else if self.lotteries.contains_key(name) || self.prizes.iter().any(|prize| prize == name)
        {
            return Err(format!(
                "{name:?} is already in use; name each lottery once, before it is used"
            ));
        }
        self.lotteries.insert(name.to_owned(), mixture);
        Ok(())
    }

    fn mixture(&mut self, text: &str) -> Result<Mixture, String> {
        let mut mixture = Mixture::new();
        for (odds, prize) in syntax::prizes(text)?.into_iter().filter(|prize| prize.0 > 0.0) {
            if let Some(lottery) = self.lotteries.get(prize) {
                lottery
                    .iter()
                    .for_each(|(&place, inner)| *mixture.entry(place).or_default() += odds * inner);
                continue;
            } else if prize.contains('=') {
                return Err(format!("{prize:?} is no prize; write ~ for indifference"));
            }
            // 100 and 1e2 are one prize.
            let prize = syntax::number(prize).map_or(prize.to_owned(), |amount| amount.to_string());
            let place = self.prizes.iter().position(|known| *known == prize).unwrap_or_else(|| {
                self.prizes.push(prize);
                self.prizes.len() - 1
            });
            if place >= MAX_PRIZES {
                return Err(format!("there are more than {MAX_PRIZES} prizes"));
            }
            *mixture.entry(place).or_default() += odds;
        }
        Ok(mixture)
    }
}
