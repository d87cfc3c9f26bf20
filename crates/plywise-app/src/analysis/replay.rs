//! A report's moves and variations, each with the parts of the board that it leads to.

use std::collections::HashMap;

use plywise::Turn;
use plywise::internal::escaped;
use plywise_games::Style;
use plywise_games::record::{Line, Numbering, Ply};

use super::Grade;
use super::annotation::{Lapse, Note};
use super::report::{both, class, picture};
use crate::picture::Picture;
use crate::wording::styled;
use crate::{Error, Language, Position};

/// Positions share most of their pictures, so each part is written once.
pub(super) struct Replay {
    /// Its section's id, with which its own ids begin.
    prefix: String,
    style: Style,
    parts: HashMap<String, usize>,
    definitions: String,
    text: String,
    steps: usize,
    /// Each move of the main line.
    pub(super) main: Vec<Step>,
}

pub(super) struct Step {
    pub(super) id: String,
    pub(super) player: Option<usize>,
    pub(super) number: usize,
    pub(super) note: Option<Note>,
}

/// Where a line begins.
#[derive(Clone)]
struct Fork {
    position: Position,
    parent: usize,
    numbering: Numbering,
}

impl Replay {
    pub(super) fn new(prefix: String, style: Style) -> Replay {
        let (definitions, text, parts, main) = Default::default();
        Replay { prefix, style, parts, definitions, text, steps: 0, main }
    }

    pub(super) fn html(&mut self, start: &Position, line: &Line) -> Result<String, Error> {
        let (prefix, first) = (self.prefix.clone(), picture(start, self.style));
        let parts = self.parts_of(&first);
        let uses: String =
            parts.split(' ').map(|part| format!("<use href=\"#{prefix}p{part}\"/>")).collect();
        self.text = format!(
            "<button id=\"{prefix}m0\" data-parts=\"{parts}\" aria-current=\"step\">{}</button> ",
            both("Start", "开局")
        );
        let fork = Fork {
            position: start.clone(),
            parent: 0,
            numbering: Numbering::before(&start.to_string()),
        };
        self.line(fork, line, true)?;
        let buttons =
            [("first", '«'), ("back", '‹'), ("next", '›'), ("last", '»')].map(|(name, sign)| {
                format!("<button data-go=\"{name}\" aria-label=\"{name}\">{sign}</button>")
            });
        Ok(format!(
            "<div class=\"replay\"><div>{}<defs>{}</defs><g class=\"board\">{uses}</g></svg><nav>{}</nav></div>\n<div class=\"moves\">{}</div></div>",
            first.opening_tag(),
            self.definitions,
            buttons.concat(),
            self.text
        ))
    }

    fn parts_of(&mut self, picture: &Picture) -> String {
        let number = |part: String| {
            let next = self.parts.len();
            let number = self.parts.entry(part).or_insert_with_key(|part| {
                self.definitions += &format!("<g id=\"{}p{next}\">{part}</g>", self.prefix);
                next
            });
            number.to_string()
        };
        picture.parts().into_iter().map(number).collect::<Vec<_>>().join(" ")
    }

    fn line(&mut self, mut fork: Fork, line: &Line, is_main: bool) -> Result<(), Error> {
        self.comments(&line.comments);
        let mut needs_number = true;
        for ply in &line.plies {
            if let Turn::Over(_) = fork.position.turn() {
                fork.position.waive_verdict();
            }
            let mut ply = ply.clone();
            let note = Note::take(&mut ply);
            let lapse = note.as_ref().and_then(|it| it.lapse.clone());
            let before = (lapse.is_some() || !ply.variations.is_empty()).then(|| fork.clone());
            let step = self.step(&mut fork, &ply, note, needs_number)?;
            self.main.extend(is_main.then_some(step));
            needs_number = self.comments(&ply.comments) || before.is_some();
            let Some(before) = before else { continue };
            if let Some(Lapse { grade, better, .. }) = &lapse {
                // A person's comments on the better line stand in it.
                let own =
                    ply.variations.pop_if(|it| it.plies.first().map(|it| &it.mv) == better.first());
                let words = lapse.as_ref().map(Lapse::words).unwrap_or_default();
                self.text += &format!(
                    "<div class=\"variation\"><span class=\"{}\">{words}</span> {} ",
                    class(*grade),
                    both("Better:", "应走：")
                );
                let line = own.unwrap_or_else(|| better.iter().cloned().collect());
                self.line(before.clone(), &line, false)?;
                self.text += "</div>\n";
            }
            for variation in &ply.variations {
                self.text += "<div class=\"variation\">";
                self.line(before.clone(), variation, false)?;
                self.text += "</div>\n";
            }
        }
        Ok(())
    }

    fn step(
        &mut self,
        fork: &mut Fork,
        ply: &Ply,
        note: Option<Note>,
        needs_number: bool,
    ) -> Result<Step, Error> {
        let (player, position) = (fork.position.turn().player(), &mut fork.position);
        fork.numbering = fork.numbering.after(player);
        let number = fork.numbering.number;
        let label = match player {
            Some(0) => format!("{number}.&nbsp;"),
            Some(_) if needs_number => format!("{number}...&nbsp;"),
            _ => String::new(),
        };
        let (name, routes) = (styled(position, &ply.mv, self.style), position.routes(&ply.mv)?);
        position.play(&ply.mv)?;
        let route = routes.first().filter(|_| position.kind().players > 1);
        let shown = picture(position, self.style).mark(route.map_or(&[], Vec::as_slice));
        let parts = self.parts_of(&shown.ring(&position.remark().places));
        let grade = note.as_ref().and_then(|it| Some(it.lapse.as_ref()?.grade));
        let mut marks: String = ply.glyphs.iter().map(|&it| mark(it)).collect();
        if !marks.contains(['!', '?']) {
            marks.insert_str(0, grade.map_or("", Grade::mark));
        }
        let value = note.as_ref().map(|it| format!(" <small>{}</small>", escaped(&it.evaluation)));
        self.steps += 1;
        let id = format!("{}m{}", self.prefix, self.steps);
        self.text += &format!(
            "<button id=\"{id}\" class=\"{}\" data-parent=\"{}m{}\" data-parts=\"{parts}\">{label}{}{marks}{}</button> ",
            grade.map(class).unwrap_or_default(),
            self.prefix,
            std::mem::replace(&mut fork.parent, self.steps),
            escaped(&name),
            value.unwrap_or_default()
        );
        Ok(Step { id, player, number, note })
    }

    /// Returns whether there were any to show.
    fn comments(&mut self, comments: &[String]) -> bool {
        let length = self.text.len();
        for comment in comments.iter().map(|it| prose(it)).filter(|it| !it.is_empty()) {
            self.text += &format!("<p class=\"comment\">{}</p>", escaped(&comment));
        }
        self.text.len() > length
    }
}

/// A comment without the commands, such as `[%clk 0:03:00]`, that are meant for programs.
fn prose(comment: &str) -> String {
    let mut pieces = comment.split("[%");
    let first = pieces.next().unwrap_or_default().to_owned();
    let rest = pieces.map(|it| it.split_once(']').map_or(format!("[%{it}"), |it| it.1.into()));
    (first + &rest.collect::<String>()).trim().into()
}

/// How one of PGN's numeric glyphs is printed.
pub(crate) fn mark(glyph: u8) -> String {
    match glyph {
        1..=6 => ["!", "?", "!!", "??", "!?", "?!"][usize::from(glyph) - 1].into(),
        7 => " □".into(),
        10 => " =".into(),
        13..=19 => [" ∞", " +=", " =+", " ±", " ∓", " +−", " −+"][usize::from(glyph) - 13].into(),
        _ => format!(" ${glyph}"),
    }
}

impl Lapse {
    pub(super) fn words(&self) -> String {
        both(&(self.text(Language::English) + "."), &(self.text(Language::Chinese) + "。"))
    }
}
