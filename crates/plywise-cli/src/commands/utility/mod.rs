#[cfg(feature = "preferences")]
mod preferences;

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use plywise::utility::{Attitude, Lottery, Utility};
use plywise_app::json::{Number, Pairs};
use plywise_games::text::Encoding;
use serde::Serialize;

use crate::failure::Result;
use crate::output::{say, say_json};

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

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    if let Some(lottery) = &args.lottery {
        judge(lottery, args.utility, json)?;
    }
    match &args.preferences {
        #[cfg(feature = "preferences")]
        Some(path) => preferences::check(path, args.encoding, json),
        #[cfg(not(feature = "preferences"))]
        Some(_) => crate::failure::bail!("build with the feature `preferences` of plywise-cli"),
        None => Ok(()),
    }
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
