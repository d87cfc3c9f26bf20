//! Finds a game's [`Grid`]. The numbers in its moves suggest a geometry, and that stands if the features
//! can be [tied](super::ties) to its cells.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use fastrand::Rng;
use plywise::internal::{Grid, Parameters, Point};
use plywise::{Player, Turn};

use super::cursor::Cursor;
use super::mirrors::{self, Figure, Spellings};
use super::self_play::LONGEST_GAME;
use super::symmetry::Symmetry;
use super::ties::{self, Step};

/// The random games end after so many moves.
const STEPS: usize = 20_000;
/// On a smaller board, there is little for cells to share.
const SHORTEST_SIDE: usize = 4;
/// So many of the likeliest geometries are tried.
const GUESSES: usize = 3;
/// The games that are replayed with the sides swapped.
const SWAPPED_GAMES: usize = 40;

/// The moves of a game, and whether the last one ended it.
type Record = (Vec<(Player, u16)>, bool);

/// The random games take no longer than `time`.
pub(super) fn find(
    cursor: &mut dyn Cursor,
    parameters: &Parameters,
    symmetries: &[Symmetry],
    time: Duration,
) -> Result<Option<Grid>, plywise::Error> {
    let (began, mut rng) = (Instant::now(), Rng::with_seed(0));
    let (mut steps, mut records, mut spellings) = (Vec::new(), Vec::new(), Spellings::new());
    let mut guesses = Vec::new();
    // The first few games are enough to show that there is no grid.
    for count in [STEPS / 10, STEPS] {
        while steps.len().max(records.len()) < count && began.elapsed() < time {
            records.push(random_game(cursor, &mut rng, &mut steps, &mut spellings)?);
        }
        let readings = mirrors::readings(&spellings);
        guesses = readings.filter_map(|it| geometry(&it, parameters.outputs())).collect();
        if guesses.is_empty() {
            return Ok(None);
        }
    }
    for grid in &mut guesses {
        let holds = |&turn: &u8| symmetries.iter().any(|it| is_turn(grid, it, turn));
        grid.symmetries = (1..8).filter(holds).fold(1, |turns, turn| turns | 1 << turn);
    }
    guesses.sort_by_cached_key(|grid| {
        let entered = BTreeSet::from_iter(grid.moves.iter().filter_map(|[to, _]| *to));
        let has_holes = entered.len() < grid.area();
        (Reverse(grid.symmetries.count_ones()), has_holes, grid.size[0].abs_diff(grid.size[1]))
    });
    for mut grid in guesses.into_iter().take(GUESSES) {
        if let Some(cells) = ties::find(&grid, &steps) {
            grid.second_view = second_view(cursor, &grid, &records);
            return Ok(Some(Grid { cells, ..grid }));
        }
    }
    Ok(None)
}

/// The last move makes no step, since it also changes what tells the result.
fn random_game(
    cursor: &mut dyn Cursor,
    rng: &mut Rng,
    steps: &mut Vec<Step>,
    spellings: &mut Spellings,
) -> Result<Record, plywise::Error> {
    let mut moves = Vec::new();
    cursor.restart();
    for _ in 0..LONGEST_GAME {
        let Some(seen) = cursor.encoded() else { break };
        let (mover, outputs) = (seen.viewer, &seen.outputs[1..]);
        if outputs.is_empty() {
            if matches!(cursor.turn(), Turn::Over(_)) {
                return Ok((moves, true));
            }
            cursor.play_random(rng.f64())?;
            continue;
        }
        for (place, &output) in outputs.iter().enumerate() {
            spellings.entry(output).or_insert_with(|| (mover, cursor.spell(place)));
        }
        let (place, before) = (rng.u32(..outputs.len() as u32) as usize, cursor.features());
        cursor.play(place);
        moves.push((mover, outputs[place]));
        if !matches!(cursor.turn(), Turn::Over(_))
            && let Some((before, after)) = before.zip(cursor.features())
        {
            steps.push(Step { mover, output: outputs[place], before, after });
        }
    }
    Ok((moves, false))
}

/// The box around the points of the moves, if they enter most of it. Its cells are still to be found.
fn geometry(figures: &BTreeMap<u16, Figure>, outputs: usize) -> Option<Grid> {
    let points = mirrors::board(figures.values());
    let [columns, rows] = mirrors::bounds(&points);
    let side = |[least, most]: [i64; 2]| {
        let gaps = usize::try_from(most.checked_sub(least)?).ok()?;
        (SHORTEST_SIDE - 1..Grid::LONGEST_SIDE).contains(&gaps).then(|| gaps + 1)
    };
    let mut grid = Grid {
        size: [side(columns)?, side(rows)?],
        symmetries: 1,
        second_view: 0,
        cells: Default::default(),
        moves: vec![[None; 2]; outputs],
    };
    for (&output, figure) in figures {
        let cell = |point: &Point| {
            let &[x, y] = points.get(point)?;
            Some(grid.cell([x - columns[0], y - rows[0]])? as u16)
        };
        grid.moves[usize::from(output)] = match &figure.points[..] {
            [] => [None; 2],
            [to] => [cell(to), None],
            [from, to] => [cell(to), cell(from)],
            _ => return None,
        };
    }
    (4 * points.len() >= 3 * grid.area()).then_some(grid)
}

fn image(grid: &Grid, output: u16, turn: u8) -> [Option<u16>; 2] {
    grid.moves[usize::from(output)].map(|cell| Some(grid.image(cell?.into(), turn)? as u16))
}

fn is_turn(grid: &Grid, symmetry: &Symmetry, turn: u8) -> bool {
    symmetry.moves().all(|(from, to)| image(grid, from, turn) == grid.moves[usize::from(to)])
}

/// The flip under which the first player best repeats the second's games. In Hex that swaps columns and
/// rows.
fn second_view(cursor: &mut dyn Cursor, grid: &Grid, records: &[Record]) -> u8 {
    let mut fit = |turn: u8| -> usize {
        let games = records.iter().take(SWAPPED_GAMES);
        games.map(|record| replay_swapped(cursor, grid, record, turn)).sum()
    };
    [0, 1, 2, 3, 4, 7].into_iter().min_by_key(|&turn| Reverse(fit(turn))).unwrap_or(0)
}

/// Plays each two moves in the other order, and counts the legal ones. They count twice if the second
/// player's last move ends the game again.
fn replay_swapped(
    cursor: &mut dyn Cursor,
    grid: &Grid,
    (moves, is_over): &Record,
    turn: u8,
) -> usize {
    cursor.restart();
    let mut legal = 0;
    for &(mover, output) in moves.as_chunks().0.iter().flat_map(|[one, other]| [other, one]) {
        let Some(seen) = cursor.encoded().filter(|it| it.viewer != mover) else { break };
        let wanted = image(grid, output, turn);
        let place = seen.outputs[1..].iter().position(|&it| grid.moves[usize::from(it)] == wanted);
        let Some(place) = place else { break };
        cursor.play(place);
        legal += 1;
    }
    let ends_alike = *is_over && legal + 1 == moves.len() && matches!(cursor.turn(), Turn::Over(_));
    if ends_alike { 2 * legal } else { legal }
}
