use plywise::{Evaluator, Player};

use super::game::{EinStein, movers};

/// Estimates the race, within -1 to 1. A side's pace is the sum, over the six rolls, of how near
/// the goal the best cube that the roll moves is. Each step nearer counts double.
#[derive(Clone, Copy, Debug, Default)]
pub struct Race;

/// What having the next move multiplies a side's pace by.
const TEMPO: f64 = 1.3;

#[inline(always)]
fn pace(cubes: &[u8; 6]) -> f64 {
    let nearness =
        |cube: Option<usize>| cube.map_or(0, |cube| 1u32 << (cubes[cube] / 5).min(cubes[cube] % 5));
    let of_roll = |face| movers(cubes, face).map(nearness).into_iter().max().unwrap_or(0);
    f64::from((0..6).map(of_roll).sum::<u32>())
}

impl Evaluator<EinStein> for Race {
    #[inline]
    fn evaluate(&mut self, game: &EinStein, player: Player) -> f64 {
        let mover = Player::from(game.player & 1);
        let (ours, theirs) =
            ((TEMPO * pace(&game.cubes[mover])).powi(2), pace(&game.cubes[1 - mover]).powi(2));
        let lead = (ours - theirs) / (ours + theirs);
        if player == mover { lead } else { -lead }
    }

    fn unit(&self) -> f64 {
        0.1
    }
}
