//! The linear evaluator.

use std::marker::PhantomData;
use std::sync::Arc;

use plywise::eval::{Linear, Table, Tally, Term, Tunable, squash};
use plywise::{Evaluator, Player};

use super::measures::{COUNT, measure};
use super::weights::Weights;
use crate::draughts::board::Board;
use crate::draughts::grid::{Side, squares};
use crate::draughts::{Draughts, Variant};

/// Judges material, the squares of the men, their formations, free paths to the far row, and the
/// reach of kings. A man is worth about 100.
///
/// ```
/// use plywise_games::draughts::{Classic, Draughts, International};
///
/// let game: Draughts<International> = "W:W31-50:B1-18".parse()?;
/// assert_eq!(Classic::new().terms(&game, 0)[0], ("men", 200.0));
/// # Ok::<(), plywise_games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Classic<V> {
    weights: Arc<Weights>,
    variant: PhantomData<V>,
}

impl<V: Variant> Classic<V> {
    /// With weights that are set by hand.
    pub fn new() -> Self {
        Classic { weights: Arc::new(Weights::by_hand::<V>()), variant: PhantomData }
    }

    /// What each feature adds to the estimate for `player`, by name. The estimate is their sum,
    /// scaled down in endings that are hard to win.
    pub fn terms(&self, game: &Draughts<V>, player: Player) -> Vec<(&'static str, f64)> {
        let mut terms = Linear::new(self.weights.features, measure).terms(game, player).to_vec();
        terms.push(("placement", self.placement(game, player)));
        terms
    }

    /// The table has an entry for each byte of a set of men, which saves a loop over the men.
    #[inline(always)]
    fn placement(&self, game: &Draughts<V>, player: Player) -> f64 {
        let table = Table::new(
            &self.weights.placement,
            #[inline(always)]
            |game: &Draughts<V>, player, tally: &mut Tally<'_>| {
                let [own, foe] = men(game, player).map(u64::to_le_bytes);
                for place in 0..=V::RULES.grid.all.ilog2() as usize / 8 {
                    tally.add(256 * place + usize::from(own[place]));
                    tally.subtract(256 * place + usize::from(foe[place]));
                }
            },
        );
        table.total(game, player)
    }

    /// The lead of `player`, and the share of it that counts.
    #[inline(always)]
    fn lead(&self, game: &Draughts<V>, player: Player) -> (f64, f64) {
        let lead = Linear::new(self.weights.features, measure).evaluate(game, player)
            + self.placement(game, player);
        let leader = Draughts::<V>::side(if lead > 0.0 { player } else { 1 - player });
        (lead, conversion(&game.now.board, leader))
    }
}

impl<V: Variant> Default for Classic<V> {
    fn default() -> Self {
        Classic::new()
    }
}

/// The men of `player` and of the opponent, each as if they were White's.
#[inline(always)]
fn men<V: Variant>(game: &Draughts<V>, player: Player) -> [u64; 2] {
    let board = &game.now.board;
    let white = board.pieces(Side::White) & !board.kings;
    let black = V::RULES.grid.turned(board.pieces(Side::Black) & !board.kings);
    if Draughts::<V>::side(player) == Side::White { [white, black] } else { [black, white] }
}

/// The share of a lead that is likely to become a win. A flying king is hard to catch.
#[inline(always)]
fn conversion<V: Variant>(board: &Board<V>, leader: Side) -> f64 {
    let (ahead, behind) = (board.pieces(leader), board.pieces(leader.other()));
    if !V::RULES.flying_kings || behind & board.kings == 0 {
        return 1.0;
    }
    // Three kings catch one on the small board, and four on the large.
    let hunters = V::RULES.grid.size / 2 - 1;
    let (count, against) = (ahead.count_ones(), behind.count_ones());
    if count < hunters {
        0.125
    } else if count <= against + 2 && count + against <= 2 * hunters + 2 {
        0.5
    } else {
        1.0
    }
}

impl<V: Variant> Evaluator<Draughts<V>> for Classic<V> {
    #[inline(always)]
    fn evaluate(&mut self, game: &Draughts<V>, player: Player) -> f64 {
        let (lead, share) = self.lead(game, player);
        (lead * share).round_ties_even()
    }

    fn breakdown(&mut self, game: &Draughts<V>, player: Player) -> Vec<Term> {
        let mut terms = Linear::new(self.weights.features, measure).breakdown(game, player);
        terms.push(Term::new("placement", self.placement(game, player), 1.0));
        terms
    }

    fn expectation(&mut self, game: &Draughts<V>, player: Player) -> f64 {
        squash(self.evaluate(game, player), 150.0)
    }
}

impl<V: Variant> Tunable<Draughts<V>> for Classic<V> {
    fn weights(&self) -> Vec<(&'static str, Vec<f64>)> {
        let features = self.weights.features.iter().map(|&(name, weight)| (name, vec![weight]));
        features.chain([("placement", self.weights.squares.clone())]).collect()
    }

    fn set_weights(&mut self, weights: &[f64]) {
        self.weights = Arc::new(Weights::new(V::RULES.grid, weights));
    }

    fn factors(&self, game: &Draughts<V>, player: Player, factors: &mut Vec<(usize, f64)>) {
        let (_, share) = self.lead(game, player);
        factors.extend(measure(game, player).map(|amount| amount * share).into_iter().enumerate());
        for (men, factor) in men(game, player).into_iter().zip([share, -share]) {
            let weight = |square| COUNT + V::RULES.grid.number(square) as usize - 1;
            factors.extend(squares(men).map(|square| (weight(square), factor)));
        }
    }
}
