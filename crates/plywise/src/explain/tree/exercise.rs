use std::ops::RangeInclusive;

use derive_setters::Setters;

use super::layers::{Actor, Layers};
use super::{Tree, too_deep};
use crate::Error;
use crate::game::key_of;

/// Makes a uniform tree with random leaves, as text that [`Tree`] reads.
///
/// ```
/// use plywise::explain::{Exercise, Tree};
///
/// let tree: Tree = Exercise::new(3, 2).text(7)?.parse()?;
/// assert_eq!(tree.leaves(), 9);
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Debug, Setters)]
pub struct Exercise {
    #[setters(skip)]
    branching: u32,
    #[setters(skip)]
    depth: u32,
    /// Who acts at each depth.
    layers: Layers,
    /// The whole numbers that a leaf is drawn from.
    leaves: RangeInclusive<i32>,
    /// Gives the inner nodes estimates, each the rounded mean of the leaves below. The leaves stay
    /// the same. A tree with a payoff for each player gets none.
    #[setters(rename = "estimates")]
    has_estimates: bool,
}

impl Exercise {
    /// Every inner node has `branching` children, and every leaf lies `depth` levels down. Max and
    /// min alternate, and leaves are from 0 to 20.
    pub fn new(branching: u32, depth: u32) -> Exercise {
        Exercise {
            branching,
            depth,
            layers: Layers::default(),
            leaves: 0..=20,
            has_estimates: false,
        }
    }

    /// The same seed always gives the same tree.
    pub fn text(&self, seed: u64) -> Result<String, Error> {
        let level = |depth| u64::from(self.branching).saturating_pow(depth);
        let reason = if self.branching == 0 || self.leaves.is_empty() {
            "an exercise needs a child for each node, and a whole number for its leaves".into()
        } else if self.depth as usize > Tree::MAX_DEPTH {
            too_deep()
        } else if (0..=self.depth).map(level).fold(0, u64::saturating_add) > Tree::MAX_NODES as u64
        {
            format!("a tree may have at most {} nodes", Tree::MAX_NODES)
        } else {
            let mut writer = Writer { exercise: self, text: String::new(), seed, draws: 0 };
            writer.node(0);
            return Ok(writer.text);
        };
        Err(Error::Request(reason))
    }
}

struct Writer<'a> {
    exercise: &'a Exercise,
    text: String,
    seed: u64,
    draws: u64,
}

impl Writer<'_> {
    fn below(&mut self, count: u64) -> u64 {
        self.draws += 1;
        key_of(&(self.seed, self.draws)) % count
    }

    /// Returns the mean of its leaves, if they are plain numbers.
    fn node(&mut self, depth: u32) -> Option<f64> {
        if depth == self.exercise.depth {
            return self.leaf();
        }
        let (actor, children) =
            (self.exercise.layers.at(depth as usize), self.exercise.branching as usize);
        // Chance deals out tenths, which are easy to multiply by hand.
        let mut tenths = Vec::new();
        if actor == Actor::Chance && (2..10).contains(&children) {
            tenths.resize(children, 1);
            (children..10).for_each(|_| tenths[self.below(children as u64) as usize] += 1);
        }
        self.text += &format!("{actor}(");
        let (bracket, mut sum) = (self.text.len() - 1, Some(0.0));
        for child in 0..children {
            if child > 0 {
                self.text += if tenths.is_empty() { " " } else { ", " };
            }
            self.text.extend(tenths.get(child).map(|tenths| format!("0.{tenths}: ")));
            sum = self.node(depth + 1).zip(sum).map(|(it, sum)| it + sum);
        }
        self.text.push(')');
        let mean = sum? / children as f64;
        if self.exercise.has_estimates && depth > 0 {
            self.text.insert_str(bracket, &format!("~{}", mean.round() as i64));
        }
        Some(mean)
    }

    fn leaf(&mut self) -> Option<f64> {
        let Exercise { layers, leaves, .. } = self.exercise;
        let (least, most) = (i64::from(*leaves.start()), i64::from(*leaves.end()));
        let count = |actor: &Actor| if let Actor::Player(player) = actor { player + 1 } else { 0 };
        let mut draw = || least + self.below((most - least + 1) as u64) as i64;
        let Some(players @ 1..) = layers.0.iter().map(count).max() else {
            let number = draw();
            self.text += &number.to_string();
            return Some(number as f64);
        };
        let payoffs: Vec<_> = (0..players).map(|_| draw().to_string()).collect();
        self.text += &format!("<{}>", payoffs.join(","));
        None
    }
}
