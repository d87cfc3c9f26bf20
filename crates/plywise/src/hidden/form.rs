//! A whole game in flat arrays.

use std::fmt;
use std::str::FromStr;

use super::register::{Lasts, Register, Seat};
use super::walk::{Occasion, Stand, Walk};
use super::{Subject, size};
use crate::search::Signal;
use crate::search::model::Vector;
use crate::{Error, Player};

pub(super) const MAX_DEPTH: usize = 1000;
/// What a node costs, and a leaf beside that for each player, with the room that a list grows into.
const NODE_BYTES: usize = 40;
const PAYOFF_BYTES: usize = 32;
/// Nodes and slots are numbered in 32 bits.
const MOST_BYTES: u64 = 64 << 30;

#[derive(Clone, Copy)]
pub(crate) enum Content {
    Chance,
    /// A player, and one of that player's sets.
    Choice(u8, u32),
    /// Its number among the leaves.
    Leaf(u32),
}

pub(crate) struct Node {
    /// The node after the last of its descendants.
    pub(super) end: u32,
    pub(crate) content: Content,
    /// Its probability, if its parent is chance.
    pub(crate) odds: f64,
}

/// What each leaf means to one player.
#[derive(Default)]
pub(crate) struct Stakes {
    /// The slot of the player's last move before it.
    pub(super) lasts: Vec<u32>,
    pub(crate) payoffs: Vec<f64>,
    /// The payoff, times the odds that chance leads there.
    pub(super) weighted: Vec<f64>,
}

impl Stakes {
    /// The least payoff, and how much more the largest is.
    pub(super) fn span(&self) -> (f64, f64) {
        let least = self.payoffs.iter().copied().fold(f64::INFINITY, f64::min);
        (least, self.payoffs.iter().fold(0.0, |range, it| (it - least).max(range)))
    }

    /// How far a payoff usually is from the median, of those that differ from it. Unlike the range, it is
    /// not swayed by one vast penalty.
    fn scale(&self) -> f64 {
        let median = |numbers: &mut [f64]| {
            let middle = (!numbers.is_empty()).then_some(numbers.len() / 2)?;
            Some(*numbers.select_nth_unstable_by(middle, f64::total_cmp).1)
        };
        let middle = median(&mut self.payoffs.clone()).unwrap_or(0.0);
        let gaps = self.payoffs.iter().map(|it| (it - middle).abs());
        let gap = median(&mut Vec::from_iter(gaps.filter(|&it| it > 1e-12 * middle.abs())));
        gap.unwrap_or(middle.abs().max(1.0))
    }
}

/// A whole game with its information sets, held in memory.
///
/// It is parsed from the text of a Gambit `.efg` or `.nfg` file, or made from a game.
///
/// ```
/// use plywise::hidden::{Cfr, ExtensiveForm};
///
/// let game: ExtensiveForm = r#"NFG 1 R "" { "Row" "Column" } { 2 2 } 3 -3 -1 1 -1 1 1 -1"#.parse()?;
/// let strategy = Cfr::new().exploitability(1e-6).solve(&game)?.strategy;
/// assert!((game.assess(&strategy)?.values[0] - 1.0 / 3.0).abs() < 1e-5);
/// # Ok::<(), plywise::Error>(())
/// ```
pub struct ExtensiveForm {
    players: Vec<String>,
    /// In preorder.
    pub(crate) nodes: Vec<Node>,
    pub(crate) seats: Vec<Seat>,
    pub(crate) stakes: Vec<Stakes>,
    /// By leaf, the odds that chance leads there.
    pub(super) chances: Vec<f64>,
    /// The outcomes of chance that lead to the first nodes, for pictures.
    pub(crate) outcomes: Vec<(usize, String)>,
    pub(super) bytes: usize,
}

impl ExtensiveForm {
    /// The memory that a game may take, with its solver's, unless another limit is given: 1 GiB.
    pub const MEMORY: usize = 1 << 30;
    /// The most nodes of a game that is drawn.
    pub const MOST_DRAWN: usize = 400;

    /// Unfolds a game. Fails if it needs more than about `memory` bytes, if a line runs past 1,000 moves,
    /// or if a player forgets.
    pub fn new<'a>(game: impl Into<Subject<'a>>, memory: usize) -> Result<ExtensiveForm, Error> {
        ExtensiveForm::grow(&mut *game.into().walk, memory, None)
    }

    /// Reads the text of a Gambit `.efg` or `.nfg` file, within `memory` as for [`new`](Self::new).
    #[cfg(feature = "explain")]
    pub fn read(text: &str, memory: usize) -> Result<ExtensiveForm, Error> {
        ExtensiveForm::grow(&mut *crate::explain::gambit_walk(text)?, memory, None)
    }

    /// Whether text starts as a Gambit file does.
    #[cfg(feature = "explain")]
    pub fn is_gambit(text: &str) -> bool {
        ["efg", "nfg"].iter().any(|word| crate::explain::starts_with_word(text, word))
    }

    pub(super) fn grow(
        walk: &mut dyn Walk,
        memory: usize,
        signal: Option<&Signal>,
    ) -> Result<ExtensiveForm, Error> {
        let (players, memory) = (walk.players().to_vec(), (memory as u64).min(MOST_BYTES) as usize);
        if walk.has_secret() {
            let reason = "the position already hides something, and a solution from here would peek; \
                          start before the deal, and let chance make it";
            return Err(Error::Request(reason.into()));
        }
        let room = (memory / NODE_BYTES) as f64;
        let estimate = size::estimate(walk, room)?;
        if estimate > room {
            return Err(Error::TooLarge { nodes: estimate, memory });
        }
        let form = ExtensiveForm::empty(players);
        let register = Register::new(form.players.len());
        let mut growth = Growth { form, register, walk, memory, estimate, signal };
        growth.add(1.0, 1.0, &Lasts::default(), 0)?;
        let Growth { form, register, .. } = growth;
        Ok(ExtensiveForm { seats: register.seats, bytes: form.bytes + register.bytes, ..form })
    }

    pub(super) fn empty(players: Vec<String>) -> ExtensiveForm {
        ExtensiveForm {
            nodes: Vec::new(),
            seats: players.iter().map(|_| Seat::new()).collect(),
            stakes: players.iter().map(|_| Stakes::default()).collect(),
            chances: Vec::new(),
            outcomes: Vec::new(),
            bytes: 0,
            players,
        }
    }

    pub(super) fn add_leaf(&mut self, payoffs: &Vector, chance: f64, lasts: &Lasts) {
        self.chances.push(chance);
        self.bytes += PAYOFF_BYTES * self.stakes.len();
        for (player, stakes) in self.stakes.iter_mut().enumerate() {
            stakes.lasts.push(lasts[player]);
            stakes.payoffs.push(payoffs[player]);
            stakes.weighted.push(chance * payoffs[player]);
        }
    }

    /// For each player, the usual difference between payoffs.
    pub(super) fn scales(&self) -> Vec<f64> {
        self.stakes.iter().map(Stakes::scale).collect()
    }

    /// The players' names.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The number of nodes, leaves included.
    pub fn nodes(&self) -> u64 {
        self.nodes.len() as u64
    }

    /// The number of information sets, of all players together.
    pub fn information_sets(&self) -> u64 {
        self.seats.iter().map(|seat| seat.sets.len() as u64).sum()
    }

    /// Whether some information set has more than one node.
    pub fn hides_something(&self) -> bool {
        let choices = self.nodes.iter().filter(|it| matches!(it.content, Content::Choice(..)));
        choices.count() as u64 > self.information_sets()
    }

    /// Whether regret minimisation is sure to approach an equilibrium: there is one player, or there are
    /// two whose payoffs have a constant sum.
    pub fn promises_equilibrium(&self) -> bool {
        let [first, second] = &self.stakes[..] else { return self.players.len() == 1 };
        let usual = first.payoffs[0] + second.payoffs[0];
        let mut pairs = first.payoffs.iter().zip(&second.payoffs);
        pairs.all(|(one, other)| (one + other - usual).abs() <= 1e-9 * (one.abs() + usual.abs()))
    }

    pub(crate) fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let end = self.nodes[node].end as usize;
        let within = move |child: usize| (child < end).then_some(child);
        std::iter::successors(within(node + 1), move |&it| within(self.nodes[it].end as usize))
    }

    pub(super) fn payoffs(&self, leaf: u32) -> Vector {
        let of = |stakes: &Stakes| stakes.payoffs[leaf as usize];
        std::array::from_fn(|player| self.stakes.get(player).map_or(0.0, of))
    }

    pub(super) fn walk(&self) -> impl Walk {
        FormWalk { form: self, path: vec![0], children: Vec::new() }
    }
}

#[cfg(feature = "explain")]
impl FromStr for ExtensiveForm {
    type Err = Error;

    fn from_str(text: &str) -> Result<ExtensiveForm, Error> {
        ExtensiveForm::read(text, ExtensiveForm::MEMORY)
    }
}

impl fmt::Debug for ExtensiveForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExtensiveForm").field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}

struct Growth<'a> {
    form: ExtensiveForm,
    register: Register,
    walk: &'a mut dyn Walk,
    memory: usize,
    estimate: f64,
    signal: Option<&'a Signal>,
}

impl Growth<'_> {
    /// Adds the node where the walk stands, and all below it. `chance` is the odds of all outcomes so far.
    /// The walk comes back even from a failure, since sampling may then take it over.
    fn add(&mut self, odds: f64, chance: f64, lasts: &Lasts, depth: usize) -> Result<(), Error> {
        let node = self.form.nodes.len();
        self.form.bytes += NODE_BYTES;
        if self.form.bytes + self.register.bytes > self.memory {
            let nodes = self.estimate.max(node as f64);
            return Err(Error::TooLarge { nodes, memory: self.memory });
        } else if depth > MAX_DEPTH {
            return Err(Error::TooDeep(MAX_DEPTH as u32));
        } else if self.signal.is_some_and(Signal::is_stopped) {
            return Err(Error::Unfinished);
        }
        self.form.nodes.push(Node { end: 0, content: Content::Chance, odds });
        match self.walk.stand()? {
            Stand::Over(payoffs) => {
                self.form.nodes[node].content = Content::Leaf(self.form.chances.len() as u32);
                self.form.add_leaf(&payoffs, chance, lasts);
            }
            Stand::Chance(count) => {
                for outcome in 0..count {
                    let (odds, child) = (self.walk.odds(outcome), self.form.nodes.len());
                    if child < ExtensiveForm::MOST_DRAWN {
                        self.form.outcomes.push((child, self.walk.move_name(outcome)));
                    }
                    self.walk.enter(outcome);
                    let added = self.add(odds, chance * odds, lasts, depth + 1);
                    self.walk.leave();
                    added?;
                }
            }
            Stand::Choice(occasion @ Occasion { player, .. }) => {
                let (set, mut lasts) = (self.register.set(self.walk, occasion, lasts)?, *lasts);
                self.form.nodes[node].content = Content::Choice(player as u8, set as u32);
                for (index, slot) in self.register.seats[player].sets[set].slots().enumerate() {
                    lasts[player] = slot as u32;
                    self.walk.enter(index);
                    let added = self.add(1.0, chance, &lasts, depth + 1);
                    self.walk.leave();
                    added?;
                }
            }
        }
        self.form.nodes[node].end = self.form.nodes.len() as u32;
        Ok(())
    }
}

struct FormWalk<'a> {
    form: &'a ExtensiveForm,
    path: Vec<usize>,
    /// Those of each node on the path.
    children: Vec<Vec<usize>>,
}

impl FormWalk<'_> {
    fn depth(&self) -> usize {
        self.path.len() - 1
    }

    fn set(&self) -> Option<(&Seat, usize)> {
        let Content::Choice(player, set) = self.form.nodes[self.path[self.depth()]].content else {
            return None;
        };
        Some((&self.form.seats[usize::from(player)], set as usize))
    }
}

impl Walk for FormWalk<'_> {
    fn players(&self) -> &[String] {
        &self.form.players
    }

    fn stand(&mut self) -> Result<Stand, Error> {
        let depth = self.depth();
        self.children.resize(self.children.len().max(depth + 1), Vec::new());
        self.children[depth].clear();
        self.children[depth].extend(self.form.children(self.path[depth]));
        let count = self.children[depth].len();
        Ok(match self.form.nodes[self.path[depth]].content {
            Content::Leaf(leaf) => Stand::Over(self.form.payoffs(leaf)),
            Content::Chance => Stand::Chance(count),
            Content::Choice(player, set) => {
                let (player, information) = (player.into(), set.into());
                Stand::Choice(Occasion { player, count, information, moves: 0 })
            }
        })
    }

    fn odds(&self, outcome: usize) -> f64 {
        self.form.nodes[self.children[self.depth()][outcome]].odds
    }

    fn information(&self, _: Player) -> String {
        self.set().map(|(seat, set)| seat.information[set].clone()).unwrap_or_default()
    }

    fn move_name(&self, index: usize) -> String {
        let name = |(seat, set): (&Seat, usize)| seat.moves[seat.sets[set].slots()][index].clone();
        self.set().map(name).unwrap_or_default()
    }

    fn enter(&mut self, index: usize) {
        self.path.push(self.children[self.depth()][index]);
    }

    fn leave(&mut self) {
        self.path.pop();
    }
}
