//! The steps of a builder that give a plain game its notation and its board.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use plywise::Game;
use plywise::eval::Senses;
use plywise_games::layout::{Layout, Piece, Place};
use plywise_games::{Rule, Rules, Style};

use super::plain::Extras;
use super::{Builder, Plain};
use crate::Position;
use crate::position::Presentation;

/// An entry lasts as long as its program.
fn kept<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

impl<G: Game + Hash + Debug + 'static> Builder<G, Plain<G>> {
    pub(super) fn plain(name: &'static str, start: G) -> Self {
        let retrace = |position: &Position| position.downcast::<Plain<G>>().ok()?.retrace();
        let presentation = Presentation {
            retrace: Some(retrace),
            is_written_as_moves: true,
            ..Presentation::new(name)
        };
        let mut builder = Builder::new(presentation, Some(Plain::new(start)));
        builder.senses = Some(Senses::hashed());
        builder
    }
}

/// The steps of a game that has no [`Notation`](plywise_games::Notation).
impl<G: Game + Hash + Debug + 'static, E> Builder<G, Plain<G>, E> {
    /// Names the players, in order.
    pub fn sides(self, names: &'static [&'static str]) -> Self {
        self.extended(|extras| extras.sides = names)
    }

    /// Names a legal move, given the position before it. A name is one word with no comma, and no two
    /// moves of a position share one.
    pub fn move_names(self, name: impl Fn(&G, &G::Move) -> String + Send + Sync + 'static) -> Self {
        self.extended(|extras| extras.move_name = kept(name))
    }

    /// Gives moves a second notation, which records and the page use, and `--notation` may ask for.
    /// Moves are read in either. Protocols and JSON keep to the [names](Builder::move_names).
    pub fn notation(
        mut self,
        style: Style,
        write: impl Fn(&G, &G::Move) -> String + Send + Sync + 'static,
    ) -> Self {
        self.details.presentation.record_style = style;
        self.extended(|it| it.notation = Some((kept([Style::Usual, style]), kept(write))))
    }

    /// Reads the spellings of a move that are neither its name nor its notation. A move that is not
    /// legal is refused.
    pub fn read_moves(
        self,
        read: impl Fn(&G, &str) -> Option<G::Move> + Send + Sync + 'static,
    ) -> Self {
        self.extended(|it| it.read_move = kept(read))
    }

    /// Writes a position as a line of text, such as a FEN, in place of the moves that led to it. `read`
    /// gets the start under the rules in force, and the text. Its error says what is wrong with that.
    pub fn positions<Why: Display>(
        mut self,
        write: impl Fn(&G) -> String + Send + Sync + 'static,
        read: impl Fn(&G, &str) -> Result<G, Why> + Send + Sync + 'static,
    ) -> Self {
        self.details.presentation.is_written_as_moves = false;
        let read = move |start: &G, text: &str| read(start, text).map_err(|why| why.to_string());
        self.extended(|it| it.text = Some((kept(write), kept(read))))
    }

    /// Lets `--rule` vary these rules, such as the number of players. `start` gives the start under the
    /// values that were chosen, or says why there is none. With none chosen, it is the builder's own.
    pub fn rules<Why: Display>(
        mut self,
        rules: &[Rule],
        start: impl Fn(&Rules) -> Result<G, Why> + Send + Sync + 'static,
    ) -> Self {
        let rules = &*rules.to_vec().leak();
        self.details.rules = Some(rules);
        let start = move |chosen: &Rules| start(chosen).map_err(|why| why.to_string());
        self.extended(|it| it.rules = rules).extended(|it| it.start = Some(kept(start)))
    }

    /// Gives the game a board, in the terminal, in pictures and to click on.
    ///
    /// `board` is the numbers of columns and rows, or an empty [`Layout`]. `piece` says what stands on a
    /// place: a player, for a disc of that colour, or a [`Piece`]. `route` lists the places to click for a
    /// move: one for a new piece, or a piece's own and those that it visits. A move with none, such as a
    /// pass, gets a button. A move may also be typed as its places, such as `a1b2`.
    pub fn grid<P: Into<Piece>>(
        self,
        board: impl Into<Layout>,
        piece: impl Fn(&G, Place) -> Option<P> + Send + Sync + 'static,
        route: impl Fn(&G, &G::Move) -> Vec<Place> + Send + Sync + 'static,
    ) -> Self {
        let empty: Layout = board.into();
        let layout = kept(move |game: &G| {
            let mut layout = empty.clone();
            let pieces = empty.places().filter_map(|at| Some(piece(game, at)?.into().at(at)));
            layout.pieces.extend(pieces);
            layout
        });
        let route = kept(route);
        self.extended(|it| it.layout = Some(layout)).extended(|it| it.route = route)
    }

    fn extended(mut self, change: impl FnOnce(&mut Extras<G>)) -> Self {
        self.start = self.start.map(|start| start.extended(change));
        self
    }
}
