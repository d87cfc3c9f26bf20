//! Retrograde analysis of one material.
//!
//! A first pass values the moves that leave the material, and counts those that stay. Then round N
//! settles the wins and losses in N plies, and tells the positions that lead to them. What no round
//! settles is a draw.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64};

use plywise::game::Indexed;
use plywise::{Player, Turn};
use rayon::prelude::*;

use super::cell::{Cell, Rank};
use super::file::{BLOCK, Block};
use super::{Census, Tablebase};
use crate::Error;

/// A round passes over the chunks in which nothing is due.
const CHUNK: usize = 256;
const NEVER: u16 = u16::MAX;
/// The chunks between reports of progress in the first pass.
const REPORT_EVERY: usize = 1024;

/// The other end of a move within the material. Mirror images give equal links, which count once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    index: u64,
    same_player: bool,
}

impl Link {
    #[inline]
    fn to<G: Indexed>(position: &G, player: Player) -> Link {
        Link { index: position.index(), same_player: position.mover() == player }
    }
}

/// What a pass has gathered.
#[derive(Default)]
struct Sum {
    /// Its `draws` count every position until the wins and losses are known.
    census: Census,
    settled: u64,
    /// Each move as the index that it leads to and a link back, if the game cannot work that out.
    backwards: Vec<(u64, Link)>,
}

impl Sum {
    fn settle(&mut self, rank: Rank, positions: u64) {
        self.settled += 1;
        if rank < Rank::DRAW {
            self.census.losses += positions;
        } else if let Some(plies) = rank.plies().filter(|_| positions > 0) {
            self.census.wins += positions;
            self.census.longest_win = self.census.longest_win.max(plies.into());
        }
    }
}

/// One thread's share of a pass, and its scratch space.
struct Tally<M> {
    sum: Sum,
    moves: Vec<M>,
    links: Vec<Link>,
}

pub(super) struct Analysis<'a, G: Indexed> {
    game: &'a G,
    material: G::Material,
    earlier: &'a Tablebase<G>,
    cells: Vec<AtomicU32>,
    /// For each chunk, no cell of it is due before this round.
    due: Vec<AtomicU16>,
}

impl<'a, G: Indexed + Sync> Analysis<'a, G> {
    pub(super) fn new(
        game: &'a G,
        material: G::Material,
        earlier: &'a Tablebase<G>,
    ) -> Result<Self, Error> {
        let (mut cells, size) = (Vec::new(), game.indices(material) as usize);
        (cells.try_reserve_exact(size)).map_err(|_| {
            Error::Refused(format!("there is not enough memory to solve {material}"))
        })?;
        cells.resize_with(size, AtomicU32::default);
        let due = (0..size.div_ceil(CHUNK)).map(|_| AtomicU16::new(NEVER)).collect();
        Ok(Analysis { game, material, earlier, cells, due })
    }

    /// Returns the packed blocks. `report` is told about how many indices' worth of work is done.
    pub(super) fn run(
        self,
        report: &(dyn Fn(u64) + Sync),
    ) -> Result<(Census, Vec<Vec<u8>>), Error> {
        let examined = AtomicU64::new(0);
        let Sum { mut census, mut settled, mut backwards } = self.each_chunk(|chunk, tally| {
            if (chunk + 1) % REPORT_EVERY == 0 {
                report(examined.fetch_add((REPORT_EVERY * CHUNK) as u64, Relaxed) / 2);
            }
            self.indices(chunk).try_for_each(|index| self.examine(index, tally))
        })?;
        backwards.par_sort_unstable();

        while let Some(round) = self.next_round()? {
            let sum =
                self.each_chunk(|chunk, tally| self.sweep(chunk, round, &backwards, tally))?;
            (census, settled) = (census.merged(sum.census), settled + sum.settled);
            report((self.cells.len() as u64 + settled) / 2);
        }
        census.draws -= census.wins + census.losses;
        let pack = |cells: &[AtomicU32]| {
            Block::pack(cells.iter().map(|cell| Cell(cell.load(Relaxed)).result()))
        };
        Ok((census, self.cells.par_chunks(BLOCK).map(pack).collect()))
    }

    fn each_chunk(
        &self,
        work: impl Fn(usize, &mut Tally<G::Move>) -> Result<(), Error> + Sync,
    ) -> Result<Sum, Error> {
        const BATCH: usize = 64;
        let batches = (0..self.due.len().div_ceil(BATCH)).into_par_iter().map(|batch| {
            let mut tally = Tally { sum: Sum::default(), moves: Vec::new(), links: Vec::new() };
            (batch * BATCH..self.due.len().min((batch + 1) * BATCH))
                .try_for_each(|chunk| work(chunk, &mut tally))?;
            Ok(tally.sum)
        });
        batches.try_reduce(Sum::default, |mut sum, more| {
            sum.backwards.extend(more.backwards);
            (sum.census, sum.settled) =
                (sum.census.merged(more.census), sum.settled + more.settled);
            Ok(sum)
        })
    }

    fn indices(&self, chunk: usize) -> std::ops::Range<usize> {
        chunk * CHUNK..self.cells.len().min((chunk + 1) * CHUNK)
    }

    fn next_round(&self) -> Result<Option<u16>, Error> {
        match self.due.iter().map(|due| due.load(Relaxed)).min() {
            None | Some(NEVER) => Ok(None),
            Some(round) if round <= Rank::MAX_PLIES => Ok(Some(round)),
            Some(_) => Err(Error::Refused(format!(
                "a win in {} takes more than {} plies",
                self.material,
                Rank::MAX_PLIES
            ))),
        }
    }

    fn examine(&self, index: usize, tally: &mut Tally<G::Move>) -> Result<(), Error> {
        let cell = match self.game.position_at(self.material, index as u64) {
            None => Cell::UNUSED,
            Some(position) => self.first_look(index, position, tally)?,
        };
        self.cells[index].store(cell.0, Relaxed);
        self.schedule(index, cell);
        Ok(())
    }

    #[inline]
    fn first_look(
        &self,
        index: usize,
        mut position: G,
        tally: &mut Tally<G::Move>,
    ) -> Result<Cell, Error> {
        let (player, positions) = (position.mover(), position.first_player_positions());
        tally.sum.census.draws += positions;
        if let Turn::Over(outcome) = position.turn() {
            let rank = Rank::ended(outcome.value(player, 0));
            tally.sum.settle(rank, positions);
            return Ok(Cell::settled(rank));
        }
        let (mut best, Tally { moves, links, .. }) = (Rank::NONE, &mut *tally);
        moves.clear();
        links.clear();
        position.moves(moves);
        if !(1..=Cell::MAX_MOVES).contains(&moves.len()) {
            return Err(self.inconsistent(index, &format!("has {} moves", moves.len())));
        }
        for mv in moves.iter() {
            let rank = after(&mut position, mv, |next| match next.turn() {
                Turn::Over(outcome) => Some(Rank::ended(outcome.value(player, 0)).before(true)),
                _ if next.material() == self.material => {
                    links.push(Link::to(next, player));
                    Some(Rank::NONE)
                }
                _ => self.earlier.rank(next).map(|rank| rank.before(next.mover() == player)),
            });
            let unsolved =
                || self.inconsistent(index, "leads to a material that is not listed earlier");
            best = best.max(rank.ok_or_else(unsolved)?);
        }
        make_distinct(links);
        if !G::PREDECESSORS {
            let back = |link: &Link| (link.index, Link { index: index as u64, ..*link });
            tally.sum.backwards.extend(tally.links.iter().map(back));
        }
        Ok(Cell::new(best, tally.links.len() as u16))
    }

    fn sweep(
        &self,
        chunk: usize,
        round: u16,
        backwards: &[(u64, Link)],
        tally: &mut Tally<G::Move>,
    ) -> Result<(), Error> {
        if self.due[chunk].load(SeqCst) != round {
            return Ok(());
        }
        // Cleared before the cells are read, so that what another thread changes meanwhile is
        // either seen here or scheduled after.
        self.due[chunk].store(NEVER, SeqCst);
        let mut next = NEVER;
        for index in self.indices(chunk) {
            let cell = Cell(self.cells[index].load(SeqCst));
            match cell.due() {
                Some(due) if due == round => self.settle(index, cell.best(), backwards, tally)?,
                Some(due) => next = next.min(due),
                None => {}
            }
        }
        self.due[chunk].fetch_min(next, SeqCst);
        Ok(())
    }

    fn settle(
        &self,
        index: usize,
        rank: Rank,
        backwards: &[(u64, Link)],
        tally: &mut Tally<G::Move>,
    ) -> Result<(), Error> {
        self.cells[index].store(Cell::settled(rank).0, Relaxed);
        let position = self.game.position_at(self.material, index as u64);
        let position = position.ok_or_else(|| self.inconsistent(index, "comes and goes"))?;
        tally.sum.settle(rank, position.first_player_positions());

        let (links, player) = (&mut tally.links, position.mover());
        links.clear();
        if G::PREDECESSORS {
            position.predecessors(|before| links.push(Link::to(before, player)));
            make_distinct(links);
        } else {
            let from = &backwards[backwards.partition_point(|(to, _)| *to < index as u64)..];
            links.extend(from.iter().take_while(|(to, _)| *to == index as u64).map(|it| it.1));
        }
        links
            .iter()
            .try_for_each(|link| self.tell(link.index as usize, rank.before(link.same_player)))
    }

    /// One more move of the position at `index` is decided, and is worth `rank`.
    #[inline]
    fn tell(&self, index: usize, rank: Rank) -> Result<(), Error> {
        let slot = self.cells.get(index).ok_or_else(|| self.inconsistent(index, "is too large"))?;
        let mut cell = Cell(slot.load(Relaxed));
        // The count of moves no longer matters to a position that has a win as fast.
        while !cell.is_settled() && (cell.best() <= Rank::DRAW || cell.best() < rank) {
            let surplus =
                || self.inconsistent(index, "is a predecessor more often than it has moves");
            let undecided = cell.undecided().checked_sub(1).ok_or_else(surplus)?;
            let told = Cell::new(cell.best().max(rank), undecided);
            match slot.compare_exchange_weak(cell.0, told.0, SeqCst, Relaxed) {
                Ok(_) => {
                    self.schedule(index, told);
                    break;
                }
                Err(found) => cell = Cell(found),
            }
        }
        Ok(())
    }

    #[inline]
    fn schedule(&self, index: usize, cell: Cell) {
        let chunk = &self.due[index / CHUNK];
        if let Some(due) = cell.due().filter(|&due| due < chunk.load(SeqCst)) {
            chunk.fetch_min(due, SeqCst);
        }
    }

    #[cold]
    fn inconsistent(&self, index: usize, fault: &str) -> Error {
        Error::Inconsistent(format!("index {index} of {} {fault}", self.material))
    }
}

#[inline]
fn make_distinct(links: &mut Vec<Link>) {
    links.sort_unstable();
    links.dedup();
}

/// What `look` makes of the position after `mv`.
#[inline]
fn after<G: Indexed, T>(position: &mut G, mv: &G::Move, look: impl FnOnce(&G) -> T) -> T {
    let before = (!G::UNDO).then(|| position.clone());
    position.play(mv);
    let seen = look(position);
    match before {
        Some(before) => *position = before,
        None => position.undo(mv),
    }
    seen
}
