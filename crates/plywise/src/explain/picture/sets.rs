//! A game with hidden information, drawn with its information sets and a mixed strategy.

use std::fmt::Write;

use super::canvas::{Canvas, GREY, INK};
use super::dot::quoted;
use super::layout::text_width;
use crate::explain::wording::{grouped, number, printable, probability, shortened, typeset};
use crate::hidden::form::Content;
use crate::hidden::{ExtensiveForm, Strategy};
use crate::search::model::Role;
use crate::{Error, Player};

const MARGIN: f64 = 16.0;
const ROW: f64 = 104.0;
/// The height of a node, the size of the font, and the height of its lines.
const BODY: f64 = 22.0;
const FONT: f64 = 12.0;
const LINE: f64 = 14.0;
const COLOURS: [&str; 4] = ["#0b57d0", "#b3261e", "#1d7a4c", "#8e3bb5"];

/// A node, in preorder.
#[derive(Default)]
struct Spot {
    parent: Option<usize>,
    depth: usize,
    /// The move that leads here, and its probability as a number and as text.
    label: String,
    odds: f64,
    share: String,
    /// Who chooses here, and the name of the set: the player's number, a dot, and the set's.
    set: Option<(Player, String)>,
    information: String,
    payoffs: Option<String>,
}

impl ExtensiveForm {
    /// The tree with the probability of each move. Dashed lines join the nodes of an information set.
    /// Fails if it has more than [`MOST_DRAWN`](Self::MOST_DRAWN) nodes, or if the strategy does not fit.
    pub fn svg(&self, strategy: &Strategy) -> Result<String, Error> {
        let spots = self.spots(strategy)?;
        let (middles, tree_width) = middles(&spots);
        let top = |spot: usize| MARGIN + ROW * spots[spot].depth as f64;
        let footer = (0..spots.len()).map(top).fold(0.0, f64::max) + BODY + 30.0;
        let legend = self.legend(&spots);
        let widths = legend.iter().map(|line| text_width(&line.1, FONT) + 2.0 * MARGIN);
        let width = widths.fold(tree_width, f64::max).ceil();
        let height = footer + (LINE + 2.0) * legend.len() as f64 + MARGIN;

        let mut canvas = Canvas::new("A game tree with information sets", width, height);
        for (earlier, later, player) in links(&spots) {
            let [(x1, y1), (x2, y2)] =
                [earlier, later].map(|it| (middles[it], top(it) + BODY / 2.0));
            let (x, y) = ((x1 + x2) / 2.0, (y1 + y2) / 2.0 + ((x2 - x1).abs() / 6.0).min(64.0));
            canvas.add(format_args!(
                r#"<path class="set" d="M{x1:.1} {y1}Q{x:.1} {y:.1} {x2:.1} {y2}" fill="none" stroke="{}" stroke-dasharray="5 4"/>"#,
                colour(player)
            ));
        }
        for (place, spot) in spots.iter().enumerate() {
            let (x, y) = (middles[place], top(place));
            if let Some(parent) = spot.parent {
                let ink = spots[parent].set.as_ref().map_or(GREY, |set| colour(set.0));
                canvas.add(format_args!(
                    r#"<path class="edge" d="M{:.1} {}L{x:.1} {}" stroke="{ink}" stroke-width="{:.1}" stroke-linecap="round"/>"#,
                    middles[parent],
                    top(parent) + BODY,
                    y - 2.0 * LINE - 4.0,
                    0.4 + 3.6 * spot.odds
                ));
                canvas.text((x, y - LINE - 4.0), FONT, INK, "", &spot.label);
                canvas.text((x, y - 4.0), FONT, ink, r#" font-weight="bold""#, &spot.share);
            }
            let (text, ink, more) = match (&spot.set, &spot.payoffs) {
                (Some((player, name)), _) => (name.clone(), colour(*player), r#" rx="11""#),
                (_, Some(payoffs)) => (typeset(payoffs), INK, ""),
                _ => {
                    canvas.shape(Role::Average, (x, y), 0.6, INK);
                    continue;
                }
            };
            canvas.frame((x, y), text_width(&text, FONT) + 12.0, BODY, ink, more);
            canvas.text((x, y + 15.5), FONT, ink, "", &text);
        }
        for ((ink, line), row) in legend.iter().zip(0..) {
            let at = (MARGIN, footer + (LINE + 2.0) * f64::from(row));
            canvas.text(at, FONT, ink, r#" text-anchor="start""#, line);
        }
        Ok(canvas.finish())
    }

    /// The same as [`svg`](Self::svg), for Graphviz.
    pub fn dot(&self, strategy: &Strategy) -> Result<String, Error> {
        let spots = self.spots(strategy)?;
        let mut out = String::from("digraph game {\n  ordering=out\n  edge [arrowhead=none]\n");
        for (place, spot) in spots.iter().enumerate() {
            let (shape, lines) = match (&spot.set, &spot.payoffs) {
                (Some((_, name)), _) => ("ellipse", vec![name.clone(), spot.information.clone()]),
                (_, Some(payoffs)) => ("box", vec![typeset(payoffs)]),
                _ => ("circle", Vec::new()),
            };
            writeln!(out, "  n{place} [shape={shape}, label={}]", quoted(lines)).ok();
            if let Some(parent) = spot.parent {
                let (label, width) =
                    (quoted([spot.label.clone(), spot.share.clone()]), 0.4 + 3.6 * spot.odds);
                writeln!(out, "  n{parent} -> n{place} [label={label}, penwidth={width:.1}]").ok();
            }
        }
        for (earlier, later, player) in links(&spots) {
            let style = format!("style=dashed, constraint=false, color=\"{}\"", colour(player));
            writeln!(out, "  n{earlier} -> n{later} [{style}]").ok();
        }
        Ok(out + "}\n")
    }

    /// The same as [`svg`](Self::svg), as indented lines of text.
    pub fn outline(&self, strategy: &Strategy) -> Result<String, Error> {
        let line = |spot: &Spot| {
            let way = spot.parent.map(|_| format!("{} ({}): ", spot.label, spot.share));
            let what = match (&spot.set, &spot.payoffs) {
                (Some((_, name)), _) => format!("set {name}, {}", spot.information),
                (_, payoffs) => payoffs.clone().unwrap_or("chance".into()),
            };
            format!("{}{}{what}\n", "  ".repeat(spot.depth), way.unwrap_or_default())
        };
        Ok(self.spots(strategy)?.iter().map(line).collect())
    }

    fn spots(&self, strategy: &Strategy) -> Result<Vec<Spot>, Error> {
        if self.nodes.len() > ExtensiveForm::MOST_DRAWN {
            let (nodes, most) = (grouped(self.nodes()), ExtensiveForm::MOST_DRAWN);
            return Err(Error::Request(format!(
                "the game has {nodes} nodes, and at most {most} can be shown; its equilibrium lists the strategy"
            )));
        }
        let (profile, neat) =
            (self.profile(strategy)?, |text: &str| shortened(&printable(text), 24));
        let mut spots: Vec<_> = self.nodes.iter().map(|_| Spot::default()).collect();
        for (outcome, name) in &self.outcomes {
            let odds = self.nodes[*outcome].odds;
            spots[*outcome] =
                Spot { label: neat(name), odds, share: probability(odds), ..Spot::default() };
        }
        for (place, node) in self.nodes.iter().enumerate() {
            for child in self.children(place) {
                (spots[child].parent, spots[child].depth) = (Some(place), spots[place].depth + 1);
            }
            match node.content {
                Content::Chance => {}
                Content::Leaf(leaf) => {
                    let payoffs = self.stakes.iter().map(|it| number(it.payoffs[leaf as usize]));
                    spots[place].payoffs = Some(payoffs.collect::<Vec<_>>().join(", "));
                }
                Content::Choice(player, set) => {
                    let (player, set) = (Player::from(player), set as usize);
                    let (seat, who) = (&self.seats[player], neat(&self.players()[player]));
                    spots[place].set = Some((player, format!("{}.{}", player + 1, set + 1)));
                    spots[place].information =
                        match shortened(&printable(&seat.information[set]), 60) {
                            nothing if nothing.is_empty() => format!("{who} knows nothing"),
                            information => format!("{who} knows {information}"),
                        };
                    for (child, slot) in self.children(place).zip(seat.sets[set].slots()) {
                        let (spot, odds) = (&mut spots[child], profile[player][slot]);
                        (spot.label, spot.odds) = (neat(&seat.moves[slot]), odds);
                        spot.share = format!("{:.0}%", 100.0 * odds);
                    }
                }
            }
        }
        Ok(spots)
    }

    /// Lines with their colours.
    fn legend(&self, spots: &[Spot]) -> Vec<(&'static str, String)> {
        let names: Vec<_> = self.players().iter().map(|it| shortened(&printable(it), 24)).collect();
        let key = format!(
            "A circle is chance. A dashed line joins nodes that look the same. A box pays {}.",
            names.join(", ")
        );
        let mut lines = vec![(INK, key)];
        for player in 0..names.len() {
            for spot in spots {
                let Some((_, name)) = spot.set.as_ref().filter(|it| it.0 == player) else {
                    continue;
                };
                let line = (colour(player), format!("{name}: {}", spot.information));
                if !lines.contains(&line) {
                    lines.push(line);
                }
            }
        }
        lines
    }
}

fn colour(player: Player) -> &'static str {
    COLOURS[player % COLOURS.len()]
}

/// Each node of a set with the next, and whose they are.
fn links(spots: &[Spot]) -> impl Iterator<Item = (usize, usize, Player)> {
    spots.iter().enumerate().filter_map(|(later, spot)| {
        let player = spot.set.as_ref()?.0;
        Some((spots[..later].iter().rposition(|it| it.set == spot.set)?, later, player))
    })
}

/// Each subtree has a strip as wide as it needs, and its root in the middle. Also gives the whole width.
fn middles(spots: &[Spot]) -> (Vec<f64>, f64) {
    let (mut widths, mut below) = (vec![0.0f64; spots.len()], vec![0.0f64; spots.len()]);
    for (place, spot) in spots.iter().enumerate().rev() {
        let body = text_width(spot.payoffs.as_deref().map_or("0.00", |it| it), FONT) + 12.0;
        widths[place] = below[place].max(body.max(text_width(&spot.label, FONT)) + 8.0);
        spot.parent.into_iter().for_each(|parent| below[parent] += widths[place]);
    }
    // Where each node's next child starts.
    let (mut middles, mut next) = (Vec::new(), vec![0.0; spots.len()]);
    for (place, spot) in spots.iter().enumerate() {
        let left = spot.parent.map_or(MARGIN, |parent| next[parent]);
        spot.parent.into_iter().for_each(|parent| next[parent] += widths[place]);
        next[place] = left + (widths[place] - below[place]) / 2.0;
        middles.push(left + widths[place] / 2.0);
    }
    (middles, widths[0] + 2.0 * MARGIN)
}
