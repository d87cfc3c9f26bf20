use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use plywise::utility::{Attitude, Axiom, Lottery, Preferences, Rationality, Utility};
use plywise_app::json::{Number, Pairs};
use plywise_games::text::Encoding;
use serde::Serialize;

use crate::failure::{At, Result};
use crate::input;
use crate::output::{printable, say, say_json};

const LARGEST_FILE: usize = 1 << 20;

#[derive(Args)]
#[command(group(ArgGroup::new("subject").required(true).args(["lottery", "preferences"])))]
pub(crate) struct Arguments {
    /// Probabilities and amounts, as "0.5:0,0.5:100"; a prize may be a lottery in brackets
    #[arg(long, value_name = "L", allow_hyphen_values = true)]
    lottery: Option<Lottery>,
    /// linear, sqrt, square, log, power:R, or exp:A for 1 - e^(-Ax)
    #[arg(long, value_name = "F", default_value = "linear", conflicts_with = "preferences")]
    utility: Utility,
    /// A file of lines such as "A = 0.8: 4000, 0.2: 0" and "3000 > A", or - for standard input
    #[arg(long, value_name = "FILE")]
    preferences: Option<PathBuf>,
    /// The file's encoding, as gbk or windows-1251 [default: worked out]
    #[arg(long, value_name = "NAME", conflicts_with = "lottery")]
    encoding: Option<Encoding>,
}

#[derive(Serialize)]
struct Judged {
    #[serde(flatten)]
    figures: Pairs<&'static str, Number>,
    attitude: &'static str,
}

#[derive(Default, Serialize)]
struct Checked {
    rational: bool,
    utilities: Option<Pairs<String, Number>>,
    axiom: Option<&'static str>,
    conflict: Vec<String>,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    if let Some(lottery) = &args.lottery {
        judge(lottery, args.utility, json)?;
    }
    args.preferences.as_deref().map_or(Ok(()), |path| check(path, args.encoding, json))
}

fn judge(lottery: &Lottery, utility: Utility, json: bool) -> Result {
    let judgement = lottery.judge(utility)?;
    let attitude = match judgement.attitude {
        Attitude::Averse => "averse",
        Attitude::Neutral => "neutral",
        Attitude::Seeking => "seeking",
    };
    let figures = [
        ("expected_value", judgement.expected_value),
        ("expected_utility", judgement.expected_utility),
        ("certainty_equivalent", judgement.certainty_equivalent),
        ("risk_premium", judgement.risk_premium),
    ];
    let figures = figures.map(|(key, figure)| (key, Number(figure)));
    if json {
        return say_json(Judged { figures: Pairs(figures.into()), attitude });
    }
    for (key, figure) in figures {
        say(format_args!("{:22}{figure}", key.replace('_', " ")))?;
    }
    say(format_args!("{:22}risk-{attitude}", "attitude"))
}

fn check(path: &Path, encoding: Option<Encoding>, json: bool) -> Result {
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
