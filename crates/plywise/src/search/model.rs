//! What a search assumes of the others who act, and what it maximises.

use std::fmt;

use derive_setters::Setters;

use super::budget::Halt;
use crate::game::{Kind, Payoffs, legal_moves};
use crate::named::named;
use crate::utility::Utility;
use crate::{Error, Game, Outcome, Player, Turn};

const PLAYERS: usize = Payoffs::MAX_PLAYERS;
/// How far probabilities may sum from 1 by rounding.
const ODDS_TOLERANCE: f64 = 1e-9;

named! {
    /// How another player, or chance, is taken to choose.
    pub enum Behaviour as "behaviour" {
        /// Picks what is worst for the searching player.
        Adversary = "adversary",
        /// Picks at random: a player uniformly, and chance by its odds.
        Random = "random",
        /// Picks what is best for itself. Not for chance, which has no payoff.
        Selfish = "selfish",
    }
}

/// What a search assumes of the others, and what it maximises.
///
/// The player who is to move always maximises, whatever is assumed of that player.
///
/// ```
/// use plywise::search::{Behaviour, Model};
///
/// let cautious = Model::new().player(1, Behaviour::Random).utility("sqrt".parse()?);
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Setters)]
pub struct Model {
    /// How chance behaves.
    #[setters(strip_option)]
    chance: Option<Behaviour>,
    #[setters(skip)]
    players: [Option<Behaviour>; PLAYERS],
    /// Maximises the expected utility of the searching player's final total, and reports that.
    pub(crate) utility: Utility,
    /// The points that the searching player already has. Only a non-linear utility counts them.
    banked: f64,
}

impl Model {
    /// Chance is random, players are as the algorithm takes them to be, and points are maximised.
    pub fn new() -> Model {
        Model::default()
    }

    /// Sets how a player behaves.
    pub fn player(mut self, player: Player, behaviour: Behaviour) -> Model {
        if let Some(slot) = self.players.get_mut(player) {
            *slot = Some(behaviour);
        }
        self
    }

    /// Whether this leaves a game of two adversaries, which the [`Engine`](super::Engine) searches.
    pub fn is_duel<G: Game>(&self, game: &G) -> bool {
        let cast = self.cast(game, Behaviour::Selfish);
        game.kind() == Kind::new() && !cast.averages()
    }

    /// Whether some rival pursues a payoff of its own, which takes max^n or Monte Carlo search.
    pub(crate) fn has_selfish_rival<G: Game>(&self, game: &G) -> bool {
        self.cast(game, Behaviour::Selfish).has(Role::Selfish)
    }

    /// Gives everyone a role. Players of whom nothing is assumed behave as `usual`.
    pub(crate) fn cast<G: Game>(&self, game: &G, usual: Behaviour) -> Cast {
        self.cast_for(game, None, usual)
    }

    /// The same for a search on behalf of `root`, who need not be the player to move.
    pub(crate) fn cast_for<G: Game>(
        &self,
        game: &G,
        root: Option<Player>,
        usual: Behaviour,
    ) -> Cast {
        let (kind, root) = (game.kind(), root.unwrap_or_else(|| next_player(game)));
        let role = |behaviour| match behaviour {
            Behaviour::Random => Role::Average,
            Behaviour::Selfish if kind.players != 2 || !kind.zero_sum => Role::Selfish,
            _ => Role::Min,
        };
        let mut players = self.players.map(|behaviour| role(behaviour.unwrap_or(usual)));
        players[root % PLAYERS] = Role::Max;
        let chance = match self.chance.unwrap_or(Behaviour::Random) {
            Behaviour::Selfish => Role::Selfish,
            behaviour => role(behaviour),
        };
        let banked = if self.utility.is_linear() { 0.0 } else { self.banked };
        Cast { root, kind, chance, players, utility: self.utility, banked }
    }
}

/// The assumptions and the utility, as `2=random, chance=adversary, sqrt`. Players count from 1.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, behaviour) in (1..).zip(self.players) {
            behaviour.map_or(Ok(()), |it| write!(f, "{number}={it}, "))?;
        }
        self.chance.map_or(Ok(()), |it| write!(f, "chance={it}, "))?;
        self.utility.fmt(f)
    }
}

/// The player to move, or the first to do so once chance has acted; else player 0.
pub fn next_player<G: Game>(game: &G) -> Player {
    const MAX_CHANCE_EVENTS: usize = 1000;
    let mut ahead = None;
    for _ in 0..MAX_CHANCE_EVENTS {
        let current = ahead.as_ref().unwrap_or(game);
        if let Turn::Player(player) = current.turn() {
            return player;
        }
        let Some(outcome) = legal_moves(current).into_iter().next() else { break };
        ahead.get_or_insert_with(|| game.clone()).play(&outcome);
    }
    0
}

/// What a node does with its children's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Max,
    Min,
    Average,
    Selfish,
}

/// A number for each player.
pub type Vector = [f64; PLAYERS];

/// A [`Model`] applied to one search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    /// Whose value is searched for.
    pub(crate) root: Player,
    pub(crate) kind: Kind,
    chance: Role,
    players: [Role; PLAYERS],
    pub(crate) utility: Utility,
    banked: f64,
}

impl Cast {
    pub(crate) fn has(&self, role: Role) -> bool {
        self.kind.chance && self.chance == role
            || self.players.iter().take(self.kind.players).any(|it| *it == role)
    }

    /// Whether values are expectations, in which a win is worth its payoff and no more.
    pub(crate) fn averages(&self) -> bool {
        self.has(Role::Average) || !self.utility.is_linear()
    }

    /// Refuses hidden information, and the roles that an algorithm does not have.
    pub(crate) fn require(&self, algorithm: &'static str, missing: &[Role]) -> Result<(), Error> {
        self.kind.require_open(algorithm)?;
        self.require_roles(algorithm, missing)
    }

    pub(crate) fn require_roles(
        &self,
        algorithm: &'static str,
        missing: &[Role],
    ) -> Result<(), Error> {
        let lacks = |role| missing.contains(&role) && self.has(role);
        let (reason, instead) = if !(1..=PLAYERS).contains(&self.kind.players) {
            return Err(Error::Contract("`kind` must declare from 1 to 8 players"));
        } else if self.chance == Role::Selfish {
            ("chance has no payoff to be selfish about", "a random or adversary chance")
        } else if lacks(Role::Selfish) && self.kind.players > 2 {
            ("it has more than two players", "maxn or paranoid")
        } else if lacks(Role::Selfish) {
            ("it is not zero-sum", "maxn or paranoid")
        } else if lacks(Role::Average) && self.kind.chance && self.chance == Role::Average {
            ("it has chance", "expectimax, or assume that chance is an adversary")
        } else if lacks(Role::Average) {
            ("a player is assumed to be random", "expectimax")
        } else {
            return Ok(());
        };
        Err(Error::Unsuitable { algorithm, reason, instead })
    }

    /// `actor` is a player, or none for chance.
    #[inline(always)]
    pub(crate) fn role(&self, actor: Option<Player>) -> Result<Role, Halt> {
        match actor {
            Some(player) => Ok(self.players[player % PLAYERS]),
            None if self.kind.chance => Ok(self.chance),
            None => Err(Halt::UndeclaredChance),
        }
    }

    /// What `player` gets when `actor` earns `reward`. Chance earns nothing.
    #[inline(always)]
    pub(crate) fn share(&self, player: Player, actor: Option<Player>, reward: f64) -> f64 {
        actor.map_or(0.0, |actor| self.kind.share(player, actor, reward))
    }

    /// Adds each player's [share](Cast::share) of a reward to their `totals`.
    #[inline(always)]
    pub(crate) fn earn(&self, totals: &mut Vector, actor: Option<Player>, reward: f64) {
        if reward != 0.0 {
            *totals = self.vector(|player| totals[player] + self.share(player, actor, reward));
        }
    }

    /// The rewards that were `earned`, with the payoffs at the end of the game.
    pub(crate) fn final_totals(&self, earned: Vector, outcome: Outcome) -> Vector {
        self.vector(|player| earned[player] + outcome.payoff(player, self.kind.players))
    }

    pub(crate) fn vector(&self, mut of: impl FnMut(Player) -> f64) -> Vector {
        std::array::from_fn(|player| if player < self.kind.players { of(player) } else { 0.0 })
    }

    /// The utility to the root's player of a total gained since the root.
    #[inline(always)]
    pub(crate) fn worth(&self, total: f64) -> Result<f64, Halt> {
        if total.is_nan() {
            Err(Halt::NotANumber)
        } else if self.utility.is_linear() {
            Ok(total)
        } else {
            self.utility.try_of(self.banked + total).ok_or(Halt::OutsideDomain)
        }
    }

    /// Everyone's totals, with the root's player's turned into utility.
    pub(crate) fn worth_to_all(&self, mut totals: Vector) -> Result<Vector, Halt> {
        totals[self.root % PLAYERS] = self.worth(totals[self.root % PLAYERS])?;
        if totals.iter().any(|total| total.is_nan()) { Err(Halt::NotANumber) } else { Ok(totals) }
    }

    /// Bounds on the worth of any leaf below a position, `earned` points into the search.
    #[inline(always)]
    pub(crate) fn bounds<G: Game>(&self, game: &G, earned: f64) -> Option<(f64, f64)> {
        let (least, most) = game.payoff_range()?.into_inner();
        Some((self.worth(earned + least).ok()?, self.worth(earned + most).ok()?))
    }
}

/// Fills `odds` with the probability of each move: chance's own, or equal ones for a player.
#[inline(always)]
pub(crate) fn fill_odds<G: Game>(
    game: &G,
    actor: Option<Player>,
    moves: &[G::Move],
    odds: &mut Vec<f64>,
) -> Result<(), Halt> {
    odds.clear();
    odds.resize(moves.len(), 1.0 / moves.len() as f64);
    if actor.is_some() {
        return Ok(());
    }
    let (mut sum, mut are_valid) = (0.0, true);
    for (probability, outcome) in odds.iter_mut().zip(moves) {
        *probability = game.probability(outcome);
        (sum, are_valid) = (sum + *probability, are_valid & (*probability >= 0.0));
    }
    match are_valid {
        true if (sum - 1.0).abs() <= ODDS_TOLERANCE => Ok(()),
        true => Err(Halt::OddsDoNotSum),
        false => Err(Halt::NegativeOdds),
    }
}
