//! PDN's `/FEN "…"/`, which sets up a new position in the middle of a game.
//!
//! The moves of a record all follow from its start. So the main line goes on as another record, and a
//! variation as a comment. Until then a setup stands among the moves as if it were one.

use super::draft::{Draft, Written};
use super::{Line, Ply, tags, words};

/// Each gets a copy of the game's tags.
pub(super) const MAX_SETUPS: usize = 100;

/// The setup that `text` starts with, and the rest.
pub(super) fn take(text: &str) -> Option<(&str, &str)> {
    let rest = words::after("FEN", text.strip_prefix('/')?.trim_start())?;
    Some(text.split_at(text.len() - rest.len() + rest.find('/')? + 1))
}

/// The position that a ply sets up, if it is a setup.
pub(super) fn position(ply: &Ply<Written>) -> Option<&str> {
    let inner = ply.mv.text.strip_prefix('/')?.strip_suffix('/')?;
    Some(words::after("FEN", inner.trim_start())?.trim_matches([' ', '"']))
}

/// Plies as they were written, with their notes.
pub(super) fn as_text(plies: &[Ply<Written>]) -> String {
    let mut words = Vec::new();
    for ply in plies {
        words.push(ply.mv.text.clone());
        words.extend(ply.glyphs.iter().map(|glyph| format!("${glyph}")));
        words.extend(ply.comments.iter().cloned().chain(ply.variations.iter().map(bracketed)));
    }
    words.join(" ")
}

fn bracketed(line: &Line<Written>) -> String {
    let comments: String = line.comments.iter().map(|it| format!("{it} ")).collect();
    format!("({comments}{})", as_text(&line.plies))
}

/// Ends a draft at the first setup that follows a move, and returns the rest of the game.
pub(super) fn split(draft: &mut Draft) -> Option<Draft> {
    if tags::find(&draft.tags, "FEN").is_none() {
        start_at_setup(draft);
    }
    let at = draft.line.plies.iter().position(|ply| position(ply).is_some())?;
    let plies = draft.line.plies.split_off(at);
    let mut rest = Draft {
        tags: draft.tags.clone(),
        ending: draft.ending.take(),
        first_line: plies[0].mv.line,
        line: Line { comments: Vec::new(), plies },
        is_sequel: true,
        rulebook: draft.rulebook.clone(),
        ..Draft::default()
    };
    start_at_setup(&mut rest);
    tags::set(&mut draft.tags, "Result", "*".into());
    Some(rest)
}

fn start_at_setup(draft: &mut Draft) {
    let Some(fen) = draft.line.plies.first().and_then(position) else { return };
    tags::set(&mut draft.tags, "FEN", fen.into());
    let setup = draft.line.plies.remove(0);
    draft.fen_line = setup.mv.line;
    draft.line.comments.extend(setup.comments);
    draft.line.comments.extend(setup.variations.iter().map(bracketed));
}
