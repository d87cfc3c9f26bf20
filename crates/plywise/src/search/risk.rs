//! How likely each move is to bring the game to an end.

use std::collections::HashMap;

use super::Limits;
use super::budget::{Budget, Halt, Meter};
use super::model::fill_odds;
use crate::game::{Step, legal_moves};
use crate::{Error, Game, Turn};

/// The longest line that is followed, chance events included.
const MAX_HEIGHT: u32 = 1000;
/// The most risks that are remembered, which is about 50 MB.
const REMEMBERED: usize = 1 << 20;

/// Each move's risk of dying, in a game whose end is a death.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Risks<M> {
    /// How many moves were looked at, the first included, each with the chance events that follow.
    pub depth: u32,
    /// Each legal move, and the probability that the game ends within that depth although every
    /// later move is chosen to keep it going.
    pub moves: Vec<(M, f64)>,
}

impl<M> Risks<M> {
    /// Looks as deep as the limits allow, and up to 200 moves. If they allow nothing, or no player
    /// is to move, the depth is 0 and there are no moves. Fails if the game breaks its contract.
    pub fn of<G: Game<Move = M>>(game: &G, limits: &Limits) -> Result<Risks<M>, Error>
    where
        M: Clone,
    {
        let budget = Budget::start(limits);
        let mut survival =
            Survival { game: game.clone(), meter: Meter::new(&budget), known: HashMap::new() };
        let mut risks = Risks { depth: 0, moves: Vec::new() };
        if game.turn().player().is_none() {
            return Ok(risks);
        }
        let moves = legal_moves(game);
        for depth in 1..=budget.depth(200) {
            let risk = |mv: &M| Ok((mv.clone(), survival.after(mv, depth - 1, 0)?));
            match moves.iter().map(risk).collect() {
                Ok(moves) => risks = Risks { depth, moves },
                Err(Halt::Limit) => break,
                Err(fault) => return Err(fault.into_error(MAX_HEIGHT)),
            }
        }
        Ok(risks)
    }

    /// The same risks, with the moves in another form.
    pub fn map<N>(self, mut convert: impl FnMut(M) -> N) -> Risks<N> {
        let moves = self.moves.into_iter().map(|(mv, risk)| (convert(mv), risk)).collect();
        Risks { depth: self.depth, moves }
    }
}

struct Survival<'a, G> {
    game: G,
    meter: Meter<'a>,
    /// By the key of a position in which chance acts, and the moves left.
    known: HashMap<(u64, u32), f64>,
}

impl<G: Game> Survival<'_, G> {
    fn after(&mut self, mv: &G::Move, depth: u32, height: u32) -> Result<f64, Halt> {
        self.meter.count()?;
        let step = Step::play(&mut self.game, mv);
        let risk = match self.game.turn() {
            Turn::Over(_) => 1.0,
            _ if height >= MAX_HEIGHT => return Err(Halt::TooDeep),
            Turn::Chance => self.average(depth, height + 1)?,
            Turn::Player(_) if depth == 0 => 0.0,
            Turn::Player(_) => self.least(depth, height + 1)?,
        };
        step.undo(&mut self.game, mv);
        Ok(risk)
    }

    fn moves(&self) -> Result<Vec<G::Move>, Halt> {
        Some(legal_moves(&self.game)).filter(|moves| !moves.is_empty()).ok_or(Halt::NoMoves)
    }

    fn least(&mut self, depth: u32, height: u32) -> Result<f64, Halt> {
        let mut least = 1.0f64;
        for mv in self.moves()? {
            least = least.min(self.after(&mv, depth - 1, height)?);
            if least == 0.0 {
                break;
            }
        }
        Ok(least)
    }

    fn average(&mut self, depth: u32, height: u32) -> Result<f64, Halt> {
        let key = self.game.key().map(|key| (key, depth));
        if let Some(&risk) = key.and_then(|key| self.known.get(&key)) {
            return Ok(risk);
        }
        let (outcomes, mut odds, mut risk) = (self.moves()?, Vec::new(), 0.0);
        fill_odds(&self.game, None, &outcomes, &mut odds)?;
        for (outcome, odds) in outcomes.iter().zip(odds) {
            risk += odds * self.after(outcome, depth, height)?;
        }
        if self.known.len() < REMEMBERED {
            self.known.extend(key.map(|key| (key, risk)));
        }
        Ok(risk)
    }
}
