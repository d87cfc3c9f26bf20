//! Reads a tree of brackets, with a stack of its own so that no nesting can overflow the real one.

use super::commas::Commas;
use super::layers::{ACTORS, Actor, Layers};
use super::source::{Fault, fault, locate, quoted};
use super::tokens::{Found, Token, Tokens, number, plain};
use super::{Content, Id, Tree, too_deep};
use crate::Error;
use crate::game::Payoffs;
use crate::utility::syntax::check_odds;

/// A bracket that names nobody, until the leaves have shown how many players there are.
const NEXT_PLAYER: Content = Content::Player(u8::MAX);

pub(super) fn read(text: &str, layers: Option<&Layers>) -> Result<Tree, Error> {
    let read = || {
        let (tokens, tree) = (Tokens::new(text)?, Tree::empty(None));
        Reader {
            tokens,
            layers,
            tree,
            open: Vec::new(),
            actors: Vec::new(),
            shape: None,
            first_estimate: None,
        }
        .read()
    };
    read().map_err(|fault| locate(text, fault))
}

/// What may stand before a node.
#[derive(Default)]
struct Prefix {
    label: Option<String>,
    odds: Option<f64>,
}

/// An inner node whose bracket is not closed yet.
#[derive(Default)]
struct Open {
    id: Id,
    start: usize,
    closer: char,
    commas: Commas,
    /// Whether its first child had a probability, as the others then must.
    has_odds: bool,
    /// Whether its last child had a label.
    was_labelled: bool,
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    layers: Option<&'a Layers>,
    tree: Tree,
    open: Vec<Open>,
    /// Each actor, and where it first acts.
    actors: Vec<(Actor, usize)>,
    /// How many payoffs the first leaf has, or 0 if it is a plain number.
    shape: Option<usize>,
    first_estimate: Option<usize>,
}

impl<'a> Reader<'a> {
    fn read(mut self) -> Result<Tree, Fault> {
        self.node()?;
        while let Some(open) = self.open.last_mut() {
            match self.tokens.next.token {
                Token::Comma | Token::Semicolon => open.commas.separator(&self.tokens.take()?)?,
                Token::Close(_) => self.close()?,
                Token::End => return fault(open.start, "this bracket is never closed"),
                _ => self.node()?,
            }
        }
        if matches!(self.tokens.next.token, Token::Comma | Token::Semicolon | Token::Word(".")) {
            self.tokens.take()?;
        }
        let reason = match self.tokens.next.token {
            Token::End => return self.finish(),
            Token::Close(_) => "this bracket closes nothing",
            _ => "the tree has already ended; put one pair of brackets round the whole",
        };
        Err((self.tokens.next.start, reason.into()))
    }

    /// Reads a leaf, or the start of an inner node.
    fn node(&mut self) -> Result<(), Fault> {
        let start = self.tokens.next.start;
        if let Some(parent) = self.open.last_mut() {
            parent.commas.item(&self.tokens.next)?;
        }
        let (prefix, found) = self.prefix()?;
        self.adopt(&prefix, start)?;
        let (odds, label) = (prefix.odds.unwrap_or(f64::NAN), prefix.label.unwrap_or_default());
        let (at, mut estimate) = (found.start, None);
        let (actor, bracket) = match found.token {
            Token::Word(word) if plain(word).contains('~') => {
                let actor;
                (actor, estimate) = self.estimated(word, at)?;
                (actor, self.tokens.take()?)
            }
            Token::Open('>') => {
                let (payoffs, last) = self.payoffs(at)?;
                return self.leaf(&payoffs, payoffs.len(), (odds, &label), at, &last);
            }
            Token::Open(_) => (self.layers.map(|layers| layers.at(self.open.len())), found),
            Token::Word(word) if let Some(value) = number(word) => {
                return self.leaf(&[value], 0, (odds, &label), at, &found);
            }
            Token::Word(word) => (Some(self.actor(word, at)?), self.tokens.take()?),
            Token::Quoted(_) => return fault(at, "a label needs = and a node after it"),
            Token::End if self.tree.nodes.is_empty() => {
                return fault(at, "there is no tree; write one as ((3 17) (2 12))");
            }
            _ => return fault(at, "a number or an opening bracket is missing here"),
        };
        if self.open.len() >= Tree::MAX_DEPTH {
            return fault(bracket.start, too_deep());
        }
        let Token::Open(closer) = bracket.token else { unreachable!("both arms take a bracket") };
        let id = self.tree.add(actor.map_or(NEXT_PLAYER, Actor::content), odds, &label);
        let id = id.map_err(|reason| (start, reason))?;
        self.tree.estimates.extend(estimate.map(|it| (id, it)));
        self.open.push(Open { id, start: bracket.start, closer, ..Open::default() });
        if let Some(actor) = actor.filter(|&actor| self.actors.iter().all(|known| known.0 != actor))
        {
            self.actors.push((actor, start));
        }
        Ok(())
    }

    /// Reads `min`, which must stand before a bracket.
    fn actor(&self, word: &str, start: usize) -> Result<Actor, Fault> {
        let reason = match (Actor::named(word), &self.tokens.next.token) {
            (Some(actor), Token::Open(')' | ']' | '}')) => return Ok(actor),
            (_, Token::Open(_)) => format!("{ACTORS}; a label is written as left=min(3 12)"),
            _ => "a finite number; a label is written as left=3".into(),
        };
        fault(start, format!("{} is not {reason}", quoted(word)))
    }

    /// Reads `min~4` or `~4`, which must stand before a bracket.
    fn estimated(
        &mut self,
        word: &str,
        start: usize,
    ) -> Result<(Option<Actor>, Option<f64>), Fault> {
        let text = plain(word);
        let (name, estimate) = text.split_once('~').unwrap_or_default();
        let by_layers = self.layers.map(|layers| layers.at(self.open.len()));
        let actor = if name.is_empty() { Some(by_layers) } else { Actor::named(name).map(Some) };
        let reason = match (actor, number(estimate), &self.tokens.next.token) {
            (Some(actor), Some(estimate), Token::Open(')' | ']' | '}')) => {
                self.first_estimate.get_or_insert(start);
                return Ok((actor, Some(estimate)));
            }
            (None, ..) => format!("{} is not {ACTORS}", quoted(name)),
            (_, None, _) => format!("{} is not a finite number", quoted(estimate)),
            _ => "only an inner node has an estimate".into(),
        };
        fault(start, format!("{reason}; an estimate is written as min~4.5(3 12) or ~4.5(3 12)"))
    }

    /// Returns the token after it too.
    fn prefix(&mut self) -> Result<(Prefix, Found<'a>), Fault> {
        let mut prefix = Prefix::default();
        loop {
            let found = self.tokens.take()?;
            match (&found.token, &self.tokens.next.token) {
                (Token::Word(word), Token::Equals) if prefix.label.is_none() => {
                    prefix.label = Some((*word).into())
                }
                (Token::Quoted(text), Token::Equals) if prefix.label.is_none() => {
                    prefix.label = Some(text.clone())
                }
                (Token::Word(word), Token::Colon) if prefix.odds.is_none() => {
                    let odds = number(word).filter(|odds| (0.0..=1.0).contains(odds));
                    if let (None, Some(parent)) = (odds, self.open.last()) {
                        parent.commas.doubt()?;
                    }
                    let reason = "is not a probability from 0 to 1; a label takes =";
                    let reason = || format!("{} {reason}", quoted(word));
                    prefix.odds = Some(odds.ok_or_else(|| (found.start, reason()))?);
                }
                _ => return Ok((prefix, found)),
            }
            self.tokens.take()?;
        }
    }

    /// Checks a child's prefix against its parent and its siblings.
    fn adopt(&mut self, prefix: &Prefix, start: usize) -> Result<(), Fault> {
        let (has_odds, is_labelled) = (prefix.odds.is_some(), prefix.label.is_some());
        let not_chance = || fault(start, "only the children of a chance node take probabilities");
        let Some(parent) = self.open.last_mut() else {
            return if has_odds { not_chance() } else { Ok(()) };
        };
        if parent.commas.items == 1 {
            parent.has_odds = has_odds;
        } else if parent.has_odds != has_odds {
            parent.commas.doubt()?;
            return fault(start, "give every child of a chance node a probability, or none");
        } else if parent.was_labelled && !is_labelled {
            parent.commas.doubt()?;
        }
        parent.was_labelled = is_labelled;
        match &mut self.tree.nodes[parent.id as usize].content {
            content @ &mut NEXT_PLAYER if has_odds => {
                (*content, self.tree.kind.chance) = (Content::Chance, true)
            }
            Content::Player(_) if has_odds => return not_chance(),
            _ => {}
        }
        Ok(())
    }

    /// The numbers after a `<` at `start`, and the bracket that closes them.
    fn payoffs(&mut self, start: usize) -> Result<(Vec<f64>, Found<'a>), Fault> {
        let (mut payoffs, mut commas) = (Vec::new(), Commas::default());
        while payoffs.len() <= Payoffs::MAX_PLAYERS {
            let found = self.tokens.take()?;
            let at = found.start;
            match found.token {
                Token::Comma | Token::Semicolon => commas.separator(&found)?,
                Token::Close('>') if !payoffs.is_empty() => return Ok((payoffs, found)),
                Token::Word(word) => {
                    let refusal = || (at, format!("{} is not a finite number", quoted(word)));
                    payoffs.push(number(word).ok_or_else(refusal)?);
                    commas.item(&found)?;
                    commas.end_item(&found);
                }
                _ => {
                    return fault(at, "write payoffs as <1,6,6>, with one for each player");
                }
            }
        }
        fault(start, format!("there may be at most {} players", Payoffs::MAX_PLAYERS))
    }

    fn leaf(
        &mut self,
        points: &[f64],
        shape: usize,
        (odds, label): (f64, &str),
        start: usize,
        last: &Found<'_>,
    ) -> Result<(), Fault> {
        let first = *self.shape.get_or_insert(shape);
        if shape != first {
            let [this, first] = [shape, first].map(|shape| match shape {
                0 => "a plain number".into(),
                1 => "1 payoff".into(),
                _ => format!("{shape} payoffs"),
            });
            return fault(start, format!("this leaf has {this}, but the first has {first}"));
        }
        self.tree.add_points(points, odds, label).map_err(|reason| (start, reason))?;
        self.open.last_mut().into_iter().for_each(|parent| parent.commas.end_item(last));
        Ok(())
    }

    fn close(&mut self) -> Result<(), Fault> {
        let (found, Some(open)) = (self.tokens.take()?, self.open.pop()) else { return Ok(()) };
        if found.token != Token::Close(open.closer) {
            return fault(
                found.start,
                format!("the bracket that is open here needs {}", open.closer),
            );
        } else if open.commas.items == 0 {
            return fault(open.start, "this node is empty; give it at least one child");
        }
        self.tree.close(open.id);
        if open.has_odds {
            let odds = self.tree.children(open.id).map(|child| self.tree.odds(child));
            check_odds(odds).map_err(|reason| (open.start, reason))?;
        } else if self.tree.nodes[open.id as usize].content == Content::Chance {
            for child in self.tree.children(open.id).collect::<Vec<_>>() {
                self.tree.nodes[child as usize].odds = 1.0 / open.commas.items as f64;
            }
        }
        self.open.last_mut().into_iter().for_each(|parent| parent.commas.end_item(&found));
        Ok(())
    }

    fn finish(self) -> Result<Tree, Fault> {
        let (mut tree, width) = (self.tree, self.shape.unwrap_or(0));
        for (actor, start) in self.actors {
            let reason = match actor {
                Actor::Max | Actor::Min if width > 0 => {
                    format!("with a payoff for each player, write p1, p2 and so on, not {actor}")
                }
                Actor::Player(_) if width == 0 => {
                    format!("{actor} needs leaves with a payoff for each player, as <1,6,6>")
                }
                Actor::Player(player) if usize::from(player) >= width => {
                    format!("the leaves have no payoff for {actor}")
                }
                _ => continue,
            };
            return fault(start, reason);
        }
        if let (Some(start), 1..) = (self.first_estimate, width) {
            return fault(start, "an estimate is one number, so the leaves must be too");
        } else if width == 0 {
            (tree.viewpoint, tree.players) = (Some(0), vec!["Max".into(), "Min".into()]);
        } else {
            tree.kind = tree.kind.players(width).zero_sum(false);
            tree.players = (1..=width).map(|number| format!("P{number}")).collect();
        }
        take_turns(&mut tree);
        Ok(tree)
    }
}

/// Gives each bracket that names nobody to the player after the last one above it.
fn take_turns(tree: &mut Tree) {
    let (players, mut above) = (tree.kind.players as u8, Vec::<(Id, u8)>::new());
    for (id, node) in (0..).zip(&mut tree.nodes) {
        while above.pop_if(|(end, _)| *end <= id).is_some() {}
        if node.content == NEXT_PLAYER {
            node.content =
                Content::Player(above.last().map_or(0, |(_, last)| (last + 1) % players));
        }
        if let Content::Player(player) = node.content {
            above.push((node.end, player));
        }
    }
}
