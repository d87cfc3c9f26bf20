use std::fmt;

use plywise::game::{Kind, Payoffs};
use plywise::{Game, Outcome, Player, Turn};

/// Three cards, and two rounds of a check, a bet, a raise and a call.
const LONGEST: usize = 11;

/// A card that is dealt, or what a player does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub(super) Action);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Action {
    Card(Card),
    Check,
    Bet,
    Fold,
    Call,
    Raise,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Card {
    /// From the jack up.
    pub(super) rank: u8,
    /// Its letter. Kuhn's cards have none.
    pub(super) suit: Option<char>,
}

/// A position of Kuhn or Leduc poker.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{}", crate::Notation::position_text(self))]
pub struct Poker {
    pub(super) is_leduc: bool,
    /// The players' cards come first.
    pub(super) moves: [Action; LONGEST],
    count: u8,
    pub(super) table: Option<Card>,
    /// What each player has put in the pot.
    pub(super) stakes: [u8; 2],
    /// The moves of this round, and the bets and raises among them.
    turns: u8,
    bets: u8,
}

impl Poker {
    /// Kuhn poker, before the deal.
    pub fn kuhn() -> Poker {
        let moves = [Action::Check; LONGEST];
        Poker { is_leduc: false, moves, count: 0, table: None, stakes: [1; 2], turns: 0, bets: 0 }
    }

    /// Leduc poker, before the deal.
    pub fn leduc() -> Poker {
        Poker { is_leduc: true, ..Poker::kuhn() }
    }

    /// The chips that a player has put in the pot.
    pub fn stake(&self, player: Player) -> u8 {
        self.stakes[player % 2]
    }

    pub(super) fn played(&self) -> &[Action] {
        &self.moves[..self.count.into()]
    }

    pub(super) fn card(&self, player: Player) -> Option<Card> {
        if let Some(&Action::Card(card)) = self.played().get(player) { Some(card) } else { None }
    }

    pub(super) fn deck(&self) -> impl Iterator<Item = Card> + use<> {
        let suits: &[_] = if self.is_leduc { &[Some('s'), Some('h')] } else { &[None] };
        (0..3).flat_map(|rank| suits.iter().map(move |&suit| Card { rank, suit }))
    }

    pub(super) fn mover(&self) -> Player {
        Player::from(self.turns % 2)
    }

    pub(super) fn is_folded(&self) -> bool {
        self.played().last() == Some(&Action::Fold)
    }

    /// What a bet or a raise adds.
    pub(super) fn step(&self) -> u8 {
        match (self.is_leduc, self.table) {
            (false, _) => 1,
            (true, None) => 2,
            (true, Some(_)) => 4,
        }
    }

    fn won_by(&self, winner: Player) -> Turn {
        let mut chips = [f64::from(self.stakes[1 - winner]); 2];
        chips[1 - winner] *= -1.0;
        Turn::Over(Outcome::Points(Payoffs::new(&chips)))
    }

    fn showdown(&self) -> Turn {
        let rank = |card: Option<Card>| card.map(|it| it.rank);
        let strength =
            |player| (rank(self.card(player)) == rank(self.table), rank(self.card(player)));
        match strength(0) == strength(1) {
            true => Turn::Over(Outcome::Draw),
            false => self.won_by(Player::from(strength(1) > strength(0))),
        }
    }
}

impl Game for Poker {
    type Move = Move;

    fn turn(&self) -> Turn {
        if self.count < 2 {
            Turn::Chance
        } else if self.is_folded() {
            self.won_by(self.mover())
        } else if self.turns < 2 || self.stakes[0] != self.stakes[1] {
            Turn::Player(self.mover())
        } else if self.is_leduc && self.table.is_none() {
            Turn::Chance
        } else {
            self.showdown()
        }
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        let actions: &[_] = match self.bets {
            _ if self.turn() == Turn::Chance => {
                let cards = self.deck().map(Action::Card);
                return moves.extend(cards.filter(|it| !self.played().contains(it)).map(Move));
            }
            0 => &[Action::Check, Action::Bet],
            1 if self.is_leduc => &[Action::Fold, Action::Call, Action::Raise],
            _ => &[Action::Fold, Action::Call],
        };
        moves.extend(actions.iter().copied().map(Move));
    }

    fn play(&mut self, &Move(action): &Move) {
        let mover = self.mover();
        match action {
            Action::Card(_) if self.count < 2 => {}
            Action::Card(card) => (self.table, self.turns, self.bets) = (Some(card), 0, 0),
            Action::Check | Action::Fold => self.turns += 1,
            Action::Call => {
                (self.stakes[mover], self.turns) = (self.stakes[1 - mover], self.turns + 1)
            }
            Action::Bet | Action::Raise => {
                self.stakes[mover] = self.stakes[1 - mover] + self.step();
                (self.turns, self.bets) = (self.turns + 1, self.bets + 1);
            }
        }
        self.moves[usize::from(self.count)] = action;
        self.count += 1;
    }

    fn probability(&self, _: &Move) -> f64 {
        1.0 / f64::from(if self.is_leduc { 6 } else { 3 } - self.count.min(2))
    }

    fn kind(&self) -> Kind {
        Kind::new().chance(true).hidden(true)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["J", "Q", "K"][usize::from(self.rank)])?;
        self.suit.map_or(Ok(()), |suit| suit.fmt(f))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Action::Card(card) => return write!(f, "{card}"),
            Action::Check => "check",
            Action::Bet => "bet",
            Action::Fold => "fold",
            Action::Call => "call",
            Action::Raise => "raise",
        })
    }
}
