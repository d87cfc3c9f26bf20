//! Reads Gambit's extensive form: a header, and then the nodes in preorder.

use std::collections::HashMap;
use std::rc::Rc;

use super::sets::{Listing, Listings, Member};
use super::source::{Fault, fault, locate, quoted, string};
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
    starts_with_word(text, "efg")
}

pub(crate) fn starts_with_word(text: &str, word: &str) -> bool {
    let start = text.trim_start_matches(is_blank).get(..word.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// Refuses hidden information.
pub(super) fn read(text: &str) -> Result<Tree, Error> {
    Ok(Reader::of(text, None)?.tree)
}

pub(super) fn read_with_sets(text: &str) -> Result<(Tree, Vec<Member>, Listings), Error> {
    let Reader { tree, members, decisions, .. } = Reader::of(text, Some(Vec::new()))?;
    Ok((tree, members.unwrap_or_default(), decisions))
}

pub(super) struct Input<'a> {
    text: &'a str,
    place: usize,
}

impl<'a> Input<'a> {
    pub(super) fn new(text: &'a str) -> Input<'a> {
        Input { text, place: 0 }
    }

    /// Reads as far as the players' names, and returns them.
    pub(super) fn header(&mut self, format: &str, version: &str) -> Result<Vec<String>, Fault> {
        let due = [format, &format!("version {version}"), "R"];
        for (what, words) in due.into_iter().zip([[format; 2], [version; 2], ["r", "d"]]) {
            self.word(what, |word| words.iter().find(|it| it.eq_ignore_ascii_case(word)))?;
        }
        self.name()?;
        let start = self.start();
        let names = self.list(Input::listed_name)?;
        let names = names.ok_or_else(|| self.missing("a list of players"))?;
        if !(1..=Payoffs::MAX_PLAYERS).contains(&names.len()) {
            return fault(start, format!("there must be 1 to {} players", Payoffs::MAX_PLAYERS));
        }
        let named = |(name, number): (String, u8)| {
            if name.is_empty() { format!("P{number}") } else { name }
        };
        Ok(names.into_iter().zip(1..).map(named).collect())
    }

    /// Moves to the next token, and returns the text from there.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.place..].trim_start_matches(is_blank);
        self.place = self.text.len() - rest.len();
        rest
    }

    pub(super) fn start(&mut self) -> usize {
        self.rest();
        self.place
    }

    /// Fails for this reason if anything is left.
    pub(super) fn end(&mut self, reason: &str) -> Result<(), Fault> {
        if self.rest().is_empty() { Ok(()) } else { fault(self.place, reason) }
    }

    pub(super) fn take(&mut self, symbol: char) -> bool {
        let is_next = self.rest().starts_with(symbol);
        self.place += usize::from(is_next);
        is_next
    }

    pub(super) fn missing(&mut self, what: &str) -> Fault {
        let reason = match self.rest().split(is_blank).next().unwrap_or_default() {
            "" => format!("the file ends where {what} is due"),
            word => format!("{what} is due here, not {}", quoted(word)),
        };
        (self.place, reason)
    }

    pub(super) fn word<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let word =
            self.rest().split(|c| is_blank(c) || "{}\"".contains(c)).next().unwrap_or_default();
        let value = read(word).ok_or_else(|| self.missing(what))?;
        self.place += word.len();
        Ok(value)
    }

    pub(super) fn name(&mut self) -> Result<Option<String>, Fault> {
        let Some(rest) = self.rest().strip_prefix('"') else { return Ok(None) };
        let unclosed = || (self.place, "this quote is not closed".into());
        let (name, length) = string(rest, |c| c == '"').ok_or_else(unclosed)?;
        self.place += 1 + length;
        Ok(Some(name))
    }

    /// The items between braces, if those come next.
    pub(super) fn list<T>(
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

    pub(super) fn listed_name(&mut self) -> Result<String, Fault> {
        self.name()?.ok_or_else(|| self.missing("a name in quotes, or }"))
    }
}

/// Each with its name and probability.
pub(super) type Actions = Rc<[(String, f64)]>;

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
    decisions: Listings,
    lotteries: HashMap<u64, Actions>,
    outcomes: HashMap<u64, Vec<f64>>,
    /// The players' nodes, if a set may have more than one.
    members: Option<Vec<Member>>,
}

impl<'a> Reader<'a> {
    fn of(text: &'a str, members: Option<Vec<Member>>) -> Result<Reader<'a>, Error> {
        let (decisions, lotteries, outcomes) = Default::default();
        let (input, tree) = (Input::new(text), Tree { is_from_gambit: true, ..Tree::empty(None) });
        let reader = Reader { input, tree, decisions, lotteries, outcomes, members };
        reader.read().map_err(|fault| locate(text, fault))
    }

    fn read(mut self) -> Result<Self, Fault> {
        self.tree.players = self.input.header("EFG", "2")?;
        self.tree.kind = self.tree.kind.players(self.tree.players.len()).zero_sum(false);
        self.input.name()?;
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
                return fault(start, too_deep());
            }
        }
        self.input.end("the tree has already ended, so an event is missing above")?;
        Ok(self)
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
        if !carried.iter().all(|sum| sum.is_finite()) {
            return fault(start, "the payoffs add up past all numbers");
        }
        let here = |reason| (start, reason);
        let Some((content, actions)) = inner else {
            self.tree.add_points(&carried[..self.tree.kind.players], odds, label).map_err(here)?;
            return Ok(None);
        };
        if actions.is_empty() {
            return fault(start, "this node has no actions");
        }
        let id = self.tree.add(content, odds, label).map_err(here)?;
        Ok(Some(Open { id, actions, children: 0, carried }))
    }

    fn decision(&mut self) -> Result<(Content, Actions), Fault> {
        let players = self.tree.kind.players as u8;
        let is_player =
            |word: &str| word.parse().ok().filter(|number| (1..=players).contains(number));
        let player: u8 = self.input.word("the number of one of the players", is_player)? - 1;
        let offset = self.input.start();
        let set = self.input.word("the number of an information set", |word| word.parse().ok())?;
        let name = self.input.name()?.unwrap_or_default();
        let earlier = self.decisions.get(&(player, set)).map(|it| it.actions.clone());
        if let Some(members) = &mut self.members {
            members.push(Member { id: self.tree.nodes.len() as Id, set, offset });
        } else if earlier.is_some() {
            let name = quoted(&self.tree.players[usize::from(player)]);
            return fault(
                offset,
                format!(
                    "the game has hidden information: {name} cannot tell this node from another in \
                 information set {set}, and these searches need perfect information; find its equilibrium"
                ),
            );
        }
        let given = self.input.list(|input| Ok((input.listed_name()?, 1.0)))?.map(Actions::from);
        let actions = match (earlier, given) {
            (None, None) => return Err(self.input.missing("a list of actions")),
            (Some(earlier), Some(given)) if earlier != given => {
                return fault(offset, format!("information set {set} had other actions before"));
            }
            (Some(earlier), _) => earlier,
            (None, Some(actions)) => {
                self.decisions.insert((player, set), Listing { name, actions: actions.clone() });
                actions
            }
        };
        Ok((Content::Player(player), actions))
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
        let given = self.input.list(|input| input.word("a payoff, or }", number))?;
        let players = self.tree.kind.players;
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
