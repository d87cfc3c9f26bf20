//! Why an evaluator gives a position its estimate.

use std::fmt;

use plywise::eval::Term;
use plywise::{Player, Turn};
use plywise_games::Rules;
use plywise_games::diagram::Script;
use plywise_games::layout::Place;
use serde::Serialize;

use crate::entry::Entry;
use crate::json::Number;
use crate::picture::Picture;
use crate::wording::rounded;
use crate::{Error, Position, Searcher};

/// An estimate and its parts. It displays as a table, and serializes as `explain --why` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Breakdown {
    /// Whose estimate it is, from 1: the side to move.
    player: Player,
    /// With no search.
    estimate: Number,
    /// If the evaluator is a weighted sum, its features. The last may be what scaling adds to them.
    features: Vec<Feature>,
    /// If it is not, and the game can be set up piece by piece, what each piece is worth.
    pieces: Vec<PieceWorth>,
    #[serde(skip)]
    side: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Feature {
    name: String,
    amount: Number,
    weight: Number,
    share: Number,
}

/// What one piece adds to an estimate.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct PieceWorth {
    /// Such as "Red cannon".
    name: String,
    /// What people call its place.
    square: String,
    place: Place,
    /// The estimate, less that without the piece. None if play could not go on without it.
    worth: Option<Number>,
}

impl Breakdown {
    /// By the searcher's evaluator. The position must be of this game, under these rules.
    pub fn of(
        game: &Entry,
        rules: &Rules,
        position: &Position,
        searcher: &Searcher,
    ) -> Result<Breakdown, Error> {
        if let Turn::Over(_) = position.turn() {
            return Err(Error::Input("the game is over, so there is nothing to estimate".into()));
        }
        let player = position.side_to_move();
        let (estimate, mut terms) = searcher.estimate(position, player)?;
        let rest = estimate - terms.iter().map(|it| it.amount * it.weight).sum::<f64>();
        let mut pieces = Vec::new();
        if terms.is_empty() {
            pieces = piece_worths(game, rules, position, searcher)?;
        } else if rounded(rest) != 0.0 {
            terms.push(Term::new("scaling and rounding", rest, 1.0));
        }
        let features = terms.into_iter().map(|Term { name, amount, weight, .. }| {
            let [amount, weight, share] = [amount, weight, amount * weight].map(Number);
            Feature { name, amount, weight, share }
        });
        let (estimate, side) = (Number(estimate), position.player_name(player));
        Ok(Breakdown { player: player + 1, estimate, features: features.collect(), pieces, side })
    }
}

/// The most valuable to the side to move comes first.
fn piece_worths(
    game: &Entry,
    rules: &Rules,
    position: &Position,
    searcher: &Searcher,
) -> Result<Vec<PieceWorth>, Error> {
    let (layout, player) = (position.layout(Script::Native), position.side_to_move());
    // Even the whole board is set up anew, so that the game's history counts for neither estimate.
    let without = |place: Option<Place>| {
        let mut layout = layout.clone();
        layout.pieces.retain(|piece| Some(piece.place) != place);
        let text = position.layout_text(&layout, player);
        let rest = text.and_then(|text| game.position(rules, Some(&text)).ok());
        let rest = rest.filter(|it| !matches!(it.turn(), Turn::Over(_)));
        rest.map(|it| Ok::<_, Error>(searcher.estimate(&it, player)?.0)).transpose()
    };
    let Some(whole) = without(None)? else { return Ok(Vec::new()) };
    let (picture, mut pieces) = (Picture::new(position, 0, Script::Native), Vec::new());
    for piece in &layout.pieces {
        let (name, square) = (picture.piece_name(piece), layout.place_name(piece.place));
        let worth = without(Some(piece.place))?.map(|rest| Number(whole - rest));
        pieces.push(PieceWorth { name, place: piece.place, square, worth });
    }
    let rank = |piece: &PieceWorth| piece.worth.map_or(f64::MIN, |it| it.0);
    pieces.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    Ok(pieces)
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The estimate for {} is {}, with no search.", self.side, self.estimate)?;
        let names =
            self.features.iter().map(|it| &it.name).chain(self.pieces.iter().map(|it| &it.name));
        let Some(width) = names.map(|name| name.chars().count().max("feature".len())).max() else {
            return write!(
                f,
                "\nThe evaluator lists no features, and no piece can be taken off the board."
            );
        };
        if self.pieces.is_empty() {
            write!(
                f,
                "\n\n{:width$}  {:>10}  {:>10}  {:>10}",
                "feature", "amount", "weight", "share"
            )?;
        } else {
            write!(
                f,
                "\nA piece is worth what the estimate loses without it. The worths need not add up."
            )?;
            write!(f, "\n\n{:width$}  {:>6}  {:>10}", "piece", "square", "worth")?;
        }
        for Feature { name, amount, weight, share } in &self.features {
            write!(f, "\n{name:width$}  {amount:>10}  {weight:>10}  {share:>10}")?;
        }
        for PieceWorth { name, square, worth, .. } in &self.pieces {
            let worth = worth.map_or("needed".into(), |it| it.to_string());
            write!(f, "\n{name:width$}  {square:>6}  {worth:>10}")?;
        }
        Ok(())
    }
}
