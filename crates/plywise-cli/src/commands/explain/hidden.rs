//! A game with hidden information is shown with its equilibrium, since no search of it can be.

use std::path::Path;

use plywise::explain::Order;
use plywise::hidden::{Cfr, ExtensiveForm, Strategy};
use plywise::search::{Algorithm, Model};
use plywise_lab::Draft;

use super::Arguments;
use crate::commands::equilibrium::{Found, summary};
use crate::failure::{Result, bail, ensure};
use crate::files::{self, has_ending};
use crate::output::{say, say_json, say_written};

const ITERATIONS: u64 = 20_000;

type Painter = fn(&ExtensiveForm, &Strategy) -> Result<Vec<u8>>;

pub(super) fn run(args: &Arguments, form: &ExtensiveForm, outputs: &[Draft], json: bool) -> Result {
    let is_usual_search = (args.algorithm, args.order) == (Algorithm::Auto, Order::Given);
    let has_options = [args.fail_hard, args.deepen, args.compare, args.question].contains(&true)
        || args.window.is_some()
        || args.max_nodes.is_some();
    ensure!(
        is_usual_search && !has_options && args.model.model(form.players())? == Model::new(),
        "the game has hidden information, so no search of it can be shown; with no option but \
         --output, explain shows its equilibrium"
    );
    let painters =
        outputs.iter().map(|file| painter(file.path())).collect::<Result<Vec<_>, _>>()?;
    // A game that is too large to show is refused before it is solved.
    form.outline(&Strategy::default())?;
    let found = Cfr::new().iterations(ITERATIONS).solve(form)?;
    let pictures = painters.iter().map(|paint| paint(form, &found.strategy));
    files::write_all(outputs, pictures.collect::<Result<Vec<_>, _>>()?)?;
    if json {
        return say_json(Found::of(&found));
    } else if outputs.is_empty() {
        say(form.outline(&found.strategy)?)?;
    }
    say(summary(form.players(), &found))?;
    say_written(&args.output)
}

fn painter(path: &Path) -> Result<Painter> {
    if has_ending(path, &["svg"]) {
        Ok(|form, strategy| Ok(form.svg(strategy)?.into()))
    } else if has_ending(path, &["png"]) {
        Ok(|form, strategy| super::png::paint(&form.svg(strategy)?))
    } else if has_ending(path, &["dot", "gv"]) {
        Ok(|form, strategy| Ok(form.dot(strategy)?.into()))
    } else {
        let reason = "with hidden information the name must end in .svg, .png or .dot";
        bail!("--output {}: {reason}", path.display())
    }
}
