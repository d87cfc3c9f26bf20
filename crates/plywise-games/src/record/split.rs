//! Splits PGN or PDN into games, a line at a time, and passes over the prose between them.

use std::collections::VecDeque;
use std::rc::Rc;

use super::dialect::{Block, Dialects, Header};
use super::movetext::Movetext;
use super::raw::{Flaw, RawGame};
use super::tags::{self, Tag};
use super::{MAX_GAME_BYTES, Rulebook, Shelf, setup, words};
use crate::error::quoted;
use crate::notation::{folded, unnumbered};
use crate::{Rules, Style};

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
    /// In a format of a dialect.
    Block,
}

#[derive(Default)]
pub(super) struct Splitter {
    shelf: Rc<Shelf>,
    /// The game that the file is of for now, if that has no dialect.
    strict: Option<Rulebook>,
    /// Whether the user has chosen the game, so that no tag changes it.
    is_forced: bool,
    /// The format of the last block that was opened.
    format: Option<Block>,
    pub(super) finished: VecDeque<RawGame>,
    part: Part,
    raw: RawGame,
    movetext: Movetext,
    header: Header,
    /// An open comment or block.
    block: String,
    comment_line: Option<u64>,
    line: u64,
    /// The last line that was not blank, if it was a tag.
    last_tag_line: Option<u64>,
    /// Whether a blank line stands between two tags, so that one in a comment parts no paragraphs.
    is_double_spaced: bool,
    bytes: usize,
}

impl Splitter {
    pub(super) fn new(shelf: Rc<Shelf>, forced: Option<&Rulebook>) -> Splitter {
        let only = shelf.rulebooks.first().filter(|_| shelf.rulebooks.len() == 1);
        let strict = forced.or(only).filter(|it| it.dialect.is_none()).cloned();
        Splitter { strict, is_forced: forced.is_some(), shelf, ..Splitter::default() }
    }

    /// Whether it is between games.
    fn is_outside(&self) -> bool {
        matches!(self.part, Part::Preface | Part::Footer)
    }

    /// Those whose ways of writing are taken here.
    fn dialects(&self) -> Rc<Dialects> {
        if self.strict.is_some() { Rc::new([]) } else { self.shelf.dialects.clone() }
    }

    /// Takes the next line, or why it cannot be read.
    pub(super) fn feed(&mut self, line: Result<String, String>) {
        self.line += 1;
        let text = match &line {
            Ok(text) => text.as_str(),
            Err(reason) => {
                if self.is_outside() {
                    self.begin(Part::Tags);
                }
                return self.fail(reason.clone());
            }
        };
        let is_tag_line = |text| tags::read(text).is_some_and(|(_, rest)| rest.trim().is_empty());
        if !text.trim().is_empty() {
            let (before, now) = (self.last_tag_line, is_tag_line(text).then_some(self.line));
            self.is_double_spaced =
                before.zip(now).map_or(self.is_double_spaced, |it| it.1 - it.0 > 1);
            self.last_tag_line = now;
        } else if self.is_double_spaced && self.comment_line.is_some() {
            return;
        }
        let dialects = self.dialects();
        // A tag or a comment of a game may quote the mark of a block.
        let unquoted = match self.part {
            Part::Block => text,
            _ if is_tag_line(text) => "",
            _ if self.is_outside() => text,
            _ => text.split('{').next().unwrap_or_default(),
        };
        let opened =
            self.shelf.dialects.iter().filter_map(|it| it.block()).find(|it| (it.opens)(unquoted));
        if self.comment_line.is_some() && is_tag_line(text) {
            self.end();
        } else if self.part == Part::Block && opened.is_some() {
            if self.format.is_some_and(|it| !(it.has_content)(&self.block)) {
                self.part = Part::Preface;
            }
            self.end();
        } else if self.part == Part::Moves
            && self.comment_line.is_none()
            && dialects.iter().any(|it| it.ends_moves(text))
        {
            self.part = Part::Footer;
        }
        self.bytes += text.len() + 1;
        if self.bytes > MAX_GAME_BYTES && !self.is_outside() {
            self.fail(format!("the game is longer than {MAX_GAME_BYTES} bytes"));
        }
        if self.bytes > MAX_GAME_BYTES {
            self.block.clear();
        }
        let may_be_position = self.is_outside() || self.part == Part::Position;
        if self.part == Part::Block {
            self.extend_block(text);
        } else if self.comment_line.is_some() {
            let rest = self.comment(text);
            self.scan(rest);
        } else if opened.is_some() {
            self.begin(Part::Block);
            self.format = opened;
            self.extend_block(text);
        } else if self.is_outside()
            && dialects.iter().any(|it| it.read_label(&mut self.header, text))
        {
            // It waits for the moves.
        } else if may_be_position && words::is_position(text, &dialects) {
            self.position(text.trim(), &dialects);
        } else if !text.trim_start().starts_with(['%', '#']) {
            self.scan(text);
        }
    }

    /// Ends the game that is being read.
    pub(super) fn end(&mut self) {
        let (part, mut raw) = (std::mem::take(&mut self.part), std::mem::take(&mut self.raw));
        let (movetext, block) =
            (std::mem::take(&mut self.movetext), std::mem::take(&mut self.block));
        let open_comment = self.comment_line.take().filter(|_| part != Part::Footer);
        (self.bytes, raw.rulebook) = (0, self.strict.clone());
        match (part, open_comment, movetext.finish()) {
            (Part::Preface, ..) => return,
            _ if raw.flaw.is_some() => {}
            (Part::Block, ..) if let Some(format) = self.format => {
                raw = (format.read)(&block, raw.first_line.unwrap_or(1))
            }
            (_, Some(line), _) => raw.flaw = Some(Flaw::unclosed("comment", line)),
            (_, _, Err(line)) => raw.flaw = Some(Flaw::unclosed("variation", line)),
            (_, _, Ok(line)) => raw.line = line,
        }
        self.finished.push_back(raw);
    }

    fn begin(&mut self, part: Part) {
        // A comment may introduce a game that has no tags.
        if (self.part, part) != (Part::Preface, Part::Moves) {
            self.end();
        }
        (self.part, self.raw.first_line) = (part, Some(self.line));
        let header = std::mem::take(&mut self.header);
        if part == Part::Moves {
            self.raw.tags = header.tags;
        }
    }

    fn enter_moves(&mut self) {
        if self.is_outside() {
            self.begin(Part::Moves);
        }
        self.part = Part::Moves;
    }

    fn fail(&mut self, reason: String) {
        self.raw.flaw.get_or_insert(Flaw { line: Some(self.line), reason });
    }

    /// Builds on the game, unless it is already past saving. `step` gets the number of the line.
    fn build(&mut self, step: impl FnOnce(&mut Movetext, u64) -> Result<(), String>) {
        if self.raw.flaw.is_none()
            && let Err(reason) = step(&mut self.movetext, self.line)
        {
            self.fail(reason);
        }
    }

    fn note(&mut self, comment: &str) {
        if self.bytes <= MAX_GAME_BYTES {
            self.movetext.comment(comment);
        }
    }

    fn extend_block(&mut self, text: &str) {
        self.block.extend([text, "\n"]);
        if self.format.is_some_and(|it| (it.closes)(text)) {
            self.end();
        }
    }

    /// A FEN, which may be followed by moves, by EPD's operations, or by a title after `;`.
    fn position(&mut self, text: &str, dialects: &Dialects) {
        self.begin(Part::Position);
        let (text, title) = text.split_once([';', '；']).unwrap_or((text, ""));
        let mut fields: Vec<_> =
            text.split_whitespace().skip_while(|it| !words::is_position(it, dialects)).collect();
        let is_field = |it: &&&str| {
            it.len() == 1 || it.parse::<u64>().is_ok() || ["red", "black"].contains(it)
        };
        let rest = fields
            .split_off(fields.len().min(1 + fields.iter().skip(1).take_while(is_field).count()));
        self.raw.fen_line = Some(self.line);
        self.raw.tags.push(("FEN".into(), fields.join(" ")));
        match &rest[..] {
            ["moves", moves @ ..] => self.scan(&moves.join(" ")),
            [] => {}
            [first, ..] if first.starts_with("1.") || words::looks_like_move(first, dialects) => {
                self.scan(&rest.join(" "))
            }
            _ => return self.note(format!("{}; {}", rest.join(" "), title.trim()).trim_end()),
        }
        if !title.trim().is_empty() {
            self.raw.tags.insert(0, ("Event".into(), tags::one_line(title.trim())));
        }
    }

    fn scan(&mut self, mut text: &str) {
        loop {
            let dialects = &*self.dialects();
            let brackets = dialects.iter().find_map(|it| it.brackets());
            text = text.trim_start_matches(|it: char| folded(it) == ' ' || folded(it) == ',');
            let Some(first) = text.chars().next() else { return };
            let (rest, is_outside) = (&text[first.len_utf8()..], self.is_outside());
            text = match folded(first) {
                // Files that were cut out of JSON keep its line breaks as text.
                '\\' if rest.starts_with(['n', 'r']) => &rest[1..],
                '[' => self.tag(text),
                '{' => {
                    self.comment_line = Some(self.line);
                    self.comment(rest)
                }
                _ if is_outside
                    && let Some(moves) = brackets.and_then(|it| words::after(it[0], text)) =>
                {
                    self.begin(Part::Moves);
                    moves
                }
                _ if !is_outside
                    && let Some(after) = brackets.and_then(|it| words::after(it[1], text)) =>
                {
                    self.part = Part::Footer;
                    after
                }
                '/' if let Some((setup, after)) = setup::take(text) => {
                    self.enter_moves();
                    self.build(|movetext, line| movetext.add_setup(setup, line));
                    after
                }
                _ if is_outside && !self.starts_game(text, dialects) => return,
                ';' => return self.note(rest),
                '%' => return,
                '(' | ')' | '}' | ']' => self.bracket(folded(first), rest),
                _ => self.take_word(text, dialects),
            };
        }
    }

    /// Whether a line outside any game starts one that has no tags, rather than being prose.
    fn starts_game(&self, mut text: &str, dialects: &Dialects) -> bool {
        if !dialects.is_empty() {
            return words::starts_game(text, dialects);
        }
        let word = words::take(&mut text, dialects);
        let start = self.strict.as_ref().and_then(|it| it.set_up(&Rules::new(), None).ok());
        word.starts_with("1.") || start.is_some_and(|mut it| it.choose(&word, Style::Usual).is_ok())
    }

    /// Returns what follows the word.
    fn take_word<'t>(&mut self, mut text: &'t str, dialects: &Dialects) -> &'t str {
        self.enter_moves();
        let in_quotes = text.strip_prefix('"').filter(|_| dialects.is_empty());
        if let Some((mv, rest)) = in_quotes.and_then(words::take_protected) {
            self.build(|movetext, line| movetext.add_literal(mv, line));
            return rest;
        }
        let word = words::take(&mut text, dialects);
        self.word(&word, text, dialects);
        text
    }

    /// A file stays of one game until a tag names another.
    fn heed(&mut self, tag: &Tag) {
        if self.is_forced || self.raw.rulebook.is_some() {
            return;
        }
        if let Some(named) = self.shelf.strictly_named_by(tag) {
            self.raw.rulebook = Some(named.clone());
            self.strict = Some(named.clone());
        } else if tags::is_about_rules(tag) && tag.0 != "Variant" {
            self.strict = None;
        }
    }

    fn tag<'t>(&mut self, text: &'t str) -> &'t str {
        let Some(((name, value), rest)) = tags::read(text) else {
            let is_outside = self.is_outside();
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
            && tags::find(&self.raw.tags, &name).is_some();
        if self.part != Part::Tags || is_repeat {
            self.begin(Part::Tags);
        }
        if name == "FEN" {
            self.raw.fen_line = Some(self.line);
        }
        let tag = (name, value);
        self.heed(&tag);
        match self.raw.tags.len() < MAX_TAGS {
            true => self.raw.tags.push(tag),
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
        let after_marks = rest.trim_start_matches(['!', '?']);
        match (bracket, after_marks.strip_prefix(')')) {
            ('(', Some(after)) => {
                self.movetext.mark(&rest[..rest.len() - after_marks.len()]);
                return after;
            }
            ('(', None) => self.build(Movetext::open),
            (')', _) => self.build(|movetext, _| movetext.close()),
            _ => self.fail(format!("this {bracket} closes nothing")),
        }
        rest
    }

    fn word(&mut self, word: &str, rest: &str, dialects: &Dialects) {
        let word = if words::is_result(word, dialects) { word } else { unnumbered(word) };
        // A score such as 1-9 could also be a move, so it must be the one that the tag gives.
        let is_result = words::is_result(word, dialects)
            || !dialects.is_empty()
                && rest.trim_start().is_empty()
                && tags::find(&self.raw.tags, "Result") == Some(word)
                && self.movetext.has_moves();
        let is_rule = word.len() > 3 && word.chars().all(|it| "=-_*".contains(it));
        if is_result && self.movetext.is_in_variation() {
            self.note(word);
        } else if is_result || is_rule {
            (self.part, self.raw.ending) = (Part::Footer, is_result.then(|| word.into()));
        } else if words::is_mark(word) && self.raw.flaw.is_none() {
            self.movetext.mark(word);
        } else if !(word.is_empty() || words::is_move_number(word, rest, dialects)) {
            self.build(|movetext, line| movetext.add_move(word, line));
        }
    }
}
