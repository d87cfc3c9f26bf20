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
    Selective,
    NullMove,
    Reductions,
    Futility,
    Extensions,
    Corrections,
}

impl Knob {
    /// Whether the technique that it belongs to is switched on.
    pub fn counts_under(&self, pruning: Pruning) -> bool {
        match self.technique {
            Technique::Any => true,
            Technique::Selective => pruning.is_selective(),
            Technique::Corrections => pruning.corrections,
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
    aspiration: 22 in 4..=100 => Any,
    /// how fast move histories learn from a cutoff, in per cent
    history_bonus: 270 in 50..=600 => Any,
    /// how fast they learn from a move that fails, in per cent
    history_penalty: 80 in 50..=600 => Any,
    /// the history that a step of a policy logit is worth, in the order of moves
    hunch_order: 56 in 0..=128 => Any,
    /// the lead for each ply that cuts a node off unsearched, in per cent of the swing
    ahead_margin: 110 in 20..=300 => Futility,
    /// the deficit that leaves a node to quiescence, in per cent of the swing
    razor_margin: 200 in 50..=600 => Futility,
    /// what is added to that for the square of the depth
    razor_growth: 350 in 50..=600 => Futility,
    /// the plies by which a pass is searched less deeply
    null_reduction: 3900 in 1024..=6144 => NullMove,
    /// what is added to that for each ply of depth
    null_growth: 342 in 0..=768 => NullMove,
    /// the lead for which a pass is searched another ply less deeply
    null_lead: 200 in 50..=600 => NullMove,
    /// how far, for each 100 plies of depth, other moves must fall short of an only move
    singular_margin: 260 in 30..=600 => Extensions,
    /// the least depth at which an only move is looked for
    singular_depth: 5 in 3..=11 => Extensions,
    /// the reduction of every late move
    reduction: 300 in 0..=2048 => Reductions,
    /// how it grows with the logarithms of the depth and of the move's number
    reduction_growth: 78 in 16..=160 => Reductions,
    /// what is added where a cutoff is expected
    reduction_at_cut: 1024 in 0..=2560 => Reductions,
    /// what is added where the player stands no better than two plies ago
    reduction_if_worse: 700 in 0..=1536 => Reductions,
    /// what is taken off on the principal variation
    reduction_principal: 1300 in 0..=2560 => Reductions,
    /// what is taken off for a forcing move
    reduction_forcing: 1150 in 0..=2560 => Reductions,
    /// what is taken off for a noisy move that loses material; other noisy moves are not reduced
    reduction_noisy: 1024 in 0..=2560 => Reductions,
    /// what is taken off for each 1,024 of a move's history
    reduction_history: 85 in 0..=768 => Reductions,
    /// what is taken off for each doubling of a move's chance, by the evaluator's policy
    reduction_hunch: 320 in 0..=1024 => Reductions,
    /// by how much a reduced move must beat alpha, to be searched a ply deeper than it was due
    deeper_margin: 65 in 10..=200 => Reductions,
    /// how much a reduced move must lower the evaluation, to lose another ply
    hindsight_margin: 150 in 20..=400 => Reductions,
    /// the moves that are tried before late quiet ones are skipped, in hundredths
    late_moves: 550 in 100..=2400 => Futility,
    /// what is added to that for the square of the depth
    late_growth: 85 in 30..=400 => Futility,
    /// the deficit at which a quiet move is skipped, in per cent of the swing
    futile_margin: 180 in 40..=400 => Futility,
    /// how far below 0, for each ply, a quiet move's history gets it skipped
    history_margin: 10000 in 500..=24000 => Futility,
    /// the history and policy, together, below which the remaining quiet moves are skipped
    long_shot: 1800 in -6000..=8000 => Futility,
    /// what is taken off that for each ply
    long_shot_growth: 3200 in 300..=5000 => Futility,
    /// what a noisy or forcing move may give away, for each ply
    noisy_loss: 480 in 40..=900 => Futility,
    /// what a quiet move may give away, for the square of the depth
    quiet_loss: 90 in 10..=200 => Futility,
    /// what a move in quiescence may gain beyond its exchange, in per cent of the swing
    strike_margin: 450 in 50..=1400 => Futility,
    /// the noisy moves that quiescence searches before it skips all but forcing ones
    quiescence_moves: 3 in 1..=6 => Futility,
    /// the share of a deficit that an exchange must promise, in per cent, since evaluations outgrow material
    exchange_share: 20 in 0..=100 => Futility,
    /// the loss up to which an exchange counts as even
    exchange_slack: 80 in 0..=300 => Futility,
    /// the weight of history against `long_shot`, in 64ths
    long_shot_history: 40 in 0..=128 => Futility,
    /// what is added to `futile_margin` for each ply
    futile_growth: 125 in 40..=400 => Futility,
    /// what is taken off the lead that cuts a node off, where the player stands better than two plies ago
    ahead_improving: 60 in 0..=200 => Futility,
    /// by how much a noisy move must beat beta in a shallow search (ProbCut), in per cent of the swing
    probcut_margin: 330 in 60..=600 => Futility,
    /// the lead from which a pass is tried
    null_margin: 60 in 0..=200 => NullMove,
    /// how much further other moves must fall short, for an only move to get two plies
    double_margin: 50 in 0..=200 => Extensions,
    /// how much further still, for it to get three
    triple_margin: 70 in 0..=300 => Extensions,
    /// what is added to a reduction where a cutoff is expected and there is no table move
    reduction_no_table_move: 300 in 0..=2048 => Reductions,
    /// what is added where the table move is noisy
    reduction_noisy_table_move: 500 in 0..=2048 => Reductions,
    /// what is added where the replies keep causing cutoffs
    reduction_cutoffs: 200 in 0..=2048 => Reductions,
    /// what is taken off in a position that has been on the principal variation
    reduction_was_pv: 900 in 0..=2048 => Reductions,
    /// a reduced move that beats alpha by less is searched again a ply short of what it was due
    shallower_margin: 6 in 0..=40 => Reductions,
    /// the least depth at which a node with no table move loses a ply
    iir_depth: 5 in 2..=10 => Reductions,
    /// the least depth at which a node loses a ply once alpha has risen
    alpha_raise_depth: 3 in 2..=10 => Reductions,
    /// the most plies that the root loses after failing high
    fail_high_reduction: 3 in 0..=4 => Reductions,
    /// the plies that an answer to a threat gains
    danger_extension: 0 in 0..=1 => Extensions,
    /// the weight of the main history in a move's history score, in 64ths
    main_weight: 60 in 0..=160 => Any,
    /// that of continuation history after the last move
    counter_weight: 75 in 0..=160 => Any,
    /// that after the move two plies ago
    follow_up_weight: 48 in 0..=160 => Any,
    /// that after the moves four and six plies ago
    distant_weight: 10 in 0..=128 => Selective,
    /// that of the history by the first of the position's part keys
    structure_weight: 10 in 0..=160 => Selective,
    /// the capture history that a step of a noisy move's priority is worth
    priority_weight: 40 in 2..=100 => Selective,
    /// how fast capture history learns from a best move, in per cent
    capture_bonus: 150 in 0..=600 => Selective,
    /// how fast it learns from a move that fails
    capture_penalty: 150 in 0..=600 => Selective,
    /// how fast move histories learn from a cutoff by the table
    table_cutoff_bonus: 50 in 0..=500 => Selective,
    /// how fast they learn from an early move that is refuted
    refuted_penalty: 40 in 0..=500 => Selective,
    /// how fast they learn from a move after which no reply reaches alpha
    fail_low_bonus: 50 in 0..=300 => Selective,
    /// what is added to that for each sign that this was not expected
    fail_low_surprise: 40 in 0..=400 => Selective,
    /// how fast they learn from a reduced move that beats alpha again at full depth
    re_search_bonus: 60 in 0..=500 => Reductions,
    /// how fast they learn from one that does not
    re_search_penalty: 10 in 0..=400 => Reductions,
    /// the history that a quiet move earns for each hundredth of a unit that it adds to the evaluation
    gain_bonus: 16 in 0..=50 => Selective,
    /// what is added to that gain, since the move hands the turn over
    gain_tempo: 12 in -20..=100 => Selective,
    /// the most gain or loss that counts
    gain_limit: 85 in 20..=250 => Selective,
    /// the most that correction history adds for the last two moves
    correction_by_moves: 110 in 0..=240 => Corrections,
    /// the most that it adds for each part of the position
    correction_by_parts: 90 in 0..=240 => Corrections,
    /// how fast it learns
    correction_rate: 20 in 2..=80 => Corrections,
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
