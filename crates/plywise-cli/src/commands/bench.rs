use std::time::Duration;

use plywise::search::Solver;
use plywise::{Limits, Report};
use plywise_app::entry::{Entry, Trial};
use plywise_app::{Error, Settings, catalogue};
use plywise_games::Rules;

use crate::failure::Result;
use crate::output::{effort, grouped, say, say_as};

/// A game that names no trials is searched to the depth that so many nodes reach.
const USUAL_NODES: u64 = 1_000_000;
const DEEPEST: u32 = 40;

pub(crate) fn run(json: bool) -> Result {
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for game in catalogue::games() {
        for trial in game.trials().map_or_else(|| usual_trial(game), |it| Ok(it.to_vec()))? {
            let (job, report) = attempt(game, trial)?;
            nodes += report.nodes;
            elapsed += report.elapsed;
            if !json {
                let (count, seconds) = (grouped(report.nodes), report.elapsed.as_secs_f64());
                say(format_args!("{:9} {job:9}{count:>11} nodes {seconds:7.3} s", game.name))?;
            }
        }
    }
    say_as(json, effort(nodes, elapsed))
}

fn usual_trial(game: &Entry) -> Result<Vec<Trial>, Error> {
    let limits = Limits::new().nodes(USUAL_NODES).depth(DEEPEST);
    let report =
        game.searcher(Settings::new())?.search(&game.position(&Rules::new(), None)?, &limits)?;
    Ok(vec![Trial::Search("start", report.depth.max(1))])
}

/// Returns what to call the trial too.
fn attempt(game: &Entry, trial: Trial) -> Result<(String, Report<String>), Error> {
    let position = |text| game.position(&Rules::new(), Some(text));
    match trial {
        Trial::Search(text, depth) => {
            let (mut searcher, limits) =
                (game.searcher(Settings::new())?, Limits::new().depth(depth));
            Ok((format!("depth {depth}"), searcher.search(&position(text)?, &limits)?))
        }
        Trial::Solve(text) => {
            Ok(("solve".into(), position(text)?.solve(&mut Solver::new(), &Limits::new())?))
        }
        _ => Err(Error::Input(format!("bench cannot run {trial:?}"))),
    }
}
