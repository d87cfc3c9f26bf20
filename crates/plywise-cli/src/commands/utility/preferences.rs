use std::path::Path;

use plywise::utility::{Axiom, Preferences, Rationality};
use plywise_app::json::{Number, Pairs};
use plywise_games::text::Encoding;
use serde::Serialize;

use crate::failure::{At, Result};
use crate::input;
use crate::output::{printable, say, say_json};

const LARGEST_FILE: usize = 1 << 20;

#[derive(Default, Serialize)]
struct Checked {
    rational: bool,
    utilities: Option<Pairs<String, Number>>,
    axiom: Option<&'static str>,
    conflict: Vec<String>,
}

pub(super) fn check(path: &Path, encoding: Option<Encoding>, json: bool) -> Result {
    let text = input::text(path, encoding, LARGEST_FILE)?;
    // Files joined end to end have a byte-order mark in the middle, and old ones end in Ctrl-Z.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{1a}'], "");
    match text.parse::<Preferences>().and_then(|it| it.check()).at(input::name(path))? {
        Rationality::Fits(utilities) if json => {
            let utilities = utilities.into_iter().map(|(prize, it)| (prize, Number(it)));
            let utilities = Some(Pairs(utilities.collect()));
            say_json(Checked { rational: true, utilities, ..Checked::default() })
        }
        Rationality::Fits(mut utilities) => {
            say("The preferences are rational. This utility explains them all:")?;
            utilities.sort_by(|a, b| b.1.total_cmp(&a.1));
            utilities.iter().try_for_each(|(prize, utility)| {
                say(format_args!("  {utility:.4}  {}", printable(prize)))
            })
        }
        Rationality::Conflict { axiom, preferences: conflict, .. } => {
            let (name, meaning) = match axiom {
                Axiom::Transitivity => ("transitivity", "they run in a cycle"),
                _ => (
                    "independence",
                    "as in the Allais paradox, no utility for the prizes fits them all",
                ),
            };
            if json {
                return say_json(Checked { axiom: Some(name), conflict, ..Checked::default() });
            }
            say(format_args!(
                "These preferences break the axiom of {name}: {meaning}.\n  {}",
                conflict.iter().map(printable).collect::<Vec<_>>().join("\n  ")
            ))
        }
    }
}
