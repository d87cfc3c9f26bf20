//! Ties features to the cells whose moves switch them, and tells what each cell holds from its features.

use std::collections::{BTreeMap, BTreeSet};

use plywise::Player;
use plywise::internal::{CellCode, Grid};

/// A feature could change with fewer moves than this by luck.
const FEWEST_MOVES: u32 = 4;
const EMPTY: usize = 0;

/// By a cell's code and state: the votes of moves that name the cell, and those of the others.
type Votes = [[(u32, u32); 3]; 1 << Grid::MOST_CELL_FEATURES];

/// A move of a random game, with each viewer's features in order.
pub(super) struct Step {
    pub(super) mover: Player,
    pub(super) output: u16,
    pub(super) before: [Vec<u16>; 2],
    pub(super) after: [Vec<u16>; 2],
}

impl Step {
    fn changes(&self, viewer: Player) -> impl Iterator<Item = u16> {
        let (before, after) = (&self.before[viewer], &self.after[viewer]);
        let sides = [(before, after), (after, before)].into_iter();
        sides
            .flat_map(|(one, other)| one.iter().filter(|it| other.binary_search(it).is_err()))
            .copied()
    }
}

/// Each viewer's cells, unless some cell shows nothing, or more than one kind of piece for each player.
pub(super) fn find(grid: &Grid, steps: &[Step]) -> Option<[Vec<CellCode>; 2]> {
    let cells = |viewer| {
        let changes = Vec::from_iter(steps.iter().map(|it| Vec::from_iter(it.changes(viewer))));
        let mut features = features(grid, steps, &changes);
        fill_holes(grid, &mut features, &changes);
        let fits = |it: &Vec<u16>| (1..=Grid::MOST_CELL_FEATURES).contains(&it.len());
        features.iter().all(fits).then_some(())?;
        codes(grid, steps, &changes, viewer, features)
    };
    Some([cells(0)?, cells(1)?])
}

/// A feature is a cell's if it changes whenever some player enters or leaves that cell, and seldom does
/// so for another. Whose turn it is changes with them all.
fn features(grid: &Grid, steps: &[Step], changes: &[Vec<u16>]) -> Vec<Vec<u16>> {
    let (mut visits, mut switches) = (BTreeMap::<_, u32>::new(), BTreeMap::<_, u32>::new());
    for (step, changes) in steps.iter().zip(changes) {
        for (end, cell) in grid.moves[usize::from(step.output)].into_iter().enumerate() {
            let Some(visit) = cell.map(|cell| (cell, step.mover, end)) else { continue };
            *visits.entry(visit).or_default() += 1;
            changes.iter().for_each(|&it| *switches.entry((it, visit)).or_default() += 1);
        }
    }
    let mut evidence = BTreeMap::<u16, BTreeMap<u16, u32>>::new();
    for ((feature, visit), count) in switches {
        if count >= FEWEST_MOVES && count == visits[&visit] {
            *evidence.entry(feature).or_default().entry(visit.0).or_default() += count;
        }
    }
    let mut features = vec![Vec::new(); grid.area()];
    for (feature, cells) in evidence {
        let all: u32 = cells.values().sum();
        if let Some((&cell, _)) = cells.iter().find(|it| 2 * it.1 > all) {
            features[usize::from(cell)].push(feature);
        }
    }
    features
}

/// No move names a cell that is never empty, as in the middle of Othello. Its features are taken to
/// continue the numbering of the two cells before it.
fn fill_holes(grid: &Grid, features: &mut [Vec<u16>], changes: &[Vec<u16>]) {
    let mut loose = BTreeSet::from_iter(changes.iter().flatten().copied());
    features.iter().flatten().for_each(|it| _ = loose.remove(it));
    for cell in (0..features.len()).filter(|cell| cell % grid.size[0] >= 2) {
        if features[cell].is_empty() {
            let pairs = features[cell - 2].iter().zip(&features[cell - 1]);
            let next = pairs.map(|(&far, &near)| near.wrapping_add(near.wrapping_sub(far)));
            features[cell] = next.filter(|it| loose.remove(it)).collect();
        }
    }
}

/// Each move votes on what the codes of its cells mean.
fn codes(
    grid: &Grid,
    steps: &[Step],
    changes: &[Vec<u16>],
    viewer: Player,
    features: Vec<Vec<u16>>,
) -> Option<Vec<CellCode>> {
    let ties =
        features.iter().enumerate().flat_map(|(cell, it)| it.iter().map(move |&it| (it, cell)));
    let ties = BTreeMap::from_iter(ties);
    let mut votes = vec![Votes::default(); grid.area()];
    for (step, changes) in steps.iter().zip(changes) {
        let code = |held: &[Vec<u16>; 2], cell: usize| {
            let bits = features[cell].iter().rev().map(|it| held[viewer].binary_search(it).is_ok());
            bits.fold(0, |code, bit| code << 1 | usize::from(bit))
        };
        let own = if step.mover == viewer { 1 } else { 2 };
        let named = match grid.moves[usize::from(step.output)] {
            [Some(to), Some(from)] => {
                vec![(from, &step.before, own), (from, &step.after, EMPTY), (to, &step.after, own)]
            }
            [Some(to), None] => vec![(to, &step.before, EMPTY), (to, &step.after, own)],
            _ => Vec::new(),
        };
        for (cell, held, state) in named {
            votes[usize::from(cell)][code(held, cell.into())][state].0 += 1;
        }
        for &cell in changes.iter().filter_map(|it| ties.get(it)) {
            votes[cell][code(&step.after, cell)][own].1 += 1;
        }
    }
    let cell = |(features, votes): (Vec<u16>, &Votes)| {
        let (mut code, mut is_taken) = (CellCode { features, ..CellCode::default() }, [false; 3]);
        for (state, votes) in code.states.iter_mut().zip(votes).filter(|it| *it.1 != [(0, 0); 3]) {
            let likeliest = (0..3).max_by_key(|&state| votes[state])?;
            let named: u32 = votes.iter().map(|it| it.0).sum();
            let is_clear = 10 * votes[likeliest].0 >= 9 * named;
            (is_clear && !std::mem::replace(&mut is_taken[likeliest], true)).then_some(())?;
            *state = likeliest as u8;
        }
        Some(code)
    };
    features.into_iter().zip(&votes).map(cell).collect()
}
