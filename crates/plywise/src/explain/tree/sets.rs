//! A Gambit file with its information sets, for the solvers of hidden information to walk through.

use std::collections::{HashMap, HashSet};

use super::source::locate;
use super::{Id, Tree, efg, nfg};
use crate::hidden::walk::{Occasion, Stand, Walk};
use crate::{Error, Player, Turn};

/// A player's node in an `.efg` file.
pub(super) struct Member {
    pub(super) id: Id,
    /// The number that the file gives its set.
    pub(super) set: u64,
    /// Where that number stands in the text.
    pub(super) offset: usize,
}

/// What a file says of one information set.
pub(super) struct Listing {
    pub(super) name: String,
    pub(super) actions: efg::Actions,
}

/// By player and number.
pub(super) type Listings = HashMap<(u8, u64), Listing>;

pub(crate) fn gambit_walk(text: &str) -> Result<Box<dyn Walk + '_>, Error> {
    if efg::starts_with_word(text, "nfg") {
        return Ok(Box::new(nfg::read(text).map_err(|fault| locate(text, fault))?));
    } else if !efg::is_efg(text) {
        return Err(locate(text, (0, "a Gambit file starts with EFG or NFG".into())));
    }
    let (tree, members, listings) = efg::read_with_sets(text)?;
    let mut names = HashMap::new();
    for player in 0..tree.kind.players as u8 {
        let own = listings.iter().filter(|(key, _)| key.0 == player);
        let labels: Vec<_> = own.map(|(key, listing)| (key.1, listing.name.as_str())).collect();
        for (&(set, _), name) in labels.iter().zip(told_apart(&labels)) {
            let actions = listings[&(player, set)].actions.iter().map(|it| it.0.as_str());
            let moves = told_apart(&Vec::from_iter((1..).zip(actions)));
            names.insert((player.into(), set), (name, moves));
        }
    }
    Ok(Box::new(EfgWalk { text, tree, members, names, path: vec![0], children: Vec::new() }))
}

/// Labels may be empty or repeated. Unless all can stand for themselves, each gets its number.
pub(super) fn told_apart(labels: &[(u64, &str)]) -> Vec<String> {
    let mut seen = HashSet::from([""]);
    let are_apart = labels.iter().all(|(_, label)| seen.insert(label));
    let name = |&(number, label): &(u64, &str)| match label {
        _ if are_apart => label.into(),
        "" => number.to_string(),
        _ => format!("{number}: {label}"),
    };
    labels.iter().map(name).collect()
}

struct EfgWalk<'a> {
    text: &'a str,
    tree: Tree,
    /// In the order of their nodes.
    members: Vec<Member>,
    /// By player and set, its name and those of its moves.
    names: HashMap<(Player, u64), (String, Vec<String>)>,
    path: Vec<Id>,
    /// Those of each node on the path.
    children: Vec<Vec<Id>>,
}

impl EfgWalk<'_> {
    fn depth(&self) -> usize {
        self.path.len() - 1
    }

    fn member(&self) -> Option<&Member> {
        let place = self.members.binary_search_by_key(&self.path[self.depth()], |it| it.id);
        Some(&self.members[place.ok()?])
    }

    fn names(&self) -> Option<&(String, Vec<String>)> {
        self.names.get(&(self.tree.turn(self.path[self.depth()]).player()?, self.member()?.set))
    }
}

impl Walk for EfgWalk<'_> {
    fn players(&self) -> &[String] {
        &self.tree.players
    }

    fn stand(&mut self) -> Result<Stand, Error> {
        let (depth, players) = (self.depth(), self.tree.kind.players);
        self.children.truncate(depth);
        self.children.push(self.tree.children(self.path[depth]).collect());
        let count = self.children[depth].len();
        Ok(match self.tree.turn(self.path[depth]) {
            Turn::Over(end) => Stand::Over(std::array::from_fn(|it| end.payoff(it, players))),
            Turn::Chance => Stand::Chance(count),
            Turn::Player(player) => {
                let information = self.member().map_or(0, |it| it.set);
                Stand::Choice(Occasion { player, count, information, moves: 0 })
            }
        })
    }

    fn odds(&self, outcome: usize) -> f64 {
        self.tree.odds(self.children[self.depth()][outcome])
    }

    fn information(&self, _: Player) -> String {
        self.names().map(|it| it.0.clone()).unwrap_or_default()
    }

    fn move_name(&self, index: usize) -> String {
        let outcome = || self.tree.caption(self.children[self.depth()][index], &[]).0;
        self.names().map_or_else(outcome, |it| it.1[index].clone())
    }

    fn enter(&mut self, index: usize) {
        self.path.push(self.children[self.depth()][index]);
    }

    fn leave(&mut self) {
        self.path.pop();
    }

    fn fault(&self, reason: String) -> Error {
        locate(self.text, (self.member().map_or(0, |it| it.offset), reason))
    }
}
