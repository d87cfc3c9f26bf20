use plywise::game::Hidden;
use plywise::{Game, Player, Turn};

use super::game::{Move, Poker};
use crate::diagram::{Diagram, Script};
use crate::notation::after_moves;
use crate::{Error, Notation, Rule, Rules};

pub(super) const NAMES: [&str; 2] = ["First", "Second"];

impl Notation for Poker {
    const RULES: &'static [Rule] = &[Rule::new(
        "deck",
        "leduc",
        "leduc, with six cards and two rounds, or kuhn, with three and one",
    )];

    fn set_up(rules: &Rules, position: Option<&str>) -> Result<Poker, Error> {
        rules.expect(Poker::RULES)?;
        let start = rules.choice("deck", [("leduc", Poker::leduc()), ("kuhn", Poker::kuhn())])?;
        after_moves(start.unwrap_or(Poker::leduc()), position.unwrap_or_default())
    }

    fn position_text(&self) -> String {
        let names: Vec<_> = self.played().iter().map(|&it| self.move_text(&Move(it))).collect();
        names.join(" ")
    }

    fn move_text(&self, mv: &Move) -> String {
        format!("{mv:?}")
    }

    fn ending(&self) -> Option<&'static str> {
        let reason = if self.is_folded() { "a fold" } else { "the showdown" };
        matches!(self.turn(), Turn::Over(_)).then_some(reason)
    }

    fn side_to_move(&self) -> Player {
        if self.turn() == Turn::Chance { 0 } else { self.mover() }
    }

    fn player_name(&self, player: Player) -> &'static str {
        NAMES[player % 2]
    }

    fn diagram(&self, viewer: Player, _script: Script) -> Diagram {
        Diagram::of_text(&self.describe(viewer))
    }
}
