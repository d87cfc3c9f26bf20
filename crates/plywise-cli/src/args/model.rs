//! The options that say what a search assumes of the others, and what it maximises.

use clap::Args;
use plywise::Player;
use plywise::search::{Behaviour, Model};
use plywise::utility::Utility;

use crate::failure::{At, Failure, Result};

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct ModelArgs {
    /// Model a player, by number or name, or `chance`, as adversary, random or selfish
    #[arg(long, value_name = "WHO=HOW", value_delimiter = ',')]
    assume: Vec<String>,
    /// Maximise expected utility: linear, sqrt, square, log, power:R or exp:A
    #[arg(long, value_name = "F", default_value = "linear")]
    utility: Utility,
}

impl ModelArgs {
    pub(crate) fn model(&self, players: &[impl AsRef<str>]) -> Result<Model> {
        let model =
            self.assume.iter().try_fold(Model::new(), |model, it| assume(model, players, it));
        Ok(model.at("--assume")?.utility(self.utility))
    }
}

/// The player with this number, from 1, or this name.
pub(crate) fn find_player(players: &[impl AsRef<str>], who: &str) -> Result<Player> {
    let names =
        || (1..).zip(players).map(|(number, name): (u8, _)| (number.to_string(), name.as_ref()));
    let found = names().position(|(number, name)| who == number || who.eq_ignore_ascii_case(name));
    let known = names().map(|(number, name)| format!("{number} or {}", name.escape_debug()));
    let known = known.collect::<Vec<_>>().join(", ");
    found.ok_or_else(|| Failure::Input(format!("there is no player {who:?}; choose from {known}")))
}

fn assume(model: Model, players: &[impl AsRef<str>], assumption: &str) -> Result<Model> {
    let (who, how) = assumption.split_once('=').unwrap_or_default();
    let behaviour: Behaviour = how.parse().map_err(|_| {
        Failure::Input(format!("{assumption:?} is not WHO=adversary, WHO=random or WHO=selfish"))
    })?;
    match who.trim() {
        "chance" => Ok(model.chance(behaviour)),
        who => Ok(model.player(find_player(players, who)?, behaviour)),
    }
}
