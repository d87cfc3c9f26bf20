//! The engine's margins and reductions, by name.

use std::fmt;
use std::ops::RangeInclusive;

use super::Pruning;
use crate::Error;

/// One of the numbers of a [`Tuning`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Knob {
    /// What [`Tuning::with`] knows it by.
    pub name: &'static str,
    /// What it does.
    pub about: &'static str,
    /// The values that it may take.
    pub range: RangeInclusive<i32>,
    technique: Technique,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Technique {
    Any,
    NullMove,
    Reductions,
    Futility,
    Extensions,
}

impl Knob {
    /// Whether the technique that it belongs to is switched on.
    #[doc(hidden)]
    pub fn counts_under(&self, pruning: Pruning) -> bool {
        match self.technique {
            Technique::Any => true,
            Technique::NullMove => pruning.null_move,
            Technique::Reductions => pruning.reductions,
            Technique::Futility => pruning.futility.is_some(),
            Technique::Extensions => pruning.extensions,
        }
    }
}

macro_rules! knobs {
    ($(#[doc = $about:literal] $name:ident: $usual:literal in $range:expr => $technique:ident,)*) => {
        /// The numbers in the rules that [`Pruning`] switches on.
        ///
        /// Margins are in hundredths of the evaluator's unit, or in per cent of the futility margin (the
        /// swing). Reductions are in 1,024ths of a ply.
        ///
        /// ```
        /// let tuning = plywise::game::Tuning::new().with("aspiration", 30)?;
        /// assert_eq!(tuning.get("aspiration"), Some(30));
        /// assert_eq!(tuning.to_string(), "aspiration=30");
        /// assert!(tuning.with("aspiration", 0).is_err());
        /// # Ok::<(), plywise::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $(pub(crate) $name: i32,)*
        }

        impl Tuning {
            /// Every number.
            pub const KNOBS: &[Knob] = &[$(
                Knob { name: stringify!($name), about: $about.trim_ascii(), range: $range, technique: Technique::$technique },
            )*];

            /// The usual numbers.
            pub const fn new() -> Tuning {
                Tuning { $($name: $usual,)* }
            }

            fn place(&mut self, name: &str) -> Option<&mut i32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

knobs! {
    /// half the width of the root's first window
    aspiration: 14 in 4..=100 => Any,
    /// how fast move histories learn from a cutoff, in per cent
    history_bonus: 200 in 50..=600 => Any,
    /// how fast they learn from a move that fails, in per cent
    history_penalty: 200 in 50..=600 => Any,
    /// the history that a step of a hunch is worth, in the order of moves
    hunch_order: 32 in 0..=128 => Any,
    /// the lead for each ply that cuts a node off unsearched, in per cent of the swing
    ahead_margin: 85 in 20..=300 => Futility,
    /// the deficit that leaves a node to quiescence, in per cent of the swing
    razor_margin: 200 in 50..=600 => Futility,
    /// what is added to that for the square of the depth
    razor_growth: 200 in 50..=600 => Futility,
    /// the plies by which a pass is searched less deeply
    null_reduction: 4096 in 1024..=6144 => NullMove,
    /// what is added to that for each ply of depth
    null_growth: 342 in 0..=768 => NullMove,
    /// the lead for which a pass is searched another ply less deeply
    null_lead: 200 in 50..=600 => NullMove,
    /// how far, for each 100 plies of depth, other moves must fall short of an only move
    singular_margin: 200 in 30..=600 => Extensions,
    /// the least depth at which an only move is looked for
    singular_depth: 7 in 3..=11 => Extensions,
    /// the reduction of every late move
    reduction: 768 in 0..=2048 => Reductions,
    /// how it grows with the logarithms of the depth and of the move's number
    reduction_growth: 64 in 16..=160 => Reductions,
    /// what is added where a cutoff is expected
    reduction_at_cut: 1024 in 0..=2560 => Reductions,
    /// what is added where the player stands no better than two plies ago
    reduction_if_worse: 512 in 0..=1536 => Reductions,
    /// what is taken off on the principal variation
    reduction_principal: 1024 in 0..=2560 => Reductions,
    /// what is taken off for a forcing move
    reduction_forcing: 1024 in 0..=2560 => Reductions,
    /// what is taken off for a noisy move
    reduction_noisy: 1024 in 0..=2560 => Reductions,
    /// what is taken off for each 1,024 of a move's history
    reduction_history: 185 in 0..=768 => Reductions,
    /// what is taken off for each doubling of a move's chance, by the evaluator's hunch
    reduction_hunch: 300 in 0..=1024 => Reductions,
    /// by how much a reduced move must beat alpha, to be searched a ply deeper than it was due
    deeper_margin: 45 in 10..=200 => Reductions,
    /// how much a reduced move must lower the evaluation, to lose another ply
    hindsight_margin: 100 in 20..=400 => Reductions,
    /// the moves that are tried before late quiet ones are skipped, in hundredths
    late_moves: 700 in 100..=1600 => Futility,
    /// what is added to that for the square of the depth
    late_growth: 100 in 30..=400 => Futility,
    /// the deficit for each ply at which a quiet move is skipped, in per cent of the swing
    futile_margin: 150 in 40..=400 => Futility,
    /// how far below 0, for each ply, a quiet move's history gets it skipped
    history_margin: 3000 in 500..=8000 => Futility,
    /// the history and hunch, together, below which the remaining quiet moves are skipped
    long_shot: 1500 in -6000..=8000 => Futility,
    /// what is taken off that for each ply
    long_shot_growth: 2000 in 300..=5000 => Futility,
    /// what a noisy or forcing move may give away, for each ply
    noisy_loss: 250 in 40..=500 => Futility,
    /// what a quiet move may give away, for the square of the depth
    quiet_loss: 70 in 10..=200 => Futility,
    /// what a move in quiescence may gain beyond its exchange, in per cent of the swing
    strike_margin: 400 in 50..=800 => Futility,
}

impl Tuning {
    /// The number of this name.
    pub fn get(mut self, name: &str) -> Option<i32> {
        self.place(name).copied()
    }

    /// Sets a number. Fails if there is none of this name, or the value is outside its range.
    pub fn with(mut self, name: &str, value: i32) -> Result<Tuning, Error> {
        let knob = Tuning::KNOBS.iter().find(|knob| knob.name == name);
        let Some((Knob { range, .. }, place)) = knob.zip(self.place(name)) else {
            let names: Vec<_> = Tuning::KNOBS.iter().map(|knob| knob.name).collect();
            let names = names.join(", ");
            return Err(Error::Request(format!(
                "the search has no number {name:?}; it has {names}"
            )));
        };
        if !range.contains(&value) {
            let (least, most) = (range.start(), range.end());
            return Err(Error::Request(format!(
                "{name} must be from {least} to {most}, not {value}"
            )));
        }
        *place = value;
        Ok(self)
    }
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning::new()
    }
}

/// Those that differ from the usual, as `name=value` with commas between.
impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changed = Tuning::KNOBS.iter().filter_map(|&Knob { name, .. }| {
            let value = self.get(name).filter(|&value| Tuning::new().get(name) != Some(value))?;
            Some(format!("{name}={value}"))
        });
        f.write_str(&changed.collect::<Vec<_>>().join(","))
    }
}
