//! The symmetries of a game's start, through which each example teaches its mirror images too. A
//! [guess](super::mirrors) is kept if random games, turned by it, go just as they did.

use std::time::{Duration, Instant};

use fastrand::Rng;
use plywise::Turn;
use plywise::game::key_of;
use plywise::internal::{Encoded, Parameters};

use super::cursor::Cursor;
use super::mirrors::{self, Mirror, Spellings};
use super::self_play::LONGEST_GAME;

/// The random games end after so many positions.
const POSITIONS: usize = 8000;
/// Fewer games than this could agree by luck.
const FEWEST_GAMES: usize = 20;

/// What each feature and each output becomes, if the random games have shown that.
pub(super) struct Symmetry {
    features: Vec<Option<u16>>,
    outputs: Vec<Option<u16>>,
}

struct Transition {
    turn: Turn,
    seen: Encoded,
    /// It picks the move or the outcome of chance.
    random: f64,
    reward: f64,
}

impl Transition {
    fn moves(&self) -> &[u16] {
        &self.seen.outputs[1..]
    }

    fn place(&self) -> usize {
        (self.random * self.moves().len() as f64) as usize
    }
}

impl Symmetry {
    /// The output of each move whose image is known, and that of the image.
    pub(super) fn moves(&self) -> impl Iterator<Item = (u16, u16)> {
        (0..).zip(&self.outputs).filter_map(|(output, &image)| Some((output, image?)))
    }

    /// Adds the images of an example's features and outputs to `words`, unless one is not known. The
    /// first output is the value's, which stays.
    pub(super) fn turn(
        &self,
        features: &[u16],
        outputs: &[u16],
        words: &mut Vec<u16>,
    ) -> Option<()> {
        for &feature in features {
            words.push(self.features[usize::from(feature)]?);
        }
        words.push(outputs[0]);
        for &output in &outputs[1..] {
            words.push(self.outputs[usize::from(output)]?);
        }
        Some(())
    }
}

/// All but the one that changes nothing. The random games take no longer than `time`.
pub(super) fn find(
    cursor: &mut dyn Cursor,
    parameters: &Parameters,
    time: Duration,
) -> Result<Vec<Symmetry>, plywise::Error> {
    let (began, mut rng) = (Instant::now(), Rng::with_seed(0));
    let (mut games, mut spellings) = (Vec::<Vec<Transition>>::new(), Spellings::new());
    while games.len() < FEWEST_GAMES || games.iter().map(Vec::len).sum::<usize>() < POSITIONS {
        if began.elapsed() > time {
            break;
        }
        games.push(random_game(cursor, &mut rng, &mut spellings)?);
    }
    if games.len() < FEWEST_GAMES {
        return Ok(Vec::new());
    }
    let mut found = Vec::new();
    for mirror in &mirrors::guesses(&spellings) {
        if let Some(features) = replay(cursor, &games, mirror, parameters.features())? {
            let outputs = 0..(parameters.row_count() - parameters.features()) as u16;
            let outputs = outputs.map(|output| mirror.get(&output).copied()).collect();
            found.push(Symmetry { features, outputs });
        }
    }
    Ok(found)
}

fn random_game(
    cursor: &mut dyn Cursor,
    rng: &mut Rng,
    spellings: &mut Spellings,
) -> Result<Vec<Transition>, plywise::Error> {
    let mut steps = Vec::new();
    cursor.restart();
    while steps.len() < LONGEST_GAME
        && let Some(seen) = cursor.encoded()
    {
        let mut step = Transition { turn: cursor.turn(), seen, random: rng.f64(), reward: 0.0 };
        for (place, &output) in step.moves().iter().enumerate() {
            spellings.entry(output).or_insert_with(|| (step.seen.viewer, cursor.spell(place)));
        }
        step.reward = match step.turn {
            Turn::Over(_) => {
                steps.push(step);
                break;
            }
            Turn::Player(_) if !step.moves().is_empty() => cursor.play(step.place()),
            _ => cursor.play_random(step.random)?,
        };
        steps.push(step);
    }
    Ok(steps)
}

/// Plays the games' images, and gives the image of each feature if all goes as it did. That is the
/// feature which holds at the same steps.
fn replay(
    cursor: &mut dyn Cursor,
    games: &[Vec<Transition>],
    mirror: &Mirror,
    features: usize,
) -> Result<Option<Vec<Option<u16>>>, plywise::Error> {
    let (mut digests, mut whole_games) = ([vec![0u64; features], vec![0u64; features]], 0);
    for (number, game) in games.iter().enumerate() {
        cursor.restart();
        for (ply, step) in game.iter().enumerate() {
            let Some(seen) = cursor.encoded() else { return Ok(None) };
            let moves = &seen.outputs[1..];
            let mut images = step.moves().iter().filter_map(|it| mirror.get(it));
            if cursor.turn() != step.turn
                || moves.len() != step.moves().len()
                || images.any(|it| !moves.contains(it))
            {
                return Ok(None);
            }
            for (digests, held) in digests.iter_mut().zip([&step.seen.features, &seen.features]) {
                held.iter().for_each(|&it| digests[usize::from(it)] ^= key_of(&(number, ply)));
            }
            let reward = match step.moves().get(step.place()).map(|it| mirror.get(it)) {
                _ if ply + 1 == game.len() => {
                    whole_games += 1;
                    break;
                }
                Some(image) => match moves.iter().position(|it| Some(it) == image) {
                    Some(place) => cursor.play(place),
                    None => break,
                },
                None => cursor.play_random(step.random)?,
            };
            if reward != step.reward {
                return Ok(None);
            }
        }
    }
    let [before, after] = digests.map(|digests| {
        let mut held = Vec::from_iter(digests.into_iter().zip(0..=u16::MAX).filter(|it| it.0 != 0));
        held.sort_unstable();
        held
    });
    let agrees = before.iter().map(|it| it.0).eq(after.iter().map(|it| it.0));
    let mut images = vec![None; features];
    before.iter().zip(&after).for_each(|(from, to)| images[usize::from(from.1)] = Some(to.1));
    // A mirror that misses part of the board may fit the few games that keep out of that part.
    Ok((agrees && 10 * whole_games >= 9 * games.len()).then_some(images))
}

#[cfg(test)]
mod tests {
    use std::convert::identity;
    use std::hash::Hash;

    use plywise::eval::Senses;
    use plywise::{Game, Outcome};

    use super::super::cursor::{Adapter, Learnable};
    use super::super::trainer::widen;
    use super::*;

    /// Three in a row on a board of three rows. A move is what `name` makes of a column and a row.
    #[derive(Clone)]
    struct Row<M> {
        width: u8,
        marks: [u64; 2],
        name: fn(u8, u8) -> M,
    }

    impl<M> Hash for Row<M> {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.marks.hash(hasher);
        }
    }

    impl<M> Row<M> {
        fn free(&self) -> impl Iterator<Item = (u64, M)> {
            let cells = (0..self.width).flat_map(|x| (0..3).map(move |y| (x, y)));
            let named = cells.map(|(x, y)| (1 << (8 * y + x), (self.name)(x, y)));
            named.filter(|it| (self.marks[0] | self.marks[1]) & it.0 == 0)
        }
    }

    impl<M: Clone + Eq + Hash + std::fmt::Debug> Game for Row<M> {
        type Move = M;

        fn turn(&self) -> Turn {
            let mover = (self.marks[0] | self.marks[1]).count_ones() as usize % 2;
            let theirs = self.marks[1 - mover];
            match [1, 7, 8, 9].iter().any(|it| theirs & theirs >> it & theirs >> (2 * it) != 0) {
                true => Turn::Over(Outcome::Win(1 - mover)),
                false if self.free().next().is_none() => Turn::Over(Outcome::Draw),
                false => Turn::Player(mover),
            }
        }

        fn moves(&self, moves: &mut Vec<M>) {
            moves.extend(self.free().map(|it| it.1));
        }

        fn play(&mut self, mv: &M) {
            let (cell, _) = self.free().find(|it| it.1 == *mv).unwrap();
            self.marks[self.turn().player().unwrap()] |= cell;
        }
    }

    fn symmetries<M>(width: u8, marks: [u64; 2], name: fn(u8, u8) -> M) -> Vec<Symmetry>
    where
        M: Clone + Eq + Hash + std::fmt::Debug + Send + Sync,
    {
        let adapter = Adapter::new(Row { width, marks, name }, Senses::hashed(), identity);
        let mut parameters = adapter.survey("row", Duration::MAX).unwrap();
        widen(&mut parameters, Parameters::LANES, 0);
        find(&mut *adapter.cursor(std::slice::from_ref(&parameters)), &parameters, Duration::MAX)
            .unwrap()
    }

    #[test]
    fn a_square_has_seven_and_an_oblong_three_however_cells_are_named() {
        assert_eq!(symmetries(3, [0, 0], |x, y| 3 * y + x).len(), 7);
        assert_eq!(symmetries(4, [0, 0], |x, y| 16 * y + x + 112).len(), 3);
        assert_eq!(symmetries(3, [0, 0], |x, y| (x + 1, y + 1)).len(), 7);
    }

    #[test]
    fn only_those_that_keep_the_start_and_the_rules_are_found() {
        let cell = |x, y| 8 * y + x;
        // With a mark in each of two opposite corners, only the flip about their diagonal is left.
        let [diagonal] = &symmetries(3, [1, 1 << 18], cell)[..] else { panic!("not one") };
        let (mut there, mut back) = (Vec::new(), Vec::new());
        diagonal.turn(&[0], &[0], &mut there).unwrap();
        diagonal.turn(&there[..1], &[0], &mut back).unwrap();
        assert!(there != back && back == [0, 0]);
        assert_eq!(symmetries(4, [1, 1 << 9], cell).len(), 0);
    }
}
