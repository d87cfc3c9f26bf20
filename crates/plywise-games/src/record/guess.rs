//! Works out the rules of records that do not name them.

use super::check::{Checked, Misfit};
use super::draft::{Draft, Flaw};
use super::rulebook::{self, Rulebook};
use super::tags;

/// The games to try, the likeliest first. One that names its squares otherwise is tried only if none
/// of the first group fits.
fn candidates(draft: &Draft) -> [&'static [&'static str]; 2] {
    let fen = tags::find(&draft.tags, "FEN").unwrap_or_default().to_ascii_lowercase();
    let is_algebraic = match draft.line.plies.first() {
        Some(ply) => !ply.mv.text.starts_with(|it: char| it.is_ascii_digit()),
        None => fen.contains(['a', 'c', 'd', 'e', 'g']),
    };
    let has_red = tags::find(&draft.tags, "Red").is_some();
    let is_chinese = draft
        .line
        .plies
        .first()
        .is_some_and(|ply| ply.mv.text.contains(['进', '進', '平', '+', '=']));
    match (fen.contains('/') || fen.is_empty() && (has_red || is_chinese), is_algebraic) {
        (true, _) => [&["xiangqi"], &["checkers"]],
        (_, true) => [&["russian", "brazilian", "xiangqi"], &["checkers"]],
        (_, false) => [&["checkers", "draughts"], &["russian", "brazilian"]],
    }
}

/// A file is of one game, so each guess starts from those before it.
#[derive(Default)]
pub(super) struct Guesser {
    /// The games that the file may be of. Its records have been read as the first.
    possible: Vec<&'static str>,
}

pub(super) struct Guess {
    pub(super) rulebook: &'static Rulebook,
    pub(super) checked: Checked,
    /// The other games that read it alike.
    pub(super) also_fits: Vec<&'static str>,
    /// The game that the file was taken to be of, if this is another.
    pub(super) in_place_of: Option<&'static str>,
}

impl Guesser {
    /// Hears of a record whose tags name its game.
    pub(super) fn expect(&mut self, game: &'static str) {
        if self.possible.is_empty() {
            self.possible.push(game);
        }
    }

    pub(super) fn guess(&mut self, draft: &Draft, keeps_legal: bool) -> Result<Guess, Flaw> {
        let fits = self.fits(draft, keeps_legal)?;
        let names: Vec<_> = fits.iter().map(|it| it.0.name).collect();
        let are_alike = fits.iter().all(|it| it.1.is_like(&fits[0].1));
        let (rulebook, checked) = fits.into_iter().next().filter(|_| are_alike).ok_or_else(|| Flaw {
            line: draft.first_line,
            reason: format!(
                "it has no GameType and fits {}, which read it differently; choose one with --game",
                names.join(" and ")
            ),
        })?;
        let in_place_of = self.possible.first().copied().filter(|&it| it != rulebook.name);
        let also_fits = names[1..].to_vec();
        // A position alone may be a slip of the pen, so it takes moves to overturn an earlier guess.
        let overturns = self.possible.contains(&rulebook.name) && !draft.line.plies.is_empty();
        if in_place_of.is_none() || overturns {
            self.possible = names;
        }
        Ok(Guess { rulebook, checked, also_fits, in_place_of })
    }

    /// The games of the first group in which there is one under which a draft is legal.
    fn fits(
        &self,
        draft: &Draft,
        keeps_legal: bool,
    ) -> Result<Vec<(&'static Rulebook, Checked)>, Flaw> {
        let (mut nearest, mut fits) = (None::<(Misfit, &str)>, Vec::new());
        let [likely, unlikely] = candidates(draft);
        for (group, names) in [&self.possible, likely, unlikely].into_iter().enumerate() {
            for rulebook in names.iter().filter_map(|name| rulebook::named(name).ok()) {
                match (rulebook.check)(draft, rulebook, keeps_legal) {
                    Ok(checked) => fits.push((rulebook, checked)),
                    Err(misfit)
                        if nearest.as_ref().is_none_or(|it| misfit.progress > it.0.progress) =>
                    {
                        nearest = Some((misfit, rulebook.name));
                    }
                    Err(_) => {}
                }
            }
            if let Some(fewest) = fits.iter().map(|it| it.1.dropped.len()).min() {
                fits.retain(|it| it.1.dropped.len() == fewest);
                return Ok(fits);
            }
            // A record that opens as the file's game does is that game, with a mistake in it.
            if group == 0 && nearest.as_ref().is_some_and(|it| it.0.progress > 1) {
                break;
            }
        }
        let (Misfit { flaw, .. }, name) = nearest.expect("a game was tried");
        let why = if self.possible.contains(&name) { " like the rest of the file" } else { "" };
        Err(Flaw { reason: format!("read as {name}{why}, {}", flaw.reason), ..flaw })
    }
}
