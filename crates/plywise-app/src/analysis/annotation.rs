//! An analysis as notes in its record, from which it can be read back.

use plywise::Value;
use plywise_games::Style;
use plywise_games::record::{Line, Ply, Record};
use serde::{Deserialize, Serialize};

use super::{Analysis, Grade, Judgement};
use crate::entry::Chances;
use crate::{Error, Position};

/// The later moves of a line are the least sure.
const PLIES_SHOWN: usize = 8;
const EVALUATION: &str = "[%eval ";

/// What a record keeps of a [`Judgement`].
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Note {
    pub(crate) evaluation: String,
    pub(crate) lapse: Option<Lapse>,
    /// [`Note::described`] fills this in.
    #[serde(skip_deserializing)]
    chances: Option<f64>,
}

/// What was wrong with a move.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Lapse {
    #[serde(rename = "verdict")]
    pub(crate) grade: Grade,
    /// The chances before and after it, in percent.
    pub(crate) from: u8,
    pub(crate) to: u8,
    pub(crate) better: Vec<String>,
    /// `better` in the page's notation. [`Note::described`] fills it in.
    #[serde(skip_deserializing)]
    names: Vec<String>,
    #[serde(skip_deserializing)]
    mark: &'static str,
}

impl Analysis {
    /// The record with each move's value, and for each bad move its grade and a better line. Other
    /// notes stay, and those of an earlier analysis are replaced.
    pub fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        if record.tag("Annotator").is_none() {
            record.set_tag("Annotator", "plywise");
        }
        for judged in &self.moves {
            if let Some(ply) = record.line.plies.get_mut(judged.ply) {
                Note::take(ply);
                judged.note().attach(ply);
            }
        }
        record
    }
}

impl Note {
    pub(crate) fn attach(&self, ply: &mut Ply) {
        let mut comment = format!("{EVALUATION}{}]", self.evaluation);
        if let Some(Lapse { grade, from, to, better, .. }) = &self.lapse {
            comment += &format!(" {grade}: chances fall from {from}% to {to}%");
            ply.glyphs.push(grade.glyph());
            ply.variations.extend((!better.is_empty()).then(|| better.iter().cloned().collect()));
        }
        ply.comments.push(comment);
    }

    /// Takes out of a move what [`attach`](Note::attach) put there, or another program's value.
    /// Whatever a person has added since stays.
    pub(crate) fn take(ply: &mut Ply) -> Option<Note> {
        let index = ply.comments.iter().rposition(|it| it.contains(EVALUATION))?;
        let (before, rest) = ply.comments[index].split_once(EVALUATION)?;
        let (evaluation, after) = rest.split_once(']')?;
        let (mut lapse, after) = Lapse::read(after).map_or((None, after), |it| (Some(it.0), it.1));
        let evaluation = evaluation.trim().to_owned();
        match format!("{} {}", before.trim(), after.trim()).trim() {
            "" => drop(ply.comments.remove(index)),
            rest => ply.comments[index] = rest.into(),
        }
        if let Some(lapse) = &mut lapse {
            ply.glyphs.pop_if(|it| *it == lapse.grade.glyph());
            let better = ply.variations.last().into_iter().flat_map(|line| &line.plies);
            lapse.better = better.map(|it| it.mv.clone()).collect();
            ply.variations.pop_if(|it| *it == lapse.better.iter().cloned().collect::<Line>());
        }
        Some(Note { evaluation, lapse, chances: None })
    }

    /// With what it takes the rules to tell, for the page.
    pub(crate) fn described(
        mut self,
        scale: Chances,
        before: &Position,
        style: Style,
    ) -> Result<Note, Error> {
        self.chances = self.chances(scale).filter(|_| before.kind().players == 2);
        if let Some(lapse) = &mut self.lapse {
            (lapse.names, lapse.mark) = (before.styled(&lapse.better, style)?, lapse.grade.mark());
        }
        Ok(self)
    }

    /// The first player's, in a game for two.
    pub(crate) fn chances(&self, scale: Chances) -> Option<f64> {
        // Some programs add the depth after a comma.
        let value = match self.evaluation.split(',').next()? {
            text if text.starts_with("#-") => Value::Loss(0),
            text if text.starts_with('#') => Value::Win(0),
            text => {
                Value::Points(text.parse().ok().filter(|it: &f64| it.is_finite())? * unit(scale))
            }
        };
        Some(scale.of(value))
    }
}

/// The points that are written as 1.00.
fn unit(scale: Chances) -> f64 {
    if matches!(scale, Chances::Payoffs) { 1.0 } else { 100.0 }
}

impl Lapse {
    fn new(grade: Grade, (from, to): (u8, u8), better: Vec<String>) -> Lapse {
        Lapse { grade, from, to, better, names: Vec::new(), mark: grade.mark() }
    }

    /// Returns the rest of the text too.
    fn read(text: &str) -> Option<(Lapse, &str)> {
        let (grade, rest) = text.split_once(": chances fall from ")?;
        let (from, rest) = rest.split_once("% to ")?;
        let (to, rest) = rest.split_once('%')?;
        let percents = (from.parse().ok()?, to.parse().ok()?);
        Some((Lapse::new(Grade::named(grade.trim())?, percents, Vec::new()), rest))
    }
}

impl Judgement {
    pub(crate) fn note(&self) -> Note {
        let lapse =
            self.grade.map(|it| Lapse::new(it, self.percents(), self.better_line().to_vec()));
        Note { evaluation: self.evaluation(), lapse, chances: None }
    }

    /// Its value as interfaces write it: `+0.35` in hundreds of points, or `#-3` for a loss in 3 moves.
    /// That is player 0's in a game for two, and else the mover's. An expected payoff is written as it is.
    pub fn evaluation(&self) -> String {
        match if self.player == 1 && self.players == 2 { -self.value } else { self.value } {
            Value::Win(plies) => format!("#{}", plies / 2),
            Value::Loss(plies) => format!("#-{}", plies / 2),
            Value::Points(points) => {
                format!("{:+.2}", (points * (100.0 / unit(self.scale))).round() / 100.0 + 0.0)
            }
        }
    }

    fn percents(&self) -> (u8, u8) {
        let percent = |chances: f64| (100.0 * chances).round() as u8;
        (percent(self.chances + self.loss), percent(self.chances))
    }

    /// "chances fall from 55% to 31%".
    pub fn drop(&self) -> String {
        let (from, to) = self.percents();
        format!("chances fall from {from}% to {to}%")
    }

    /// The start of the best line.
    pub fn better_line(&self) -> &[String] {
        &self.best.moves[..self.best.moves.len().min(PLIES_SHOWN)]
    }
}
