//! Guesses at a board's symmetries from the numbers in its moves, which may be cells of a grid of any
//! width, or columns and rows.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use plywise::Player;
use plywise::internal::{Grid, Point};

/// A number with fewer values than this is a tag or a kind of piece, and no place.
const FEWEST_PLACES: usize = 3;

/// Each move that has been seen, by its output: whose it is, and the numbers that its `Hash` gives.
pub(super) type Spellings = BTreeMap<u16, (Player, Vec<i64>)>;
/// The output of each move's image, where that has been seen.
pub(super) type Mirror = BTreeMap<u16, u16>;

/// A move as the points that it names, and all else.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Figure {
    player: Player,
    pub(super) points: Vec<Point>,
    rest: Vec<i64>,
}

/// Every way to read the moves as points, each by output.
pub(super) fn readings(spellings: &Spellings) -> impl Iterator<Item = BTreeMap<u16, Figure>> {
    let mut values = HashMap::<_, BTreeSet<i64>>::new();
    for (_, numbers) in spellings.values() {
        for (slot, &number) in numbers.iter().enumerate() {
            values.entry((numbers.len(), slot)).or_default().insert(number);
        }
    }
    (2..=Grid::LONGEST_SIDE as i64).map(Some).chain([None]).map(move |width| {
        let figure = |(player, numbers): &(Player, Vec<i64>)| {
            let (mut places, mut rest) = (Vec::new(), Vec::new());
            for (slot, &number) in numbers.iter().enumerate() {
                match values[&(numbers.len(), slot)].len() >= FEWEST_PLACES {
                    // A byte is read with a sign.
                    true => places.push(if number < 0 { number & 255 } else { number }),
                    false => rest.push(number),
                }
            }
            let points = match width {
                Some(width) => places.iter().map(|cell| [cell % width, cell / width]).collect(),
                None => places.as_chunks().0.to_vec(),
            };
            Figure { player: *player, points, rest }
        };
        spellings.iter().map(|(&output, it)| (output, figure(it))).collect()
    })
}

/// The points that the figures name. One that is alone in its row is off the board, as that of a pass is.
pub(super) fn board<'a>(figures: impl Iterator<Item = &'a Figure>) -> BTreeSet<Point> {
    let mut points = BTreeSet::from_iter(figures.flat_map(|it| it.points.iter().copied()));
    let mut rows = HashMap::<i64, usize>::new();
    points.iter().for_each(|point| *rows.entry(point[1]).or_default() += 1);
    points.retain(|point| rows[&point[1]] > 1);
    points
}

/// The least and most of the columns, and of the rows.
pub(super) fn bounds(points: &BTreeSet<Point>) -> [[i64; 2]; 2] {
    [0, 1].map(|axis| {
        let along = points.iter().map(|it| it[axis]);
        [along.clone().min(), along.max()].map(Option::unwrap_or_default)
    })
}

/// Every way to turn or flip the moves that is worth a test. Nearly all are wrong.
pub(super) fn guesses(spellings: &Spellings) -> BTreeSet<Mirror> {
    let mut guesses = BTreeSet::new();
    for figures in readings(spellings) {
        let figures = figures.into_iter().map(|(output, figure)| (figure, output)).collect();
        guesses.extend((1..8).map(|turn| turned(&figures, turn)));
    }
    guesses.retain(|mirror| {
        2 * mirror.len() > spellings.len() && mirror.iter().any(|(from, to)| from != to)
    });
    guesses
}

/// The bits of `turn` flip the columns, flip the rows, and swap the two.
fn turned(figures: &HashMap<Figure, u16>, turn: u8) -> Mirror {
    let board = board(figures.keys());
    let bounds = bounds(&board);
    let image = |point: &Point| {
        let offsets = [0, 1].map(|axis| match turn >> axis & 1 {
            0 => point[axis] - bounds[axis][0],
            _ => bounds[axis][1] - point[axis],
        });
        let swap = usize::from(turn >> 2);
        [0, 1].map(|axis| bounds[axis][0].saturating_add(offsets[axis ^ swap]))
    };
    let mut mirror = Mirror::new();
    for (figure, &output) in figures {
        let points =
            figure.points.iter().map(|it| if board.contains(it) { image(it) } else { *it });
        let image = Figure { points: points.collect(), ..figure.clone() };
        mirror.extend(figures.get(&image).map(|&it| (output, it)));
    }
    mirror
}
