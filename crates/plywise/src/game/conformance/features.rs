//! Checks a game's features: within their set, and in step with their changes.

use super::{Flaw, after, ensure};
use crate::Player;
use crate::game::{Changes, Game, Inputs, legal_moves};

fn sorted<G: Game>(game: &G, inputs: &impl Inputs<G>, player: Player, more: &[u16]) -> Vec<u16> {
    let mut features = Vec::new();
    inputs.features(game, player, &mut features);
    features.extend(more);
    features.sort_unstable();
    features
}

fn check_moves<G: Game>(game: &G, inputs: &impl Inputs<G>, count: usize) -> Result<(), Flaw> {
    if count == 0 || game.turn().player().is_none() {
        return Ok(());
    }
    let (mut moves, mut lists) = (legal_moves(game), Vec::new());
    moves.retain(|mv| !game.is_noisy(mv));
    inputs.move_features(game, &moves, |features| lists.push(features.to_vec()));
    ensure!(
        lists.len() == moves.len(),
        "move_features",
        "shows {} lists for {} moves",
        lists.len(),
        moves.len()
    )?;
    moves.iter().zip(&lists).try_for_each(|(mv, list)| {
        let is_sound =
            list.len() == lists[0].len().max(1) && list.iter().all(|&it| usize::from(it) < count);
        ensure!(
            is_sound,
            "move_features",
            "of {mv:?} are {list:?}, where each move needs equally many, all below {count}"
        )
    })
}

pub(super) fn check<G: Game>(game: &G, inputs: &impl Inputs<G>) -> Result<(), Flaw> {
    let (set, stage) = (inputs.feature_set(game), inputs.stage(game));
    ensure!(stage < set.stages, "stage", "is {stage}, of {} stages", set.stages)?;
    check_moves(game, inputs, set.of_moves)?;
    let mut fresh = Vec::new();
    inputs.fresh_features(game, &mut fresh);
    for player in 0..2 {
        for feature in sorted(game, inputs, player, &fresh) {
            let mirrored = inputs.mirror_feature(game, feature);
            ensure!(
                usize::from(feature) < set.count,
                "features",
                "lists {feature}, in a set of {}",
                set.count
            )?;
            let is_mirror = usize::from(mirrored) < set.count
                && inputs.mirror_feature(game, mirrored) == feature;
            ensure!(
                is_mirror,
                "mirror_feature",
                "turns {feature} into {mirrored}, and not back again within the set"
            )?;
        }
        for mv in legal_moves(game) {
            let mut changes = Changes::default();
            inputs.feature_changes(game, &mv, player, &mut changes);
            let Some((added, removed)) = changes.lists() else { continue };
            let agree = sorted(game, inputs, player, added)
                == sorted(&after(game, &mv), inputs, player, removed);
            ensure!(
                agree,
                "feature_changes",
                "of {mv:?} for player {player} adds {added:?} and removes {removed:?}, which `features` does not bear out"
            )?;
        }
    }
    Ok(())
}
