//! Annotated records as one page of HTML, which loads nothing. It holds both its languages.

use std::collections::BTreeSet;

use plywise::internal::escaped;
use plywise_games::Style;
use plywise_games::diagram::Script;
use plywise_games::record::Record;

use super::annotation::{Lapse, Note};
use super::replay::{Replay, Step};
use super::{Analysis, Grade, name_in};
use crate::entry::Entry;
use crate::picture::{Arrow, Picture};
use crate::wording::styled;
use crate::{Error, Language, Position, catalogue, records};

const TURNING_POINTS: usize = 6;
const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 180.0;

/// A page with each game's summary, graph and turning points, and a board to replay its moves, which are
/// written in `style`. It opens in `language`, or else in the browser's.
pub fn html_report(
    games: &[Analysis],
    style: Style,
    language: Option<Language>,
) -> Result<String, Error> {
    let section = |analysis: &Analysis| {
        let losses = analysis.summaries().iter().map(|it| it.mean_loss).collect();
        Section::new(
            catalogue::find(analysis.record.game)?,
            analysis.annotated(Language::English),
            losses,
            style,
        )
    };
    page(games.iter().map(section), language)
}

/// The report of whatever analysis a record holds, with no search.
pub(crate) fn record_report(
    game: &'static Entry,
    record: Record,
    style: Style,
    language: Option<Language>,
) -> Result<String, Error> {
    page([Section::new(game, record, Vec::new(), style)].into_iter(), language)
}

fn page(
    sections: impl Iterator<Item = Result<Section, Error>>,
    language: Option<Language>,
) -> Result<String, Error> {
    let (mut body, mut title) = (String::new(), String::new());
    for (index, section) in sections.enumerate() {
        let section = section?;
        title = if index == 0 { section.title() } else { format!("{} games", index + 1) };
        body += &section.html(format!("g{index}"))?;
    }
    Ok(format!(
        "<!doctype html>\n<html lang=\"{}\"{}>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}</style>\n<button class=\"language\">{}</button>\n{body}<footer>{}</footer>\n<script type=\"module\">\n{}</script>\n</html>\n",
        if language == Some(Language::Chinese) { "zh-Hans" } else { "en" },
        if language.is_some() { " data-chosen=\"yes\"" } else { "" },
        escaped(&title),
        include_str!("report.css"),
        both("中文", "English"),
        both(
            "Made by plywise. In a game for two, values are the first player's.",
            "由 plywise 生成。双人对局的分值以先手方计。"
        ),
        include_str!("replay.js"),
    ))
}

/// The style shows one of them.
pub(super) fn both(english: &str, chinese: &str) -> String {
    let [english, chinese] = [english, chinese].map(escaped);
    format!("<span class=\"en\">{english}</span><span class=\"zh\">{chinese}</span>")
}

pub(super) fn class(grade: Grade) -> String {
    grade.to_string().replace(' ', "-")
}

pub(super) fn picture(position: &Position, style: Style) -> Picture {
    let is_latin = matches!(style, Style::Wxf | Style::Algebraic);
    let script = if is_latin { Script::Latin } else { Script::Native };
    Picture::new(position, position.layout(script).bottom.unwrap_or(0), script).notation(style)
}

fn unjudged(steps: &[Step]) -> usize {
    steps.iter().filter(|it| it.player.is_some() && it.note.is_none()).count()
}

/// Who judged the moves, and how many nobody did.
fn provenance(steps: &[Step]) -> String {
    let judges = BTreeSet::from_iter(steps.iter().filter_map(|it| Some(&*it.note.as_ref()?.judge)));
    let judges = Vec::from_iter(judges).join(", ");
    let mut text = both(&format!("Judged by {judges}. "), &format!("由 {judges} 评判。"));
    if let count @ 1.. = unjudged(steps) {
        text += &both(&format!("Moves not analysed: {count}."), &format!("有 {count} 步未分析。"));
    }
    format!("<p class=\"facts\">{text}</p>\n")
}

struct Section {
    game: &'static Entry,
    record: Record,
    positions: Vec<Position>,
    /// Each player's mean loss, which a record does not keep.
    losses: Vec<f64>,
    style: Style,
}

impl Step {
    fn lapse(&self) -> Option<&Lapse> {
        self.note.as_ref()?.lapse.as_ref()
    }

    fn label(&self) -> String {
        format!("{}{}", self.number, if self.player == Some(0) { "." } else { "..." })
    }
}

impl Section {
    fn new(
        game: &'static Entry,
        mut record: Record,
        losses: Vec<f64>,
        style: Style,
    ) -> Result<Section, Error> {
        Note::migrate(&mut record);
        Ok(Section { game, positions: records::positions(game, &record)?, record, losses, style })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let start = &self.positions[0];
        (0..start.kind().players).map(|player| name_in(&self.record, start, player))
    }

    fn title(&self) -> String {
        self.names().collect::<Vec<_>>().join(" – ")
    }

    /// A word of the game's own, in both languages.
    fn word(&self, word: &str) -> String {
        both(word, self.positions[0].presentation().in_chinese(word))
    }

    fn html(&self, id: String) -> Result<String, Error> {
        let known =
            |tag| self.record.tag(tag).map(str::trim).filter(|it| !matches!(*it, "" | "?" | "*"));
        let facts: Vec<_> = ["Title", "Event", "Site", "Date", "Round", "Result"]
            .into_iter()
            .filter_map(known)
            .collect();
        let mut replay = Replay::new(id.clone(), self.style);
        let moves = replay.html(&self.positions[0], &self.record.line)?;
        let (steps, mut overview, mut points) = (&replay.main, String::new(), String::new());
        if steps.iter().any(|it| it.note.is_some()) {
            overview = self.summary(steps) + &provenance(steps) + &self.graph(steps);
            points = self.turning_points(steps)?;
        }
        Ok(format!(
            "<section id=\"{id}\">\n<h1>{}</h1>\n<p class=\"facts\">{}</p>\n{overview}\n{moves}\n{points}</section>\n",
            self.names().map(|it| self.word(it)).collect::<Vec<_>>().join(" – "),
            escaped(&facts.join(" · ")),
        ))
    }

    fn summary(&self, steps: &[Step]) -> String {
        let mut table = String::from("<table class=\"summary\"><tr><td>");
        let headings = ["Inaccuracies", "Mistakes", "Blunders", "Missed wins"];
        for (grade, heading) in Grade::ALL.into_iter().zip(headings) {
            table += &format!("<th class=\"{}\">{}", class(grade), both(heading, grade.chinese()));
        }
        if !self.losses.is_empty() {
            table += &format!("<th>{}", both("Mean loss", "平均损失"));
        }
        for (player, name) in self.names().enumerate() {
            let own =
                || steps.iter().filter(|it| it.player == Some(player)).filter_map(Step::lapse);
            table += &format!("<tr><th>{}", self.word(name));
            table.extend(
                Grade::ALL
                    .map(|grade| format!("<td>{}", own().filter(|it| it.grade == grade).count())),
            );
            table.extend(self.losses.get(player).map(|loss| format!("<td>{:.1}%", 100.0 * loss)));
        }
        table + "</table>\n"
    }

    fn graph(&self, steps: &[Step]) -> String {
        let (start, scale) = (&self.positions[0], self.game.chance_scale());
        if start.kind().players != 2 {
            return String::new();
        }
        let (mut curve, mut marks, half) = (String::new(), String::new(), HEIGHT / 2.0);
        for (index, step) in steps.iter().enumerate() {
            let Some(chances) = step.note.as_ref().and_then(|it| it.chances(scale)) else {
                continue;
            };
            let (x, y) =
                (WIDTH * (index + 1) as f64 / steps.len() as f64, HEIGHT * (1.0 - chances));
            curve += &format!(" {x:.1},{y:.1}");
            if let Some(lapse) = step.lapse() {
                marks += &format!(
                    "<circle class=\"{}\" data-step=\"{}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"6\"><title>{}</title></circle>",
                    class(lapse.grade),
                    step.id,
                    step.label()
                );
            }
            if step.player == Some(0) && step.number % (5 * (1 + steps.len() / 100)) == 0 {
                let (y, number) = (HEIGHT + 20.0, step.number);
                marks +=
                    &format!("<text x=\"{x:.1}\" y=\"{y}\" text-anchor=\"middle\">{number}</text>");
            }
        }
        for (side, y) in start.player_names().into_iter().zip([18.0, HEIGHT - 8.0]) {
            let chinese = format!("{}占优", start.presentation().in_chinese(side));
            let words = both(&format!("{side} is winning"), &chinese).replace("span", "tspan");
            marks += &format!("<text x=\"8\" y=\"{y}\">{words}</text>");
        }
        format!(
            "<svg class=\"graph\" viewBox=\"-8 -8 {} {}\" role=\"img\" aria-label=\"The chances after each move\">\
             <rect width=\"{WIDTH}\" height=\"{HEIGHT}\"/><polygon points=\"0,{half}{curve} {WIDTH},{half}\"/><path d=\"M0 {half}H{WIDTH}\"/>\
             <polyline points=\"0,{half}{curve}\"/>{marks}</svg>",
            WIDTH + 16.0,
            HEIGHT + 34.0,
        )
    }

    fn turning_points(&self, steps: &[Step]) -> Result<String, Error> {
        let mut points: Vec<_> =
            steps.iter().enumerate().filter_map(|(ply, it)| Some((ply, it, it.lapse()?))).collect();
        points.sort_by_key(|it| i16::from(it.2.to) - i16::from(it.2.from));
        points.truncate(TURNING_POINTS);
        points.sort_by_key(|it| it.0);
        let figures = points.into_iter().map(|(ply, step, lapse)| self.figure(ply, step, lapse));
        let mut figures = figures.collect::<Result<String, _>>()?;
        if figures.is_empty() && unjudged(steps) > 0 {
            return Ok(figures);
        } else if figures.is_empty() {
            figures = format!("<p>{}</p>", both("No move gave much away.", "没有明显的失误。"));
        }
        let heading = both("Turning points", "转折点");
        Ok(format!("<h2>{heading}</h2>\n<div class=\"points\">{figures}</div>\n"))
    }

    fn figure(&self, ply: usize, step: &Step, lapse: &Lapse) -> Result<String, Error> {
        let (position, played) = (&self.positions[ply], &self.record.line.plies[ply].mv);
        let mut picture = picture(position, self.style);
        for (mv, arrow) in [played].into_iter().chain(&lapse.better).zip([Arrow::Bad, Arrow::Best])
        {
            picture = picture.arrow(position.routes(mv)?.first().map_or(&[], Vec::as_slice), arrow);
        }
        let better = position.styled(&lapse.better, self.style)?;
        let better =
            better.iter().map(|mv| format!("<span class=\"move\">{}</span> ", escaped(mv)));
        Ok(format!(
            "<figure>{}<figcaption><button class=\"{}\" data-step=\"{}\">{} {}{}</button> {}<br>{} {}</figcaption></figure>\n",
            picture.svg(),
            class(lapse.grade),
            step.id,
            step.label(),
            escaped(&styled(position, played, self.style)),
            lapse.grade.mark(),
            lapse.words(),
            both("Better:", "应走："),
            better.collect::<String>(),
        ))
    }
}
