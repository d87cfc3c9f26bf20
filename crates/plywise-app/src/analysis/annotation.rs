//! An analysis as notes in its record, from which it can be read back.

use plywise::Value;
use plywise_games::Style;
use plywise_games::record::{Line, Ply, Record};
use serde::{Deserialize, Serialize};

use super::{Analysis, Grade, Judgement, OURSELVES};
use crate::entry::Chances;
use crate::{Error, Language, Position};

/// The later moves of a line are the least sure.
const PLIES_SHOWN: usize = 8;
const EVALUATION: &str = "[%eval ";
/// Other programs write values too, so this command marks a move that was judged here, and names the engine.
const JUDGE: &str = "[%judge ";
/// The first player's, in percent, where they do not follow from the value.
const CHANCES: &str = "[%chances ";
/// What stands after a lapse's grade, between its percentages and after them.
const ENGLISH: [&str; 3] = [": chances fall from ", "% to ", "%"];
const CHINESE: [&str; 3] = ["：胜率从 ", "% 降到 ", "%"];

/// What a record keeps of a [`Judgement`].
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Note {
    pub(crate) evaluation: String,
    pub(crate) lapse: Option<Lapse>,
    #[serde(default = "ourselves")]
    pub(crate) judge: String,
    /// The first player's chances, if another engine gave them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wdl: Option<f64>,
    /// [`Note::described`] fills this in.
    #[serde(skip_deserializing)]
    chances: Option<f64>,
}

fn ourselves() -> String {
    OURSELVES.into()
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
    pub fn annotated(&self, language: Language) -> Record {
        let mut record = self.record.clone();
        let earlier = record.line.plies.iter().find_map(|it| Note::take(&mut it.clone()));
        let is_a_judge = |name| name == OURSELVES || earlier.is_some_and(|it| it.judge == name);
        if record.tag("Annotator").is_none_or(is_a_judge) {
            record.set_tag("Annotator", &self.judge);
        }
        for judged in &self.moves {
            if let Some(ply) = record.line.plies.get_mut(judged.ply) {
                judged.note().attach(ply, language);
            }
        }
        record
    }
}

impl Note {
    /// It takes the place of any earlier one, and of another program's value.
    pub(crate) fn attach(&self, ply: &mut Ply, language: Language) {
        Note::take_any(ply);
        let mut comment = format!("{EVALUATION}{}] {JUDGE}{}]", self.evaluation, self.judge);
        comment.extend(self.wdl.map(|it| format!(" {CHANCES}{:.1}]", 100.0 * it)));
        if let Some(lapse @ Lapse { grade, better, .. }) = &self.lapse {
            comment += &format!(" {}", lapse.text(language));
            ply.glyphs.push(grade.glyph());
            // A person may have followed the better line, and added to it.
            let agrees = |line: &Line| line.plies.iter().zip(better).all(|(it, mv)| it.mv == *mv);
            if !better.is_empty() {
                let known = ply.variations.iter().position(agrees);
                let mut line = known.map(|it| ply.variations.remove(it)).unwrap_or_default();
                line.plies.extend(better.iter().skip(line.plies.len()).cloned().map(Ply::new));
                ply.variations.push(line);
            }
        }
        ply.comments.push(comment);
    }

    /// The first releases named no judge. Their records are told by their tag or their verdicts.
    pub(crate) fn migrate(record: &mut Record) {
        let comments = || record.line.plies.iter().flat_map(|it| &it.comments);
        let is_ours = record.tag("Annotator") == Some(OURSELVES)
            || comments().any(|it| it.contains(EVALUATION) && it.contains(ENGLISH[0]));
        if is_ours && !comments().any(|it| it.contains(JUDGE)) {
            for comment in record.line.plies.iter_mut().flat_map(|it| &mut it.comments) {
                *comment =
                    comment.replacen(EVALUATION, &format!("{JUDGE}{OURSELVES}] {EVALUATION}"), 1);
            }
        }
    }

    /// Takes out of a move what [`attach`](Note::attach) put there. Whatever a person has added since stays.
    pub(crate) fn take(ply: &mut Ply) -> Option<Note> {
        ply.comments.iter().any(|it| it.contains(JUDGE)).then(|| Note::take_any(ply))?
    }

    fn take_any(ply: &mut Ply) -> Option<Note> {
        let index = ply.comments.iter().rposition(|it| it.contains(EVALUATION))?;
        let mut comment = ply.comments[index].clone();
        let mut command = |start: &str| {
            let (before, rest) = comment.split_once(start)?;
            let (value, after) = rest.split_once(']')?;
            let value = value.trim().to_owned();
            comment = format!("{}{}", before, after.trim_start());
            Some(value)
        };
        let judge = command(JUDGE).unwrap_or_else(ourselves);
        let percent = command(CHANCES).and_then(|it| it.parse::<f64>().ok());
        let wdl = percent.filter(|it| (0.0..=100.0).contains(it)).map(|it| it / 100.0);
        let (before, rest) = comment.split_once(EVALUATION)?;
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
            lapse.better = better.take(PLIES_SHOWN).map(|it| it.mv.clone()).collect();
            ply.variations.pop_if(|it| *it == lapse.better.iter().cloned().collect::<Line>());
        }
        Some(Note { evaluation, lapse, judge, wdl, chances: None })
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
        Some(self.wdl.unwrap_or(scale.of(value)))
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
        [ENGLISH, CHINESE].into_iter().find_map(|[fall, until, end]| {
            let (grade, rest) = text.split_once(fall)?;
            let (from, rest) = rest.split_once(until)?;
            let (to, rest) = rest.split_once(end)?;
            let percents = (from.parse().ok()?, to.parse().ok()?);
            Some((Lapse::new(Grade::named(grade.trim())?, percents, Vec::new()), rest))
        })
    }

    /// "blunder: chances fall from 55% to 31%".
    pub(super) fn text(&self, language: Language) -> String {
        let (grade, [fall, until, end]) = match language {
            Language::English => (self.grade.to_string(), ENGLISH),
            Language::Chinese => (self.grade.chinese().into(), CHINESE),
        };
        format!("{grade}{fall}{}{until}{}{end}", self.from, self.to)
    }
}

impl Judgement {
    pub(crate) fn note(&self) -> Note {
        let lapse =
            self.grade.map(|it| Lapse::new(it, self.percents(), self.better_line().to_vec()));
        let wdl = self.wdl[0].map(|it| if self.player == 0 { it } else { 1.0 - it });
        let (evaluation, judge) = (self.evaluation(), self.judge.clone());
        Note { evaluation, lapse, judge, wdl, chances: None }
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
        let ((from, to), [fall, until, end]) = (self.percents(), ENGLISH);
        format!("{}{from}{until}{to}{end}", fall.trim_start_matches(": "))
    }

    /// The start of the best line.
    pub fn better_line(&self) -> &[String] {
        &self.best.moves[..self.best.moves.len().min(PLIES_SHOWN)]
    }
}
