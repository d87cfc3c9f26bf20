use std::ops::RangeInclusive;

use crate::Error;
use crate::error::quoted;

/// A rule that a game lets its players vary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// Its name.
    pub key: &'static str,
    /// The value that it has unless one is chosen.
    pub default: &'static str,
    /// What it means.
    pub about: &'static str,
}

impl Rule {
    /// A rule with its name, its usual value and its meaning.
    pub const fn new(key: &'static str, default: &'static str, about: &'static str) -> Rule {
        Rule { key, default, about }
    }
}

/// The values chosen for a game's rules.
///
/// ```
/// use plywise_games::{Notation, Rules, tictactoe::TicTacToe};
///
/// let game = TicTacToe::set_up(&Rules::parse(["size=4x4", "line=3"])?, None)?;
/// assert_eq!(game.position_text(), "..../..../..../....");
/// # Ok::<(), plywise_games::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules(Vec<(String, String)>);

impl Rules {
    /// Every rule at its default.
    pub fn new() -> Rules {
        Rules::default()
    }

    /// Reads settings of the form `KEY=VALUE`.
    pub fn parse(settings: impl IntoIterator<Item: AsRef<str>>) -> Result<Rules, Error> {
        let mut rules = Rules::new();
        for setting in settings {
            let setting = setting.as_ref();
            let Some((key, value)) = setting.split_once('=') else {
                return Err(Error::Rule(format!(
                    "{} is not of the form KEY=VALUE",
                    quoted(setting)
                )));
            };
            let key = key.trim().to_lowercase();
            if rules.get(&key).is_some() {
                return Err(Error::Rule(format!("{} is set twice", quoted(&key))));
            }
            rules.0.push((key, value.trim().to_owned()));
        }
        Ok(rules)
    }

    /// The same, with this value for one rule.
    pub fn with(&self, key: &str, value: &str) -> Rules {
        let others = self.0.iter().filter(|rule| rule.0 != key).cloned();
        Rules(others.chain([(key.into(), value.trim().into())]).collect())
    }

    /// The keys and values chosen.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The value chosen for a rule, if one was.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|(other, _)| *other == key).map(|(_, value)| value)
    }

    /// The whole number chosen for a rule, if one was. Fails unless it is in `range`.
    pub fn number(&self, key: &str, range: RangeInclusive<usize>) -> Result<Option<usize>, Error> {
        let read = |text: &str| {
            text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                let (least, most) = (range.start(), range.end());
                Error::Rule(format!(
                    "{key} must be a whole number from {least} to {most}, not {}",
                    quoted(text)
                ))
            })
        };
        self.get(key).map(read).transpose()
    }

    /// The value that goes with the word chosen for a rule, if one was.
    pub(crate) fn choice<T: Copy>(
        &self,
        key: &str,
        words: [(&str, T); 2],
    ) -> Result<Option<T>, Error> {
        let [(one, _), (other, _)] = words;
        let read = |text: &str| match words.iter().find(|it| it.0.eq_ignore_ascii_case(text)) {
            Some(word) => Ok(word.1),
            None => {
                Err(Error::Rule(format!("{key} must be {one} or {other}, not {}", quoted(text))))
            }
        };
        self.get(key).map(read).transpose()
    }

    pub(crate) fn switch(&self, key: &str) -> Result<Option<bool>, Error> {
        match self.get(key).map(str::to_lowercase).as_deref() {
            Some("true" | "yes") => Ok(Some(true)),
            Some("false" | "no") => Ok(Some(false)),
            _ => self.choice(key, [("on", true), ("off", false)]),
        }
    }

    /// The width and height: those of a `written` position, or of the size rule, or the `usual`.
    pub(crate) fn size(
        &self,
        written: Option<(usize, usize)>,
        usual: (usize, usize),
    ) -> Result<(usize, usize), Error> {
        let read = |text: &str| {
            let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
            (width.trim().parse().ok().zip(height.trim().parse().ok())).ok_or_else(|| {
                Error::Rule(format!(
                    "size must be a width and a height, as 4x4, not {}",
                    quoted(text)
                ))
            })
        };
        match (written, self.get("size").map(read).transpose()?) {
            (Some((width, height)), Some(chosen @ (w, h))) if written != Some(chosen) => Err(
                Error::Position(format!("it is {width}x{height}, but the size rule says {w}x{h}")),
            ),
            (_, chosen) => Ok(written.or(chosen).unwrap_or(usual)),
        }
    }

    /// Each of `known` as `KEY=VALUE`, with its default where none was chosen.
    pub fn spelled_out(&self, known: &[Rule]) -> Vec<String> {
        let value = |rule: &Rule| self.get(rule.key).unwrap_or(rule.default).to_lowercase();
        known.iter().map(|rule| format!("{}={}", rule.key, value(rule))).collect()
    }

    /// Refuses any key that is not among `known`.
    pub fn expect(&self, known: &[Rule]) -> Result<(), Error> {
        let keys: Vec<_> = known.iter().map(|rule| rule.key).collect();
        match self.iter().find(|(key, _)| !keys.contains(key)) {
            None => Ok(()),
            Some((key, _)) => {
                let keys = if keys.is_empty() { "none".into() } else { keys.join(", ") };
                Err(Error::Rule(format!("this game has no rule {}; it has {keys}", quoted(key))))
            }
        }
    }
}
