//! The games, and the steps that each takes up from its rules.

use plywise::game::{FeatureSet, Features, Kind, Payoffs};
use plywise::{Game, Outcome, Player, Turn};
use plywise_cli::Entry;
use plywise_cli::layout::{Layout, Place};

pub(crate) fn entries() -> Vec<Entry> {
    let board = Layout::from((SIDE, SIDE)).bottom(0);
    let names = board.clone();
    let pawns = Entry::builder("pawns", Pawns::new())
        .about("Pawns, a race to the far row")
        .sides(&["White", "Black"])
        .colours(&["#f4f1ea", "#2b2624"])
        .move_names(move |_, &[from, to]| names.place_name(from) + &names.place_name(to))
        .grid(board, Pawns::owner, |_, step| step.to_vec())
        .evaluator("count", "the pawns that are left", Pawns::lead)
        .features();
    vec![
        Entry::plain("nim", Nim { sticks: 10, player: 0 }),
        Entry::plain("pig", Pig::default()),
        Entry::plain("stairs", Stairs(0)),
        pawns.build(),
    ]
}

/// Take up to three sticks. Whoever takes the last wins.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Nim {
    pub(crate) sticks: u8,
    pub(crate) player: Player,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Take(pub(crate) u8);

impl Game for Nim {
    type Move = Take;

    fn turn(&self) -> Turn {
        match self.sticks {
            0 => Turn::Over(Outcome::Win(1 - self.player)),
            _ => Turn::Player(self.player),
        }
    }

    fn moves(&self, moves: &mut Vec<Take>) {
        moves.extend((1..=self.sticks.min(3)).map(Take));
    }

    fn play(&mut self, Take(sticks): &Take) {
        *self = Nim { sticks: self.sticks - sticks, player: 1 - self.player };
    }
}

/// Three players race to 12. Rolls add up until the player holds them, or loses them to a 1.
#[derive(Clone, Debug, Default, Hash)]
struct Pig {
    banked: [u8; 3],
    at_stake: u8,
    player: Player,
    is_rolling: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum PigMove {
    Roll,
    Hold,
    Die(u8),
}

impl Game for Pig {
    type Move = PigMove;

    fn kind(&self) -> Kind {
        Kind::new().players(3).chance(true)
    }

    fn turn(&self) -> Turn {
        match self.is_rolling {
            true => Turn::Chance,
            _ if self.banked[self.player] + self.at_stake >= 12 => {
                Turn::Over(Outcome::Win(self.player))
            }
            _ => Turn::Player(self.player),
        }
    }

    fn moves(&self, moves: &mut Vec<PigMove>) {
        match (self.is_rolling, self.at_stake) {
            (true, _) => moves.extend((1..=6).map(PigMove::Die)),
            (false, 0) => moves.push(PigMove::Roll),
            (false, _) => moves.extend([PigMove::Roll, PigMove::Hold]),
        }
    }

    fn play(&mut self, mv: &PigMove) {
        self.is_rolling = *mv == PigMove::Roll;
        match mv {
            PigMove::Roll => return,
            PigMove::Die(pips @ 2..) => return self.at_stake += pips,
            PigMove::Hold => self.banked[self.player] += self.at_stake,
            PigMove::Die(_) => {}
        }
        (self.at_stake, self.player) = (0, (self.player + 1) % 3);
    }
}

/// One player climbs six stairs, by one for a point or by two for three. The top is worth ten more.
#[derive(Clone, Debug, Hash)]
struct Stairs(u8);

impl Game for Stairs {
    type Move = u8;

    fn kind(&self) -> Kind {
        Kind::new().players(1).zero_sum(false)
    }

    fn turn(&self) -> Turn {
        if self.0 == 6 {
            Turn::Over(Outcome::Points(Payoffs::new(&[10.0])))
        } else {
            Turn::Player(0)
        }
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(1..=(6 - self.0).min(2));
    }

    fn reward(&self, &stairs: &u8) -> f64 {
        f64::from(2 * stairs - 1)
    }

    fn play(&mut self, stairs: &u8) {
        self.0 += stairs;
    }
}

const SIDE: u8 = 5;

/// A pawn steps forwards or diagonally, and takes only diagonally. To reach the far row wins, and so does
/// taking every pawn.
#[derive(Clone, Debug, Hash)]
struct Pawns {
    /// By row from the top, where the second player starts.
    cells: [[Option<Player>; SIDE as usize]; SIDE as usize],
    player: Player,
}

impl Pawns {
    fn new() -> Pawns {
        let rows = [Some(1), None, None, None, Some(0)];
        Pawns { cells: rows.map(|owner| [owner; SIDE as usize]), player: 0 }
    }

    fn owner(&self, (column, row): Place) -> Option<Player> {
        self.cells[usize::from(row)][usize::from(column)]
    }

    fn places(&self, player: Player) -> impl Iterator<Item = Place> {
        let all = (0..SIDE * SIDE).map(|cell| (cell % SIDE, cell / SIDE));
        all.filter(move |&place| self.owner(place) == Some(player))
    }

    fn lead(&self, player: Player) -> f64 {
        100.0 * (self.places(player).count() as f64 - self.places(1 - player).count() as f64)
    }
}

impl Game for Pawns {
    type Move = [Place; 2];

    fn turn(&self) -> Turn {
        let (last, goal) = (1 - self.player, [SIDE - 1, 0][self.player]);
        let has_won =
            self.places(last).any(|it| it.1 == goal) || self.places(self.player).count() == 0;
        if has_won { Turn::Over(Outcome::Win(last)) } else { Turn::Player(self.player) }
    }

    fn moves(&self, moves: &mut Vec<[Place; 2]>) {
        for from @ (column, row) in self.places(self.player) {
            let next = if self.player == 0 { row - 1 } else { row + 1 };
            let targets = (column.saturating_sub(1)..SIDE.min(column + 2)).map(|it| (it, next));
            let is_open =
                |&to: &Place| self.owner(to).is_none_or(|it| it != self.player && to.0 != column);
            moves.extend(targets.filter(is_open).map(|to| [from, to]));
        }
    }

    fn play(&mut self, &[from, to]: &[Place; 2]) {
        self.cells[usize::from(from.1)][usize::from(from.0)] = None;
        self.cells[usize::from(to.1)][usize::from(to.0)] = Some(self.player);
        self.player = 1 - self.player;
    }
}

impl Features for Pawns {
    fn feature_set(&self) -> FeatureSet {
        FeatureSet::new("pawns", 2 * usize::from(SIDE * SIDE))
    }

    fn features(&self, player: Player, features: &mut Vec<u16>) {
        for (plane, owner) in [(0, player), (SIDE, 1 - player)] {
            let seen_row = |row| if player == 0 { row } else { SIDE - 1 - row };
            let feature = |(column, row)| u16::from((plane + seen_row(row)) * SIDE + column);
            features.extend(self.places(owner).map(feature));
        }
    }
}
