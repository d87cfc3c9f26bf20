use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use plywise::utility::{Attitude, Axiom, Lottery, Preferences, Rationality, Utility};
use plywise_games::text::Encoding;
use serde_json::{Map, json};

use crate::failure::Failure;
use crate::output::{json_number, printable, rounded, say};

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

pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    if let Some(lottery) = &args.lottery {
        judge(lottery, args.utility, json)?;
    }
    args.preferences.as_deref().map_or(Ok(()), |path| {
        check(path, args.encoding, json).map_err(|failure| failure.at(path.display()))
    })
}

fn judge(lottery: &Lottery, utility: Utility, json: bool) -> Result<(), Failure> {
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
    if json {
        let figures =
            figures.into_iter().map(|(key, figure)| (key.to_owned(), json_number(figure)));
        return say(json!(
            figures.chain([("attitude".into(), json!(attitude))]).collect::<Map<_, _>>()
        ));
    }
    for (key, figure) in figures {
        say(format_args!("{:22}{}", key.replace('_', " "), rounded(figure)))?;
    }
    say(format_args!("{:22}risk-{attitude}", "attitude"))
}

fn read(path: &Path, encoding: Option<Encoding>) -> Result<String, Failure> {
    let text = match path == Path::new("-") {
        true => Encoding::read_text(encoding, io::stdin().lock(), LARGEST_FILE),
        false => File::open(path).and_then(|it| Encoding::read_text(encoding, it, LARGEST_FILE)),
    };
    let text = text.map_err(|error| Failure::Input(format!("cannot read it: {error}")))?;
    // Files joined end to end have a byte-order mark in the middle, and old ones end in Ctrl-Z.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{1a}'], ""))
}

fn check(path: &Path, encoding: Option<Encoding>, json: bool) -> Result<(), Failure> {
    match read(path, encoding)?.parse::<Preferences>()?.check()? {
        Rationality::Fits(utilities) if json => {
            let utilities: Map<_, _> = utilities
                .into_iter()
                .map(|(prize, utility)| (prize, json_number(utility)))
                .collect();
            say(json!({ "rational": true, "utilities": utilities, "axiom": null, "conflict": [] }))
        }
        Rationality::Fits(mut utilities) => {
            say("The preferences are rational. This utility explains them all:")?;
            utilities.sort_by(|a, b| b.1.total_cmp(&a.1));
            utilities.iter().try_for_each(|(prize, utility)| {
                say(format_args!("  {utility:.4}  {}", printable(prize)))
            })
        }
        Rationality::Conflict { axiom, preferences, .. } => {
            let (name, meaning) = match axiom {
                Axiom::Transitivity => ("transitivity", "they run in a cycle"),
                _ => (
                    "independence",
                    "as in the Allais paradox, no utility for the prizes fits them all",
                ),
            };
            if json {
                return say(
                    json!({ "rational": false, "utilities": null, "axiom": name, "conflict": preferences }),
                );
            }
            say(format_args!(
                "These preferences break the axiom of {name}: {meaning}.\n  {}",
                preferences.iter().map(printable).collect::<Vec<_>>().join("\n  ")
            ))
        }
    }
}
