//! What most requests share: a position, and how it is to be shown.

use plywise::{Player, Turn};
use plywise_games::diagram::Script;
use plywise_games::{Rules, Style};
use serde::Deserialize;

use super::{Call, engine_of, most_plies, within};
use crate::entry::Entry;
use crate::matches::{ExternalEngine, History};
use crate::picture::Picture;
use crate::{Error, Position};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub(super) game: String,
    rules: Vec<String>,
    position: Option<String>,
    pub(super) moves: Vec<String>,
    notation: Option<String>,
    /// From 1.
    viewer: Option<Player>,
    latin: bool,
    /// Whether the other engine of its game is to search.
    engine: bool,
}

impl Scene {
    pub(super) fn game(&self, call: &Call<'_>) -> Result<&'static Entry, Error> {
        let game = Entry::among(call.games, &self.game)?;
        if game.kind().hidden {
            let reason =
                "has hidden information, so it is only played: under Cards, or by /api/hand";
            return Err(Error::Input(format!("{} {reason}", game.name)));
        }
        Ok(game)
    }

    pub(super) fn rules(&self) -> Result<Rules, Error> {
        Ok(Rules::parse(&self.rules)?)
    }

    pub(super) fn start_at(&self, call: &Call<'_>, text: Option<&str>) -> Result<Position, Error> {
        self.game(call)?.position(&self.rules()?, text)
    }

    pub(super) fn start(&self, call: &Call<'_>) -> Result<Position, Error> {
        self.start_at(call, self.position.as_deref())
    }

    /// Shows `visit` each move and the position before it, and returns the last position.
    pub(super) fn replay(
        &self,
        call: &Call<'_>,
        mut visit: impl FnMut(&Position, &str) -> Result<(), Error>,
    ) -> Result<Position, Error> {
        let mut position = self.start(call)?;
        within("the number of moves", self.moves.len(), 0..=most_plies(self.game(call)?))?;
        position.styled(&[], self.style()?)?;
        for (number, mv) in (1..).zip(&self.moves) {
            let at_move = |error: Error| error.at(format_args!("move {number}"));
            if let Turn::Over(_) = position.turn() {
                // Play went on, so no draw was claimed.
                position.waive_verdict();
            }
            // A bad move is best explained by playing it, so `visit` has the last word only on a good one.
            let visited = visit(&position, mv);
            position.play(mv).and(visited).map_err(at_move)?;
        }
        Ok(position)
    }

    pub(super) fn position(&self, call: &Call<'_>) -> Result<Position, Error> {
        self.replay(call, |_, _| Ok(()))
    }

    /// The game so far, with its moves in their usual spelling, and its last position.
    pub(super) fn history(&self, call: &Call<'_>) -> Result<(History, Position), Error> {
        let mut moves = Vec::new();
        let last =
            self.replay(call, |position, mv| position.clone().play(mv).map(|mv| moves.push(mv)))?;
        Ok((History { rules: self.rules()?, start: self.start(call)?, moves }, last))
    }

    pub(super) fn engine<'a>(
        &self,
        call: &Call<'a>,
        game: &Entry,
    ) -> Result<Option<&'a ExternalEngine>, Error> {
        let missing = || Error::Input(format!("the server has no engine for {}", game.name));
        self.engine.then(|| engine_of(game, call.engines).ok_or_else(missing)).transpose()
    }

    pub(super) fn style(&self) -> Result<Style, Error> {
        Ok(self.notation.as_deref().map_or(Ok(Style::Usual), str::parse)?)
    }

    pub(super) fn script(&self) -> Script {
        if self.latin { Script::Latin } else { Script::Native }
    }

    pub(super) fn picture(&self, position: &Position) -> Picture {
        Picture::new(position, self.viewer.unwrap_or(1).saturating_sub(1), self.script())
            .notation(self.style().unwrap_or_default())
    }
}
