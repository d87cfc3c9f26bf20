use plywise::Player;
use plywise::game::Hidden;

use super::game::{Action, LiarsDice, MOST_DICE, Move, each_bid};
use crate::diagram::{Diagram, Script};
use crate::notation::after_moves;
use crate::{Error, Notation, Rule, Rules};

pub(super) const NAMES: [&str; 2] = ["First", "Second"];

impl Notation for LiarsDice {
    const RULES: &'static [Rule] = &[Rule::new("dice", "1", "each player's dice, from 1 to 5")];

    fn set_up(rules: &Rules, position: Option<&str>) -> Result<LiarsDice, Error> {
        rules.expect(LiarsDice::RULES)?;
        let dice = rules.number("dice", 1..=MOST_DICE)?.unwrap_or(1);
        let start = LiarsDice::new(dice).expect("a number of dice within the range");
        after_moves(start, position.unwrap_or_default())
    }

    fn position_text(&self) -> String {
        let faces = self.cups.as_flattened().iter().filter(|&&face| face > 0);
        let rolls = faces.map(|&face| Move(Action::Roll(face)));
        let moves =
            rolls.chain(each_bid(self.bids)).chain(self.is_called.then_some(Move(Action::Liar)));
        moves.map(|mv| self.move_text(&mv)).collect::<Vec<_>>().join(" ")
    }

    fn move_text(&self, mv: &Move) -> String {
        format!("{mv:?}")
    }

    fn ending(&self) -> Option<&'static str> {
        let ((count, _), found) = self.reckoning();
        self.is_called.then_some(if found >= count {
            "the bid was true"
        } else {
            "the bid was false"
        })
    }

    fn side_to_move(&self) -> Player {
        self.mover() ^ Player::from(self.is_called)
    }

    fn player_name(&self, player: Player) -> &'static str {
        NAMES[player % 2]
    }

    fn diagram(&self, viewer: Player, _script: Script) -> Diagram {
        Diagram::of_text(&self.describe(viewer))
    }
}
