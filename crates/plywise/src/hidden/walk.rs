//! Any game or file as one type to walk through, so that the solvers are compiled once.

use super::ExtensiveForm;
use crate::game::{Cursor, Hidden, Lots, Payoffs, key_of};
use crate::search::model::Vector;
use crate::text::printable;
use crate::utility::syntax::check_odds;
use crate::{Error, Player, Turn};

/// A player's turn.
#[derive(Clone, Copy)]
pub(crate) struct Occasion {
    pub(crate) player: Player,
    /// The number of moves.
    pub(crate) count: usize,
    /// Keys of what the player knows, and of the list of moves.
    pub(crate) information: u64,
    pub(crate) moves: u64,
}

/// What happens where a walk stands.
#[derive(Clone, Copy)]
pub(crate) enum Stand {
    /// With all that each player has got since the start.
    Over(Vector),
    /// With the number of outcomes.
    Chance(usize),
    Choice(Occasion),
}

/// A place in a game's tree. Moves go by their index, and may be used once [`stand`](Walk::stand) has
/// been asked there.
pub(crate) trait Walk {
    fn players(&self) -> &[String];
    /// Whether the payoffs are known to have a constant sum.
    fn is_zero_sum(&self) -> bool {
        false
    }
    /// Whether the position is known to hold a secret already.
    fn has_secret(&self) -> bool {
        false
    }
    fn stand(&mut self) -> Result<Stand, Error>;
    fn odds(&self, outcome: usize) -> f64;
    fn information(&self, player: Player) -> String;
    fn move_name(&self, index: usize) -> String;
    fn enter(&mut self, index: usize);
    fn leave(&mut self);
    /// An error that says where the walk stands.
    fn fault(&self, reason: String) -> Error {
        Error::Request(reason)
    }
}

/// What is to be solved: a [`Hidden`] game from its start, or an [`ExtensiveForm`]. A reference to either
/// converts to one.
///
/// Every player knows the start, so it must be a position in which nothing has been hidden yet: the
/// deal is chance's first moves. Where [`deal`](Hidden::deal) shows that it is not, the game is refused.
pub struct Subject<'a> {
    pub(super) walk: Box<dyn Walk + 'a>,
    pub(super) form: Option<&'a ExtensiveForm>,
}

impl<'a> Subject<'a> {
    /// A game with names for its players, and for a move given the position before it. Without this they
    /// are P1, P2 and so on, and a move is its `Debug` text.
    pub fn named<G: Hidden + 'a>(
        start: &G,
        players: &[&str],
        move_name: impl Fn(&G, &G::Move) -> String + 'a,
    ) -> Subject<'a> {
        let name = |player: Player| {
            players.get(player).map_or_else(|| format!("P{}", player + 1), |&it| it.into())
        };
        let walk = GameWalk {
            players: (0..start.kind().players).map(name).collect(),
            move_name: Box::new(move_name),
            start: start.clone(),
            cursor: Cursor::new(start.clone()),
            earned: vec![Vector::default()],
        };
        Subject { walk: Box::new(walk), form: None }
    }
}

impl<'a, G: Hidden + 'a> From<&G> for Subject<'a> {
    fn from(start: &G) -> Subject<'a> {
        Subject::named(start, &[], |_, mv| format!("{mv:?}"))
    }
}

impl<'a> From<&'a ExtensiveForm> for Subject<'a> {
    fn from(form: &'a ExtensiveForm) -> Subject<'a> {
        Subject { walk: Box::new(form.walk()), form: Some(form) }
    }
}

type MoveName<'a, G> = Box<dyn Fn(&G, &<G as crate::Game>::Move) -> String + 'a>;

struct GameWalk<'a, G: Hidden> {
    players: Vec<String>,
    move_name: MoveName<'a, G>,
    start: G,
    cursor: Cursor<G>,
    /// The rewards so far, at each position on the way here.
    earned: Vec<Vector>,
}

impl<G: Hidden> Walk for GameWalk<'_, G> {
    fn players(&self) -> &[String] {
        &self.players
    }

    fn is_zero_sum(&self) -> bool {
        self.cursor.game.kind().zero_sum
    }

    fn has_secret(&self) -> bool {
        const WORLDS: usize = 16;
        let (game, mut rng) = (&self.cursor.game, Lots::new(0));
        let known =
            |it: &G| Vec::from_iter((0..self.players.len()).map(|p| key_of(&it.information(p))));
        let worlds = (0..WORLDS).map_while(|_| game.deal(game.turn().player()?, &mut rng));
        worlds.map(|world| known(&world)).any(|it| it != known(game))
    }

    fn stand(&mut self) -> Result<Stand, Error> {
        let players = self.players.len();
        if !(1..=Payoffs::MAX_PLAYERS).contains(&players) {
            return Err(Error::Contract("`kind` must declare from 1 to 8 players"));
        }
        let (turn, mut totals) = (self.cursor.game.turn(), self.earned[self.earned.len() - 1]);
        if let Turn::Over(outcome) = turn {
            (0..players).for_each(|player| totals[player] += outcome.payoff(player, players));
            return match totals[..players].iter().all(|total| total.is_finite()) {
                true => Ok(Stand::Over(totals)),
                false => Err(self.fault("a payoff or a reward is not a finite number".into())),
            };
        }
        let (game, moves) = self.cursor.list();
        let count = moves.len();
        let stand = match turn.player() {
            _ if count == 0 => Err("the game goes on, but `moves` lists none".into()),
            None => check_odds(moves.iter().map(|it| game.probability(it)))
                .map(|()| Stand::Chance(count)),
            Some(player) if player >= players => {
                Err(format!("`turn` names player {player}, but `kind` declares {players}"))
            }
            Some(player) => {
                let (information, moves) = (key_of(&game.information(player)), key_of(moves));
                Ok(Stand::Choice(Occasion { player, count, information, moves }))
            }
        };
        stand.map_err(|reason| self.fault(reason))
    }

    fn odds(&self, outcome: usize) -> f64 {
        self.cursor.game.probability(self.cursor.listed(outcome))
    }

    fn information(&self, player: Player) -> String {
        self.cursor.game.information(player).to_string()
    }

    fn move_name(&self, index: usize) -> String {
        (self.move_name)(&self.cursor.game, self.cursor.listed(index))
    }

    fn enter(&mut self, index: usize) {
        let (game, mut earned) = (&self.cursor.game, self.earned[self.earned.len() - 1]);
        let reward = game.reward(self.cursor.listed(index));
        if reward != 0.0
            && let Some(mover) = game.turn().player()
        {
            let others = (self.players.len() - 1).max(1) as f64;
            let cost = if game.kind().zero_sum { reward / others } else { 0.0 };
            for (player, total) in earned.iter_mut().enumerate() {
                *total += if player == mover { reward } else { -cost };
            }
        }
        self.cursor.play(index);
        self.earned.push(earned);
    }

    fn leave(&mut self) {
        self.cursor.undo();
        self.earned.pop();
    }

    fn fault(&self, reason: String) -> Error {
        let (mut game, mut moves) = (self.start.clone(), Vec::new());
        for mv in self.cursor.line() {
            moves.push(printable(&(self.move_name)(&game, mv)));
            game.play(mv);
        }
        Error::Request(format!("{}: {reason}", crate::game::conformance::place(&moves)))
    }
}
