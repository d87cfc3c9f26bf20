//! What a match came to, for its first side.

use std::fmt;

use plywise_lab::matches::{Decision, Sprt, Standing};
use serde::Serialize;

use crate::output::{BOLD, grouped, printable};

#[derive(Serialize)]
pub(super) struct Outcome {
    first: String,
    second: String,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    pairs: [u64; 5],
    distinct_pairs: u64,
    exhausted: bool,
    score: f64,
    elo: f64,
    elo_interval: (f64, f64),
    sprt: Option<Test>,
    forfeits: [u64; 2],
    #[serde(flatten)]
    payoff: Option<Payoff>,
}

#[derive(Serialize)]
struct Test {
    elo0: f64,
    elo1: f64,
    llr: f64,
    bound: f64,
    result: Option<&'static str>,
}

#[derive(Serialize)]
struct Payoff {
    payoff: f64,
    payoff_interval: (f64, f64),
}

impl Outcome {
    pub(super) fn new([first, second]: [String; 2], it: &Standing, sprt: Option<Sprt>) -> Outcome {
        let result = it.decision.map(|it| if it == Decision::H1 { "H1" } else { "H0" });
        let test = |sprt @ Sprt { elo0, elo1, .. }| Test {
            elo0,
            elo1,
            llr: sprt.llr(&it.score),
            bound: sprt.bound(),
            result,
        };
        Outcome {
            first,
            second,
            games: it.score.games(),
            wins: it.score.wins,
            draws: it.score.draws,
            losses: it.score.losses,
            pairs: it.score.pairs,
            distinct_pairs: it.score.distinct_pairs(),
            exhausted: it.is_exhausted,
            score: it.score.share(),
            elo: it.score.elo(),
            elo_interval: it.score.elo_interval(),
            sprt: sprt.map(test),
            forfeits: it.forfeits,
            payoff: it
                .score
                .payoff()
                .map(|(payoff, payoff_interval)| Payoff { payoff, payoff_interval }),
        }
    }
}

pub(super) fn tally(wins: u64, draws: u64, losses: u64) -> String {
    format!("{} won, {} drawn, {} lost", grouped(wins), grouped(draws), grouped(losses))
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [&self.first, &self.second].map(printable);
        let tally = tally(self.wins, self.draws, self.losses);
        writeln!(f, "{}: {tally} ({:.1}%)", names.join(" against "), 100.0 * self.score)?;
        let (elo, (low, high)) = (self.elo, self.elo_interval);
        write!(f, "Elo {BOLD}{elo:+.0}{BOLD:#}, and with 95% confidence {low:+.0} to {high:+.0}")?;
        if let Some(Payoff { payoff, payoff_interval: (low, high) }) = self.payoff {
            write!(f, "\nThat follows the payoff: {BOLD}{payoff:+.3}{BOLD:#} a game, ")?;
            write!(f, "and with 95% confidence {low:+.3} to {high:+.3}")?;
        }
        if self.distinct_pairs < self.games / 2 {
            let [some, all] = [self.distinct_pairs, self.games / 2].map(grouped);
            write!(
                f,
                "\nA repeated pair counts once, so that rests on {some} of the {all} pairs."
            )?;
        }
        if let Some(Test { elo0, elo1, llr, bound, result }) = self.sprt {
            let finding = match result {
                Some("H1") => format!("passed, so the lead is more than {elo0} Elo"),
                Some(_) => format!("failed, so the lead is less than {elo1} Elo"),
                None if self.exhausted => "undecided".into(),
                None => "undecided, so it needs more --games".into(),
            };
            write!(f, "\nThe test has LLR {llr:.2} of ±{bound:.2}: {finding}.")?;
        }
        let mut forfeits = names.iter().zip(self.forfeits).filter(|(_, count)| *count > 0);
        forfeits.try_for_each(|(name, count)| write!(f, "\nForfeited by {name}: {count}"))
    }
}
