//! What a search needs of a tree beyond its leaves: estimates at inner nodes, and codes for moves.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::source::quoted;
use super::{Cursor, Id, Tree};
use crate::search::history::CODES;
use crate::{Error, Evaluator, Player, Turn};

/// Reads the estimate at a node.
pub(in crate::explain) struct Estimates;

impl Evaluator<Cursor<'_>> for Estimates {
    fn evaluate(&mut self, cursor: &Cursor<'_>, player: Player) -> f64 {
        let estimate = cursor.tree.estimate(cursor.at).unwrap_or(f64::NAN);
        if cursor.tree.viewpoint == Some(player) { estimate } else { -estimate }
    }
}

impl Tree {
    pub(in crate::explain) fn estimate(&self, id: Id) -> Option<f64> {
        let place = self.estimates.binary_search_by_key(&id, |it| it.0).ok()?;
        Some(self.estimates[place].1)
    }

    /// Each inner node that a player's move leads to, with the number of such moves on the way.
    fn horizons(&self) -> impl Iterator<Item = (Id, u32)> {
        // For each node on the way: where it ends, its children's ply, and whether a player moves.
        let mut above: Vec<(Id, u32, bool)> = Vec::new();
        self.family(0).filter(|&id| !self.is_leaf(id)).filter_map(move |id| {
            while above.pop_if(|it| it.0 <= id).is_some() {}
            let (ply, follows_move) = above.last().map_or((0, false), |it| (it.1, it.2));
            let moves = self.turn(id) != Turn::Chance;
            above.push((self.family(id).end, ply + u32::from(moves), moves));
            follows_move.then_some((id, ply))
        })
    }

    /// The least depth limit that cuts no line short.
    pub(in crate::explain) fn full_depth(&self) -> u32 {
        self.horizons().map(|(_, ply)| ply + 1).max().unwrap_or(1)
    }

    pub(in crate::explain) fn require_estimates(
        &self,
        depths: RangeInclusive<u32>,
    ) -> Result<(), Error> {
        let lacks = |&(id, ply): &(Id, u32)| depths.contains(&ply) && self.estimate(id).is_none();
        let Some((id, ply)) = self.horizons().find(lacks) else { return Ok(()) };
        let path = self.path_to(id);
        let node = match self.caption(id, &path).0 {
            label if label.is_empty() => {
                let way: Vec<_> = path.iter().map(|index| format!("child {}", index + 1)).collect();
                format!("{} of the root", way.into_iter().rev().collect::<Vec<_>>().join(" of "))
            }
            label => quoted(&label),
        };
        let advice = match self.viewpoint {
            _ if self.is_from_gambit => "a Gambit file holds none",
            Some(_) => "write one before the node's bracket, as min~4(3 12) or ~4(3 12)",
            None => "a tree with a payoff for each player holds none",
        };
        Err(Error::Request(format!(
            "a search to depth {ply} stops at {node}, which has no estimate; {advice}"
        )))
    }

    /// The index of each child on the way from the root.
    pub(in crate::explain) fn path_to(&self, id: Id) -> Vec<usize> {
        let (mut at, mut path) = (0, Vec::new());
        while let Some((index, child)) =
            self.children(at).enumerate().find(|&(_, child)| self.family(child).contains(&id))
        {
            at = child;
            path.push(index);
        }
        path
    }

    /// For each node, the history table's code for the move that leads there. In a typed tree, moves are
    /// the same if their labels are, or if they have none and the same place among their siblings.
    pub(in crate::explain) fn move_codes(&self) -> Result<Vec<u16>, Error> {
        if self.captions.is_some() {
            return Ok(self.codes.iter().map(|code| code % CODES as u16).collect());
        }
        let (mut codes, mut known) = (vec![0; self.nodes.len()], HashMap::new());
        for (index, child) in self.family(0).flat_map(|id| self.children(id).enumerate()) {
            let label = self.labels.binary_search_by_key(&child, |label| label.0);
            let (name, next) =
                (label.map(|place| &self.labels[place].1).map_err(|_| index), known.len());
            codes[child as usize] = *known.entry(name).or_insert(next as u16);
            if known.len() > CODES {
                return Err(Error::Request(format!(
                    "the history table holds at most {CODES} different moves"
                )));
            }
        }
        Ok(codes)
    }
}
