//! Reads Gambit's extensive form: a header, and then the nodes in preorder.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::source::{Fault, locate, quoted, string};
use super::tokens::number;
use super::{Content, Id, Tree, too_deep};
use crate::Error;
use crate::game::Payoffs;
use crate::search::model::Vector;
use crate::utility::syntax::check_odds;

/// Commas between numbers are optional, and mean nothing.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '\u{feff}' | '\u{1a}')
}

pub(super) fn is_efg(text: &str) -> bool {
    text.trim_start_matches(is_blank)
        .get(..3)
        .is_some_and(|start| start.eq_ignore_ascii_case("efg"))
}

pub(super) fn read(text: &str) -> Result<Tree, Error> {
    let (decisions, lotteries, outcomes) = Default::default();
    let tree = Tree { is_from_gambit: true, ..Tree::empty(None) };
    let reader = Reader { input: Input { text, place: 0 }, tree, decisions, lotteries, outcomes };
    reader.read().map_err(|fault| locate(text, fault))
}

struct Input<'a> {
    text: &'a str,
    place: usize,
}

impl<'a> Input<'a> {
    /// Moves to the next token, and returns the text from there.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.place..].trim_start_matches(is_blank);
        self.place = self.text.len() - rest.len();
        rest
    }

    fn start(&mut self) -> usize {
        self.rest();
        self.place
    }

    fn take(&mut self, symbol: char) -> bool {
        let is_next = self.rest().starts_with(symbol);
        self.place += usize::from(is_next);
        is_next
    }

    fn missing(&mut self, what: &str) -> Fault {
        let reason = match self.rest().split(is_blank).next().unwrap_or_default() {
            "" => format!("the file ends where {what} is due"),
            word => format!("{what} is due here, not {}", quoted(word)),
        };
        (self.place, reason)
    }

    fn word<T>(&mut self, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T, Fault> {
        let word =
            self.rest().split(|c| is_blank(c) || "{}\"".contains(c)).next().unwrap_or_default();
        let value = read(word).ok_or_else(|| self.missing(what))?;
        self.place += word.len();
        Ok(value)
    }

    fn name(&mut self) -> Result<Option<String>, Fault> {
        let Some(rest) = self.rest().strip_prefix('"') else { return Ok(None) };
        let unclosed = || (self.place, "this quote is not closed".into());
        let (name, length) = string(rest, |c| c == '"').ok_or_else(unclosed)?;
        self.place += 1 + length;
        Ok(Some(name))
    }

    /// The items between braces, if those come next.
    fn list<T>(
        &mut self,
        item: impl Fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<Option<Vec<T>>, Fault> {
        if !self.take('{') {
            return Ok(None);
        }
        let mut items = Vec::new();
        while !self.take('}') {
            items.push(item(self)?);
        }
        Ok(Some(items))
    }

    fn listed_name(&mut self) -> Result<String, Fault> {
        self.name()?.ok_or_else(|| self.missing("a name in quotes, or }"))
    }
}

/// Each with its name and probability.
type Actions = Rc<[(String, f64)]>;

/// An inner node that has children still to come.
struct Open {
    id: Id,
    actions: Actions,
    children: usize,
    /// The outcomes of this node and those above it, which every leaf below gets too.
    carried: Vector,
}

struct Reader<'a> {
    input: Input<'a>,
    tree: Tree,
    /// The information sets of players, and those of chance.
    decisions: HashSet<(u8, u64)>,
    lotteries: HashMap<u64, Actions>,
    outcomes: HashMap<u64, Vec<f64>>,
}

impl Reader<'_> {
    fn read(mut self) -> Result<Tree, Fault> {
        self.header()?;
        let mut open = Vec::from_iter(self.node(None)?);
        while let Some(parent) = open.last_mut() {
            if parent.children == parent.actions.len() {
                self.tree.close(parent.id);
                open.pop();
                continue;
            }
            let start = self.input.start();
            let child = self.node(Some(parent))?;
            parent.children += 1;
            open.extend(child);
            if open.len() > Tree::MAX_DEPTH {
                return Err((start, too_deep()));
            }
        }
        match self.input.rest() {
            "" => Ok(self.tree),
            _ => Err((
                self.input.place,
                "the tree has already ended, so an event is missing above".into(),
            )),
        }
    }

    fn header(&mut self) -> Result<(), Fault> {
        for (what, words) in [("EFG", ["efg"; 2]), ("version 2", ["2"; 2]), ("R", ["r", "d"])] {
            self.input.word(what, |word| words.iter().find(|it| it.eq_ignore_ascii_case(word)))?;
        }
        self.input.name()?;
        let start = self.input.start();
        let names = self.input.list(Input::listed_name)?;
        let names = names.ok_or_else(|| self.input.missing("a list of players"))?;
        if !(1..=Payoffs::MAX_PLAYERS).contains(&names.len()) {
            return Err((start, format!("there must be 1 to {} players", Payoffs::MAX_PLAYERS)));
        }
        self.tree.kind = self.tree.kind.players(names.len()).zero_sum(false);
        let named = |(name, number): (String, u8)| {
            if name.is_empty() { format!("P{number}") } else { name }
        };
        self.tree.players = names.into_iter().zip(1..).map(named).collect();
        self.input.name().map(drop)
    }

    fn node(&mut self, parent: Option<&Open>) -> Result<Option<Open>, Fault> {
        let start = self.input.start();
        let letter = self.input.word("a node, which starts with p, c or t,", |word| {
            ["p", "c", "t"].into_iter().find(|it| it.eq_ignore_ascii_case(word))
        })?;
        self.input.name()?;
        let inner = match letter {
            "p" => Some(self.decision()?),
            "c" => Some((Content::Chance, self.lottery()?)),
            _ => None,
        };
        let mut carried = parent.map_or(Vector::default(), |parent| parent.carried);
        carried.iter_mut().zip(self.outcome()?).for_each(|(sum, payoff)| *sum += payoff);
        let event = parent.map(|parent| &parent.actions[parent.children]);
        let (label, odds) = event.map_or(("", 1.0), |(name, odds)| (name, *odds));
        let added = match inner {
            _ if !carried.iter().all(|sum| sum.is_finite()) => {
                Err("the payoffs add up past all numbers".into())
            }
            None => {
                self.tree.add_points(&carried[..self.tree.kind.players], odds, label).map(|_| None)
            }
            Some((_, actions)) if actions.is_empty() => Err("this node has no actions".into()),
            Some((content, actions)) => self
                .tree
                .add(content, odds, label)
                .map(|id| Some(Open { id, actions, children: 0, carried })),
        };
        added.map_err(|reason| (start, reason))
    }

    fn decision(&mut self) -> Result<(Content, Actions), Fault> {
        let players = self.tree.kind.players as u8;
        let is_player =
            |word: &str| word.parse().ok().filter(|number| (1..=players).contains(number));
        let player: u8 = self.input.word("the number of one of the players", is_player)? - 1;
        let (start, set) = self.numbered("the number of an information set")?;
        if !self.decisions.insert((player, set)) {
            let name = quoted(&self.tree.players[usize::from(player)]);
            return Err((
                start,
                format!(
                    "the game has hidden information: {name} cannot tell this node from another in \
                 information set {set}, and these searches need perfect information"
                ),
            ));
        }
        let actions = self.input.list(|input| Ok((input.listed_name()?, 1.0)))?;
        Ok((
            Content::Player(player),
            actions.ok_or_else(|| self.input.missing("a list of actions"))?.into(),
        ))
    }

    fn lottery(&mut self) -> Result<Actions, Fault> {
        let (start, set) = self.numbered("the number of an information set")?;
        let given = self
            .input
            .list(|input| Ok((input.listed_name()?, input.word("a probability", number)?)))?;
        if let Some(actions) = &given {
            check_odds(actions.iter().map(|event| event.1)).map_err(|reason| (start, reason))?;
        }
        recall(&mut self.lotteries, set, given.map(Actions::from))
            .map_err(|fault| (start, format!("chance's set {set} {fault}")))
    }

    fn outcome(&mut self) -> Result<Vec<f64>, Fault> {
        let (start, outcome) = self.numbered("the number of an outcome")?;
        let (given, players) = (
            self.input.list(|input| input.word("a payoff, or }", number))?,
            self.tree.kind.players,
        );
        let recalled = match given {
            None if outcome == 0 => return Ok(Vec::new()),
            Some(_) if outcome == 0 => Err("stands for no outcome, and takes no payoffs".into()),
            Some(payoffs) if payoffs.len() != players => {
                Err(format!("has {} payoffs for {players} players", payoffs.len()))
            }
            given => recall(&mut self.outcomes, outcome, given),
        };
        recalled.map_err(|fault| (start, format!("outcome {outcome} {fault}")))
    }

    /// Where it starts, and a number. A name may follow.
    fn numbered(&mut self, what: &str) -> Result<(usize, u64), Fault> {
        let found = (self.input.start(), self.input.word(what, |word| word.parse().ok())?);
        self.input.name().map(|_| found)
    }
}

/// What has been given before may be given by its number alone, or again in full.
fn recall<T: Clone + PartialEq>(
    known: &mut HashMap<u64, T>,
    number: u64,
    given: Option<T>,
) -> Result<T, String> {
    match (known.get(&number), given) {
        (None, None) => Err("has not been given in full".into()),
        (None, Some(given)) => Ok(known.entry(number).or_insert(given).clone()),
        (Some(earlier), Some(given)) if *earlier != given => {
            Err("differs from what it was before".into())
        }
        (Some(earlier), _) => Ok(earlier.clone()),
    }
}
