//! What a network sees: each cube on its square, and the cubes that the die lets move.

use plywise::Player;
use plywise::game::{FeatureSet, Features};

use super::EinStein;
use super::game::{GONE, movers};

const SQUARES: u16 = 25;
/// The features of one side: a plane for each cube, and one for those that may move.
const SIDE: u16 = 7 * SQUARES;

impl Features for EinStein {
    fn feature_set(&self) -> FeatureSet {
        FeatureSet::new("einstein", 2 * usize::from(SIDE))
    }

    fn features(&self, player: Player, features: &mut Vec<u16>) {
        for (owner, cubes) in self.cubes.iter().enumerate() {
            let first = if owner == player { 0 } else { SIDE };
            let die = self.die.filter(|_| owner == usize::from(self.player & 1));
            let movers = die.map_or([None; 2], |face| movers(cubes, face.into()));
            for (cube, &square) in cubes.iter().enumerate().filter(|it| *it.1 != GONE) {
                let on_plane = |plane: usize| first + plane as u16 * SQUARES + u16::from(square);
                features.push(on_plane(cube));
                features.extend(movers.contains(&Some(cube)).then(|| on_plane(6)));
            }
        }
    }

    /// The board is the same across its long diagonal.
    fn mirror_feature(&self, feature: u16) -> u16 {
        let square = feature % SQUARES;
        feature - square + 5 * (square % 5) + square / 5
    }
}
