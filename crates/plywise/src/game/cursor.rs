//! A position that moves about its game's tree, for the algorithms that are compiled once for all
//! games. A move is its index in the list of [`Game::moves`].

use super::{Game, Step, legal_moves};

pub(crate) struct Cursor<G: Game> {
    pub(crate) game: G,
    /// The moves since the start.
    path: Vec<(usize, Step<G>)>,
    /// The moves of each position on the way here. Lists past it are kept for their memory.
    lists: Vec<Vec<G::Move>>,
}

impl<G: Game> Cursor<G> {
    pub(crate) fn new(game: G) -> Self {
        Cursor { game, path: Vec::new(), lists: vec![Vec::new()] }
    }

    /// The position and its moves, which are listed when they are first needed.
    pub(crate) fn list(&mut self) -> (&G, &[G::Move]) {
        let moves = &mut self.lists[self.path.len()];
        if moves.is_empty() {
            self.game.moves(moves);
        }
        (&self.game, moves)
    }

    /// One of the moves that [`list`](Cursor::list) has given here.
    pub(crate) fn listed(&self, index: usize) -> &G::Move {
        &self.lists[self.path.len()][index]
    }

    pub(crate) fn play(&mut self, index: usize) {
        self.list();
        self.path.push((index, Step::play(&mut self.game, &self.lists[self.path.len()][index])));
        match self.lists.get_mut(self.path.len()) {
            Some(moves) => moves.clear(),
            None => self.lists.push(Vec::new()),
        }
    }

    pub(crate) fn undo(&mut self) {
        if let Some((index, step)) = self.path.pop() {
            step.undo(&mut self.game, &self.lists[self.path.len()][index]);
        }
    }

    /// The moves since the start.
    pub(crate) fn line(&self) -> impl Iterator<Item = &G::Move> {
        self.path.iter().zip(&self.lists).map(|((index, _), moves)| &moves[*index])
    }
}

/// The line from `game` whose moves have these indices.
pub(crate) fn moves_at<G: Game>(game: &G, indices: &[usize]) -> Vec<G::Move> {
    let (mut game, mut line) = (game.clone(), Vec::new());
    for &index in indices {
        line.last().into_iter().for_each(|mv| game.play(mv));
        let Some(mv) = legal_moves(&game).into_iter().nth(index) else { break };
        line.push(mv);
    }
    line
}
