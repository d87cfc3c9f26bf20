use std::time::Duration;

use crate::Value;

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report<M> {
    /// What the position is worth to the player to move, or to player 0 if the game is over.
    pub value: Value,
    /// The best lines, best first, as many as were asked for. None if the game is over or
    /// chance is to act.
    pub top: Vec<Line<M>>,
    /// The last depth that was completed, in plies.
    pub depth: u32,
    /// The longest line that the engine followed, in plies. Other searches leave it 0.
    pub seldepth: u32,
    /// The share of the engine's table that this search has filled, from 0 to 1.
    pub table_fill: f64,
    /// The positions searched.
    pub nodes: u64,
    /// The playouts of Monte Carlo search. Other searches leave it 0.
    pub playouts: u64,
    /// The time taken.
    pub elapsed: Duration,
}

/// A move, and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<M> {
    /// What the first move is worth to its player.
    pub value: Value,
    /// The moves in order. There is at least one.
    pub moves: Vec<M>,
    /// The playouts of Monte Carlo search that began with this move. Other searches leave it 0.
    pub visits: u64,
}

impl<M> Line<M> {
    pub(crate) fn new(value: Value, moves: Vec<M>) -> Line<M> {
        Line { value, moves, visits: 0 }
    }
}

impl<M> Report<M> {
    /// The move to play, unless the game is over.
    pub fn best_move(&self) -> Option<&M> {
        self.line().first()
    }

    /// The expected play, from the best move on.
    pub fn line(&self) -> &[M] {
        self.top.first().map_or(&[], |line| &line.moves)
    }

    /// The same report with every move converted, for instance to text. `convert` is handed a
    /// whole line, since a move's name may depend on the moves before it.
    pub fn map_lines<T>(&self, mut convert: impl FnMut(&[M]) -> Vec<T>) -> Report<T> {
        let lines = self.top.iter();
        Report {
            value: self.value,
            top: lines
                .map(|line| Line {
                    visits: line.visits,
                    ..Line::new(line.value, convert(&line.moves))
                })
                .collect(),
            depth: self.depth,
            seldepth: self.seldepth,
            table_fill: self.table_fill,
            nodes: self.nodes,
            playouts: self.playouts,
            elapsed: self.elapsed,
        }
    }

    /// The report on moves whose values are known with no search.
    pub fn of_moves(value: Value, moves: impl Iterator<Item = (M, Value)>) -> Report<M> {
        let top = moves.map(|(mv, value)| Line::new(value, vec![mv])).collect();
        Report { top, ..Report::settled(value) }
    }

    /// The report to fall back on if no depth is completed.
    pub(crate) fn unsearched(value: Value, first: Option<&M>) -> Report<M>
    where
        M: Clone,
    {
        let lines = first.map(|mv| Line::new(value, vec![mv.clone()]));
        Report { top: lines.into_iter().collect(), ..Report::settled(value) }
    }

    /// Takes the best move of a depth that a limit cut short, if that is a better answer. The depth got
    /// through the first `searched` of the root's `moves`, and found `partial`.
    pub(crate) fn salvage(&mut self, partial: Report<M>, moves: &[M], searched: usize)
    where
        M: Clone + PartialEq,
    {
        let (is_first, is_lost) = (self.depth == 0, matches!(partial.value, Value::Loss(_)));
        let beats_last = self.top.len() == 1
            && partial.best_move() != self.best_move()
            && self.best_move().is_some_and(|best| moves[..searched].contains(best));
        if searched > 0 && !is_lost && (is_first || beats_last) {
            (self.value, self.top) = (partial.value, partial.top);
        } else if is_first && let Some(untried) = moves.get(searched) {
            self.top = vec![Line::new(self.value, vec![untried.clone()])];
        }
    }

    /// The value that a line must beat to be among the `top` best.
    pub(crate) fn bar(&self, top: usize) -> Value {
        self.top.get(top.max(1) - 1).map_or(Value::Loss(0), |line| line.value)
    }

    /// Keeps `line` if it is among the `top` best. Of equal lines, the earlier comes first.
    pub(crate) fn admit(&mut self, line: Line<M>, top: usize) {
        let place = self.top.partition_point(|other| other.value >= line.value);
        self.top.insert(place, line);
        self.top.truncate(top.max(1));
        self.value = self.top[0].value;
    }

    /// The report on a position that needed no search.
    pub(crate) fn settled(value: Value) -> Report<M> {
        let (top, elapsed) = (Vec::new(), Duration::ZERO);
        Report {
            value,
            top,
            depth: 0,
            seldepth: 0,
            table_fill: 0.0,
            nodes: 0,
            playouts: 0,
            elapsed,
        }
    }
}
