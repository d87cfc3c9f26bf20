//! Learns which quiet move a search chooses. The chances are the softmax of each move's summed weights.

use std::f32::consts::LN_2;

use plywise::Game;
use plywise::game::Inputs;
use plywise::internal::{TWICE_AS_LIKELY, exp};

use super::examples::{Example, Label};
use super::model::Model;

/// The share of the rate by which weights shrink at each step, so that a rare feature says little.
const DECAY: f32 = 0.02;

pub(super) struct Choice;

/// Lists the features of all the quiet moves, with those of the `chosen` one first.
pub(super) fn describe<G: Game>(
    game: &G,
    chosen: &G::Move,
    inputs: &impl Inputs<G>,
    count: usize,
    features: &mut Vec<u16>,
) -> Result<Label, String> {
    let mut moves = Vec::with_capacity(128);
    game.moves(&mut moves);
    moves.retain(|mv| mv != chosen && !game.is_noisy(mv));
    moves.insert(0, chosen.clone());
    let (mut width, mut alike) = (None, 0);
    inputs.move_features(game, &moves, |of_one| {
        alike += usize::from(*width.get_or_insert(of_one.len()) == of_one.len());
        features.extend_from_slice(of_one);
    });
    let width = width.unwrap_or(0);
    if width == 0 || alike != moves.len() || features.len() != alike * width {
        return Err("each quiet move needs features, and as many as the others".into());
    }
    match features.iter().find(|&&it| usize::from(it) >= count) {
        Some(feature) => Err(format!("feature {feature} of a move is not below {count}")),
        None => Ok(Label { own: width as u32, ..Label::default() }),
    }
}

/// As integer logits.
pub(super) fn rounded(weights: &[f32]) -> Vec<i16> {
    weights.iter().map(|weight| (weight / LN_2 * TWICE_AS_LIKELY as f32).round() as i16).collect()
}

impl Model for Choice {
    type Input = u16;

    const RATE: f32 = 0.05;
    /// A position has the features of some dozens of moves.
    const POOL: u64 = 1 << 17;

    fn judge(
        &self,
        weights: &[f32],
        examples: &[Example<'_, u16>],
        mut gradient: Option<&mut [f32]>,
    ) -> f64 {
        let (mut odds, mut loss) = (Vec::new(), 0.0);
        for example in examples {
            let moves = example.inputs.chunks(example.label.own as usize);
            let sum = |mv: &[u16]| mv.iter().map(|&it| weights[usize::from(it)]).sum::<f32>();
            odds.clear();
            odds.extend(moves.clone().map(sum));
            let best = odds.iter().copied().fold(f32::MIN, f32::max);
            odds.iter_mut().for_each(|it| *it = exp(*it - best));
            let total: f32 = odds.iter().sum();
            loss -= f64::from((odds[0] / total).ln());
            let Some(gradient) = &mut gradient else { continue };
            odds[0] -= total;
            for (mv, odds) in moves.zip(&odds) {
                let slope = odds / total;
                mv.iter().for_each(|&it| gradient[usize::from(it)] += slope);
            }
        }
        loss
    }

    fn restrain(&self, weights: &mut [f32], rate: f32) {
        weights.iter_mut().for_each(|weight| *weight *= 1.0 - DECAY * rate);
    }
}
