//! A position as records play it through.

use plywise::game::Kind;
use plywise::{Outcome, Player, Turn};
use plywise_games::record::Replay;
use plywise_games::{Error, Style};

use super::Position;

struct Replayed {
    now: Position,
    /// The position after the move that was chosen.
    next: Option<Position>,
}

impl Position {
    pub(crate) fn into_replay(self) -> Box<dyn Replay> {
        Box::new(Replayed { now: self, next: None })
    }
}

fn of_move(error: crate::Error) -> Error {
    Error::Move(error.to_string())
}

impl Replay for Replayed {
    fn text(&self) -> String {
        self.now.to_string()
    }

    fn kind(&self) -> Kind {
        self.now.kind()
    }

    fn mover(&self) -> Option<Player> {
        (self.now.turn() != Turn::Chance).then(|| self.now.side_to_move())
    }

    fn outcome(&self) -> Option<Outcome> {
        let Turn::Over(outcome) = self.now.turn() else { return None };
        (!self.now.surely(|| self.now.game.can_continue())).then_some(outcome)
    }

    fn player_name(&self, player: Player) -> &'static str {
        self.now.player_name(player)
    }

    fn style(&self, style: Style) -> Result<Style, Error> {
        self.now.styled(&[], style).map_err(of_move)?;
        let style = if style == Style::Usual { self.now.presentation.record_style } else { style };
        Ok(if style == Style::Usual { self.now.styles()[0] } else { style })
    }

    fn choose(&mut self, text: &str, style: Style) -> Result<String, Error> {
        let mut next = self.now.clone();
        let mv = self.now.guarded(|| next.play(text)).map_err(of_move)?;
        self.next = Some(next);
        match style {
            Style::Usual => Ok(mv),
            _ => Ok(self.now.styled(&[mv], style).map_err(of_move)?.concat()),
        }
    }

    fn play(&mut self) {
        if let Some(next) = self.next.take() {
            self.now = next;
        }
    }

    fn step_aside(&mut self, visit: &mut dyn FnMut(&mut dyn Replay)) {
        visit(&mut Replayed { now: self.now.clone(), next: None });
    }
}
