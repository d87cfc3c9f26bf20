//! One game, as 16-bit words: its result for player 0, and then for each ply the move's
//! [code](Game::move_code) and its value for player 0. Where legal moves share that code, `TWIN` and
//! the move's place among them come before the value.

use plywise::{Game, Turn, Value};

/// Even with a twin at every ply, the words can be counted in 16 bits.
pub(crate) const MAX_PLIES: usize = 16_000;
/// The value of a forced win. Estimates stay short of it.
pub(crate) const WIN: i16 = 32_000;
const TWIN: u16 = 0x8000;
/// For a random move, and for chance.
const NO_VALUE: u16 = 0x8001;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub(crate) result: i8,
    plies: Vec<Ply>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ply {
    code: u16,
    twin: Option<u16>,
    value: Option<i16>,
}

pub(super) fn hundredths(value: Value, unit: f64) -> i16 {
    match value {
        Value::Win(_) => WIN,
        Value::Loss(_) => -WIN,
        Value::Points(points) => ((100.0 * points / unit).round() as i16).clamp(1 - WIN, WIN - 1),
    }
}

/// A game may go on past a draw that the rules of its day did not know.
fn with_code<G: Game>(game: &G, code: u16) -> Vec<G::Move> {
    let mut moves = Vec::new();
    if game.can_continue() {
        game.moves(&mut moves);
    }
    moves.retain(|mv| game.move_code(mv) == code);
    moves
}

impl Record {
    /// `values` goes with `moves`, as far as it reaches.
    pub(super) fn of<G: Game>(
        start: &G,
        moves: &[G::Move],
        values: &[Option<i16>],
        result: i8,
    ) -> Record {
        let mut game = start.clone();
        let ply = |(index, mv)| {
            let code = game.move_code(mv);
            let twins = with_code(&game, code);
            let twin = twins.iter().position(|twin| twin == mv).filter(|_| twins.len() > 1);
            game.play(mv);
            Ply {
                code,
                twin: twin.map(|it| it as u16),
                value: values.get(index).copied().flatten(),
            }
        };
        Record { result, plies: moves.iter().take(MAX_PLIES).enumerate().map(ply).collect() }
    }

    /// Its first plies, all of which count as searched.
    pub(crate) fn opening(&self, plies: usize) -> Record {
        let plies = self.plies.iter().take(plies).map(|&ply| Ply { value: Some(0), ..ply });
        Record { result: self.result, plies: plies.collect() }
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = i16> {
        self.plies.iter().filter_map(|ply| ply.value)
    }

    /// Shows each searched position, with its move. Fails with the first ply, from 1, whose
    /// move is not legal.
    #[inline]
    pub(crate) fn replay<G: Game>(
        &self,
        start: &G,
        mut visit: impl FnMut(&G, &G::Move),
    ) -> Result<(), usize> {
        let mut game = start.clone();
        for (number, &Ply { code, twin, value }) in (1..).zip(&self.plies) {
            let is_direct = twin.is_none() && matches!(game.quick_turn(), Turn::Player(_));
            let direct = if is_direct { game.move_from_code(code) } else { None };
            let listed = || with_code(&game, code).into_iter().nth(twin.unwrap_or(0).into());
            let mv = direct.or_else(listed).ok_or(number as usize)?;
            if value.is_some() {
                visit(&game, &mv);
            }
            game.play(&mv);
        }
        Ok(())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut words = vec![self.result as u16];
        for ply in &self.plies {
            words.push(ply.code);
            words.extend(ply.twin.into_iter().flat_map(|twin| [TWIN, twin]));
            words.push(ply.value.map_or(NO_VALUE, |value| value as u16));
        }
        words.into_iter().flat_map(u16::to_le_bytes).collect()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Record> {
        let mut words = bytes.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
        let result = Some(words.next()? as i16).filter(|result| (-1..=1).contains(result))? as i8;
        let mut plies = Vec::with_capacity(words.len() / 2);
        while let Some(code) = words.next() {
            let (twin, value) = match words.next()? {
                TWIN => (Some(words.next()?), words.next()?),
                value => (None, value),
            };
            plies.push(Ply { code, twin, value: (value != NO_VALUE).then_some(value as i16) });
        }
        Some(Record { result, plies })
    }
}
