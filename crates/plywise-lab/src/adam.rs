//! The Adam optimiser of Kingma and Ba, with decoupled weight decay (AdamW).

use multiversion::multiversion;
use rayon::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Hyperparameters {
    /// How much of the running means of the gradient and of its square is kept at each step.
    pub(crate) betas: (f32, f32),
    pub(crate) epsilon: f32,
    /// The share of a weight that fades at each step, for each unit of the learning rate.
    pub(crate) decay: f32,
    pub(crate) max_weight: f32,
    /// The weights that a thread takes at a time. If that is all, the caller's thread does the work.
    pub(crate) chunk: usize,
}

pub(crate) struct Adam {
    settings: Hyperparameters,
    pub(crate) means: Vec<f32>,
    pub(crate) squares: Vec<f32>,
    pub(crate) steps: u64,
}

impl Adam {
    pub(crate) fn new(settings: Hyperparameters, weights: usize) -> Adam {
        Adam { settings, means: vec![0.0; weights], squares: vec![0.0; weights], steps: 0 }
    }

    /// Steps against the gradient, and clears it.
    pub(crate) fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        let stride = self.next_stride(rate);
        let Adam { settings, ref mut means, ref mut squares, .. } = *self;
        let [weights, gradient, means, squares] =
            [weights, gradient, means, squares].map(|it| it.par_chunks_mut(settings.chunk));
        (weights, gradient, means, squares)
            .into_par_iter()
            .for_each(|part| step(part.into(), settings, stride, 1.0 - rate * settings.decay));
    }

    /// Lazy Adam: the same for only the chunks that have a gradient, on the caller's thread.
    pub(crate) fn step_sparse(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        let (stride, settings) = (self.next_stride(rate), self.settings);
        let [weights, gradient, means, squares] =
            [weights, gradient, &mut self.means, &mut self.squares]
                .map(|it| it.chunks_mut(settings.chunk));
        for ((weights, gradient), (means, squares)) in weights.zip(gradient).zip(means.zip(squares))
        {
            if gradient.iter().any(|&it| it != 0.0) {
                step(
                    [weights, gradient, means, squares],
                    settings,
                    stride,
                    1.0 - rate * settings.decay,
                );
            }
        }
    }

    /// Counts a step, and gives its learning rate with the bias correction.
    fn next_stride(&mut self, rate: f32) -> f32 {
        self.steps += 1;
        let bias_correction = |beta: f32| 1.0 - beta.powf(self.steps as f32);
        let (first, second) = self.settings.betas;
        rate * bias_correction(second).sqrt() / bias_correction(first)
    }
}

/// The numbers of a weight that is never used would decay until they are subnormal, which is slow.
#[inline(always)]
fn flushed(number: f32) -> f32 {
    if number.abs() < 1e-30 { 0.0 } else { number }
}

#[multiversion(targets("x86_64+avx+avx2"))]
fn step(part: [&mut [f32]; 4], settings: Hyperparameters, stride: f32, kept: f32) {
    // Decay and clipping add a third to the time, so a model that has neither gets a loop of its own.
    match settings.max_weight {
        f32::INFINITY if kept == 1.0 => update(part, settings, stride, |weight, by| weight - by),
        most => update(part, settings, stride, |weight, by| {
            flushed(kept * weight - by).clamp(-most, most)
        }),
    }
}

#[inline(always)]
fn update(
    [weights, gradient, means, squares]: [&mut [f32]; 4],
    Hyperparameters { betas, epsilon, .. }: Hyperparameters,
    stride: f32,
    moved: impl Fn(f32, f32) -> f32,
) {
    let moments = means.iter_mut().zip(squares);
    for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
        let slope = std::mem::take(slope);
        *mean = flushed(betas.0 * *mean + (1.0 - betas.0) * slope);
        *square = flushed(betas.1 * *square + (1.0 - betas.1) * slope * slope);
        *weight = moved(*weight, stride * *mean / (square.sqrt() + epsilon));
    }
}
