//! The options that commands share. Those that name a game and a position are here.

pub(crate) mod adjudication;
pub(crate) mod book;
pub(crate) mod engine;
pub(crate) mod look;
pub(crate) mod model;
pub(crate) mod record;
pub(crate) mod search;

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use plywise_app::entry::Entry;
use plywise_app::{Position, catalogue};
use plywise_games::Rules;

use crate::failure::{At, Result};

pub(crate) fn game_names() -> impl TypedValueParser<Value = &'static Entry> {
    let names = catalogue::games()
        .iter()
        .map(|game| PossibleValue::new(game.name).aliases(game.aliases).help(game.about));
    PossibleValuesParser::new(names).try_map(|name| catalogue::find(&name))
}

/// Reads one of the library's choices, given with their names and meanings.
pub(crate) fn one_of<'a, T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = &'a (T, &'static str, &'static str)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().copied().collect();
    let names = choices.iter().map(|it| PossibleValue::new(it.1).help(it.2.trim_end_matches('.')));
    PossibleValuesParser::new(names)
        .try_map(move |name| choices.iter().find(|it| it.1 == name).map(|it| it.0).ok_or("unknown"))
}

#[derive(Args)]
pub(crate) struct GameArgs {
    /// The game
    #[arg(value_parser = game_names(), ignore_case = true)]
    pub(crate) game: &'static Entry,
    /// Vary a rule; `plywise games` lists them
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
}

impl GameArgs {
    pub(crate) fn start(&self) -> Result<Position> {
        Ok(self.game.position(&self.rules()?, None)?)
    }

    pub(crate) fn rules(&self) -> Result<Rules> {
        Ok(Rules::parse(&self.rules)?)
    }
}

#[derive(Args)]
pub(crate) struct PositionArgs {
    #[command(flatten)]
    pub(crate) game: GameArgs,
    /// The position, in the game's notation [default: the start]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    position: Option<String>,
    /// Moves to play from the position, with spaces between them
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    moves: Option<String>,
}

impl PositionArgs {
    pub(crate) fn is_from_start(&self) -> bool {
        self.position.is_none() && self.moves.is_none()
    }

    #[cfg(feature = "twenty48")]
    pub(crate) fn is_usual_start(&self) -> bool {
        self.is_from_start() && self.game.rules.is_empty()
    }

    pub(crate) fn position(&self) -> Result<Position> {
        self.read(self.position.as_deref())
    }

    /// `text` in place of `--position`.
    pub(crate) fn read(&self, text: Option<&str>) -> Result<Position> {
        set_up(self.game.game, &self.game.rules()?, text, self.moves.as_deref())
    }
}

/// What `--position` and `--moves` come to.
pub(crate) fn set_up(
    game: &Entry,
    rules: &Rules,
    text: Option<&str>,
    moves: Option<&str>,
) -> Result<Position> {
    let mut position = game.position(rules, text)?;
    position.play_all(moves.unwrap_or_default()).at("--moves")?;
    Ok(position)
}

#[derive(Args)]
pub(crate) struct BatchArgs {
    #[command(flatten)]
    pub(crate) single: PositionArgs,
    /// A file with a position on each line, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    pub(crate) positions: Option<PathBuf>,
}
