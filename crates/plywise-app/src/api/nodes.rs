//! A record as the page holds it: a flat list of moves, each of which names the one before it.
//! Nested lists would be deeper than readers of JSON allow.

use plywise::{Player, Turn};
use plywise_games::Style;
use plywise_games::record::{Line, MAX_MOVES, MAX_VARIATION_DEPTH, Ply};
use serde::{Deserialize, Serialize};

use super::{most_plies, within};
use crate::analysis::{Note, mark};
use crate::entry::Entry;
use crate::wording::styled;
use crate::{Error, Language, Position};

/// A game for one can run to many thousands of moves, so it has a snapshot after so many plies.
const SNAPSHOT_PLIES: usize = 40;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Node {
    parent: usize,
    #[serde(rename = "move")]
    mv: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    /// The comments before the first move of a variation.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    preface: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<Note>,
    #[serde(flatten, skip_deserializing)]
    mover: Option<Mover>,
    /// The glyphs, as they are printed.
    #[serde(skip_deserializing, skip_serializing_if = "String::is_empty")]
    marks: String,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    snapshot: Option<Snapshot>,
}

/// What saves replaying the moves up to a node.
#[derive(Clone, Serialize)]
struct Snapshot {
    position: String,
    score: f64,
}

/// What it takes the rules to tell of a move: its name in the page's notation, and who made it.
#[derive(Clone, Serialize)]
pub(super) struct Mover {
    name: String,
    player: Option<Player>,
}

impl Mover {
    pub(super) fn of(before: &Position, mv: &str, style: Style) -> Mover {
        Mover { name: styled(before, mv, style), player: before.turn().player().map(|it| it + 1) }
    }
}

/// The first node is the start, and has no move. Of a node's children, the first goes on with its line.
pub(super) struct Nodes {
    nodes: Vec<Node>,
    children: Vec<Vec<usize>>,
}

impl Nodes {
    pub(super) fn new(game: &Entry, nodes: Vec<Node>) -> Result<Nodes, Error> {
        within("the number of nodes", nodes.len(), 1..=MAX_MOVES + 1)?;
        let (mut children, mut depths) = (vec![Vec::new(); nodes.len()], vec![0]);
        for (index, node) in nodes.iter().enumerate().skip(1) {
            children[within("a node's parent", node.parent, 0..=index - 1)?].push(index);
            depths.push(within(
                "the length of a line",
                depths[node.parent] + 1,
                1..=most_plies(game),
            )?);
        }
        Ok(Nodes { nodes, children })
    }

    pub(super) fn of(game: &Entry, mut line: Line) -> Result<Nodes, Error> {
        let comments = std::mem::take(&mut line.comments);
        let mut nodes = vec![Node { comments, ..Node::default() }];
        flatten(line, 0, &mut nodes);
        Nodes::new(game, nodes)
    }

    pub(super) fn line(&self, language: Language) -> Result<Line, Error> {
        let mut line = self.line_from(self.children[0].first().copied(), 0, language)?;
        line.comments.splice(..0, self.nodes[0].comments.iter().cloned());
        Ok(line)
    }

    fn line_from(
        &self,
        first: Option<usize>,
        depth: usize,
        language: Language,
    ) -> Result<Line, Error> {
        within("the depth of a variation", depth, 0..=MAX_VARIATION_DEPTH)?;
        let mut line = Line::new();
        for index in std::iter::successors(first, |&it| self.children[it].first().copied()) {
            let node = &self.nodes[index];
            let before = line.plies.last_mut().map_or(&mut line.comments, |it| &mut it.comments);
            before.extend(node.preface.iter().cloned());
            let mut ply = Ply::new(node.mv.clone());
            (ply.glyphs, ply.comments) = (node.glyphs.clone(), node.comments.clone());
            let siblings = &self.children[node.parent];
            for &other in siblings[1..].iter().filter(|_| siblings[0] == index) {
                ply.variations.push(self.line_from(Some(other), depth + 1, language)?);
            }
            node.note.iter().for_each(|note| note.attach(&mut ply, language));
            line.plies.push(ply);
        }
        Ok(line)
    }

    /// The nodes with their movers, marks and described notes.
    pub(super) fn described(
        mut self,
        game: &Entry,
        start: Position,
        style: Style,
    ) -> Result<Vec<Node>, Error> {
        start.styled(&[], style)?;
        let (scale, mut waiting) = (game.chance_scale(), vec![(0, start, 0)]);
        while let Some((index, mut position, mut plies)) = waiting.pop() {
            if let (1.., node) = (index, &mut self.nodes[index]) {
                if let Turn::Over(_) = position.turn() {
                    position.waive_verdict();
                }
                node.mover = Some(Mover::of(&position, &node.mv, style));
                node.marks = node.glyphs.iter().map(|&it| mark(it)).collect();
                let note = node.note.take().map(|it| it.described(scale, &position, style));
                node.note = note.transpose()?;
                let is_due = plies >= SNAPSHOT_PLIES && position.turn() == Turn::Chance;
                position.play(&node.mv)?;
                let score = position.score().filter(|_| is_due && position.turn() != Turn::Chance);
                node.snapshot =
                    score.map(|score| Snapshot { position: position.to_string(), score });
                plies = if node.snapshot.is_some() { 0 } else { plies + 1 };
            }
            // Variations are finished first, so that few positions wait at once.
            waiting
                .extend(self.children[index].iter().map(|&child| (child, position.clone(), plies)));
        }
        Ok(self.nodes)
    }
}

fn flatten(line: Line, mut parent: usize, nodes: &mut Vec<Node>) {
    let mut preface = line.comments;
    for mut ply in line.plies {
        let (index, note) = (nodes.len(), Note::take(&mut ply));
        let Ply { mv, glyphs, comments, variations, .. } = ply;
        let preface = std::mem::take(&mut preface);
        nodes.push(Node { parent, mv, glyphs, comments, preface, note, ..Node::default() });
        for variation in variations {
            match variation.plies.is_empty() {
                true => nodes[index].comments.extend(variation.comments),
                false => flatten(variation, parent, nodes),
            }
        }
        parent = index;
    }
}
