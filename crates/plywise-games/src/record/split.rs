//! Splits PGN or PDN into games, a line at a time, and passes over the prose between them.

use std::collections::VecDeque;

use super::draft::{Draft, Flaw};
use super::labels::{self, Labels};
use super::movetext::Movetext;
use super::{MAX_GAME_BYTES, dhtmlxq, setup, tags, words};
use crate::error::quoted;
use crate::notation::folded;

const MAX_TAGS: usize = 1000;
/// The bytes within which nested braces must pair up.
const LOOKAHEAD: usize = 1024;

#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    /// Before the first game.
    #[default]
    Preface,
    Tags,
    /// After a line of a list of positions.
    Position,
    Moves,
    /// After a result, where comments still belong to the game.
    Footer,
    Dhtml,
}

#[derive(Default)]
pub(super) struct Splitter {
    pub(super) finished: VecDeque<Draft>,
    part: Part,
    draft: Draft,
    movetext: Movetext,
    labels: Labels,
    /// An open comment or block of DhtmlXQ.
    block: String,
    comment_line: Option<u64>,
    line: u64,
    bytes: usize,
}

impl Splitter {
    /// Takes the next line, or why it cannot be read.
    pub(super) fn feed(&mut self, line: Result<String, String>) {
        self.line += 1;
        let text = match &line {
            Ok(text) => text.as_str(),
            Err(reason) => {
                if matches!(self.part, Part::Preface | Part::Footer) {
                    self.begin(Part::Tags);
                }
                return self.fail(reason.clone());
            }
        };
        let is_tag_line = |text| tags::read(text).is_some_and(|(_, rest)| rest.trim().is_empty());
        if self.comment_line.is_some() && is_tag_line(text) {
            self.end();
        } else if self.part == Part::Dhtml && dhtmlxq::opens(text) {
            if !dhtmlxq::has_fields(&self.block) {
                self.part = Part::Preface;
            }
            self.end();
        } else if self.part == Part::Moves
            && self.comment_line.is_none()
            && labels::ends_moves(text)
        {
            self.part = Part::Footer;
        }
        self.bytes += text.len() + 1;
        if self.bytes > MAX_GAME_BYTES && !matches!(self.part, Part::Preface | Part::Footer) {
            self.fail(format!("the game is longer than {MAX_GAME_BYTES} bytes"));
        }
        if self.bytes > MAX_GAME_BYTES {
            self.block.clear();
        }
        let is_outside = matches!(self.part, Part::Preface | Part::Position | Part::Footer);
        if self.part == Part::Dhtml {
            self.dhtml(text);
        } else if self.comment_line.is_some() {
            let rest = self.comment(text);
            self.scan(rest);
        } else if dhtmlxq::opens(text) {
            self.begin(Part::Dhtml);
            self.dhtml(text);
        } else if matches!(self.part, Part::Preface | Part::Footer) && self.labels.read(text) {
            // It waits for the moves.
        } else if is_outside && words::is_position(text) {
            self.position(text.trim());
        } else if !text.trim_start().starts_with(['%', '#']) {
            self.scan(text);
        }
    }

    /// Ends the game that is being read.
    pub(super) fn end(&mut self) {
        let (part, mut draft) = (std::mem::take(&mut self.part), std::mem::take(&mut self.draft));
        let (movetext, block) =
            (std::mem::take(&mut self.movetext), std::mem::take(&mut self.block));
        let open_comment = self.comment_line.take().filter(|_| part != Part::Footer);
        self.bytes = 0;
        let unclosed = |what, line| Flaw {
            line: Some(line),
            reason: format!("the {what} that starts here is never closed"),
        };
        match (part, open_comment, movetext.finish()) {
            (Part::Preface, ..) => return,
            _ if draft.flaw.is_some() => {}
            (Part::Dhtml, ..) => draft = dhtmlxq::read(&block, draft.first_line.unwrap_or(1)),
            (_, Some(line), _) => draft.flaw = Some(unclosed("comment", line)),
            (_, _, Err(line)) => draft.flaw = Some(unclosed("variation", line)),
            (_, _, Ok(line)) => draft.line = line,
        }
        self.finished.push_back(draft);
    }

    fn begin(&mut self, part: Part) {
        // A comment may introduce a game that has no tags.
        if (self.part, part) != (Part::Preface, Part::Moves) {
            self.end();
        }
        (self.part, self.draft.first_line) = (part, Some(self.line));
        let labels = std::mem::take(&mut self.labels);
        if part == Part::Moves {
            self.draft.tags = labels.tags;
        }
    }

    fn fail(&mut self, reason: String) {
        self.draft.flaw.get_or_insert(Flaw { line: Some(self.line), reason });
    }

    /// Builds on the game, unless it is already past saving.
    fn build(&mut self, step: impl FnOnce(&mut Movetext) -> Result<(), String>) {
        if self.draft.flaw.is_none()
            && let Err(reason) = step(&mut self.movetext)
        {
            self.fail(reason);
        }
    }

    fn note(&mut self, comment: &str) {
        if self.bytes <= MAX_GAME_BYTES {
            self.movetext.comment(comment);
        }
    }

    fn dhtml(&mut self, text: &str) {
        self.block.extend([text, "\n"]);
        if dhtmlxq::closes(text) {
            self.end();
        }
    }

    /// A FEN, which may be followed by moves, by EPD's operations, or by a title after `;`.
    fn position(&mut self, text: &str) {
        self.begin(Part::Position);
        let (text, title) = text.split_once([';', '；']).unwrap_or((text, ""));
        let mut fields: Vec<_> =
            text.split_whitespace().skip_while(|it| !words::is_position(it)).collect();
        let is_field = |it: &&&str| {
            it.len() == 1 || it.parse::<u64>().is_ok() || ["red", "black"].contains(it)
        };
        let rest = fields
            .split_off(fields.len().min(1 + fields.iter().skip(1).take_while(is_field).count()));
        self.draft.fen_line = Some(self.line);
        self.draft.tags.push(("FEN".into(), fields.join(" ")));
        match &rest[..] {
            ["moves", moves @ ..] => self.scan(&moves.join(" ")),
            [] => {}
            [first, ..] if first.starts_with("1.") || words::looks_like_move(first) => {
                self.scan(&rest.join(" "))
            }
            _ => return self.note(format!("{}; {}", rest.join(" "), title.trim()).trim_end()),
        }
        if !title.trim().is_empty() {
            self.draft.tags.insert(0, ("Event".into(), tags::one_line(title.trim())));
        }
    }

    fn scan(&mut self, mut text: &str) {
        loop {
            text = text.trim_start_matches(|it: char| folded(it) == ' ' || folded(it) == ',');
            let Some(first) = text.chars().next() else { return };
            let (rest, is_outside) =
                (&text[first.len_utf8()..], matches!(self.part, Part::Preface | Part::Footer));
            text = match folded(first) {
                // Files that were cut out of JSON keep its line breaks as text.
                '\\' if rest.starts_with(['n', 'r']) => &rest[1..],
                '[' => self.tag(text),
                '{' => {
                    self.comment_line = Some(self.line);
                    self.comment(rest)
                }
                'S' | 's' if is_outside && let Some(moves) = labels::after("START{", text) => {
                    self.begin(Part::Moves);
                    moves
                }
                '}' if !is_outside && let Some(after) = labels::after("END", rest) => {
                    self.part = Part::Footer;
                    after
                }
                '/' if let Some((setup, after)) = setup::take(text) => {
                    if is_outside {
                        self.begin(Part::Moves);
                    }
                    self.part = Part::Moves;
                    let line = self.line;
                    self.build(|movetext| movetext.add_setup(setup, line));
                    after
                }
                _ if is_outside && !words::starts_game(text) => return,
                ';' => return self.note(rest),
                '%' => return,
                '(' | ')' | '}' | ']' => self.bracket(folded(first), rest),
                _ => {
                    if is_outside {
                        self.begin(Part::Moves);
                    }
                    let word = words::take(&mut text);
                    self.word(&word, text);
                    text
                }
            };
        }
    }

    fn tag<'t>(&mut self, text: &'t str) -> &'t str {
        let Some(((name, value), rest)) = tags::read(text) else {
            let is_outside = matches!(self.part, Part::Preface | Part::Footer);
            if is_outside && text.contains('"') {
                self.begin(Part::Tags);
            }
            if !is_outside || text.contains('"') {
                self.fail(format!("{} is not a tag; write [Name \"value\"]", quoted(text)));
            }
            return "";
        };
        // A game may be no more than its tags, and then the next one's first tag is the only sign.
        let is_repeat = ["Event", "FEN", "Game", "GameType"].contains(&name.as_str())
            && tags::find(&self.draft.tags, &name).is_some();
        if self.part != Part::Tags || is_repeat {
            self.begin(Part::Tags);
        }
        if name == "FEN" {
            self.draft.fen_line = Some(self.line);
        }
        match self.draft.tags.len() < MAX_TAGS {
            true => self.draft.tags.push((name, value)),
            false => self.fail(format!("the game has more than {MAX_TAGS} tags")),
        }
        rest
    }

    /// Reads on in a comment, and returns what follows it.
    fn comment<'t>(&mut self, text: &'t str) -> &'t str {
        // Braces do not nest in PGN, but they do for a line on which they would then all pair up.
        let mut depth = 0;
        let nested = text[..text.floor_char_boundary(LOOKAHEAD)].find(|symbol| {
            depth += i32::from(symbol == '{') - i32::from(symbol == '}');
            depth < 0
        });
        let Some(end) = nested.or(text.find('}')) else {
            self.block.extend([text, "\n"]);
            return "";
        };
        let comment = std::mem::take(&mut self.block) + &text[..end];
        self.comment_line = None;
        self.note(&comment);
        &text[end + 1..]
    }

    fn bracket<'t>(&mut self, bracket: char, rest: &'t str) -> &'t str {
        let (line, after_marks) = (self.line, rest.trim_start_matches(['!', '?']));
        match (bracket, after_marks.strip_prefix(')')) {
            ('(', Some(after)) => {
                self.movetext.mark(&rest[..rest.len() - after_marks.len()]);
                return after;
            }
            ('(', None) => self.build(|movetext| movetext.open(line)),
            (')', _) => self.build(Movetext::close),
            _ => self.fail(format!("this {bracket} closes nothing")),
        }
        rest
    }

    fn word(&mut self, word: &str, rest: &str) {
        self.part = Part::Moves;
        let (word, line) =
            (if words::is_result(word) { word } else { words::unnumbered(word) }, self.line);
        // A score such as 1-9 could also be a move, so it must be the one that the tag gives.
        let is_result = words::is_result(word)
            || rest.trim_start().is_empty()
                && tags::find(&self.draft.tags, "Result") == Some(word)
                && self.movetext.has_moves();
        let is_rule = word.len() > 3 && word.chars().all(|it| "=-_*".contains(it));
        if is_result && self.movetext.is_in_variation() {
            self.note(word);
        } else if is_result || is_rule {
            (self.part, self.draft.ending) = (Part::Footer, is_result.then(|| word.into()));
        } else if words::is_mark(word) && self.draft.flaw.is_none() {
            self.movetext.mark(word);
        } else if !(word.is_empty()
            || words::is_number(word)
                && words::looks_like_move(&words::take(&mut rest.trim_start())))
        {
            self.build(|movetext| movetext.add_move(word, line));
        }
    }
}
