//! Where the tree comes from: a file, the command line, a game, or the dice.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::LazyLock;

use clap::{ArgGroup, Args};
use plywise::explain::{Exercise, Layers, Tree};
use plywise::hidden::ExtensiveForm;
use plywise::search::{Algorithm, Model};
use plywise_app::entry::Entry;
use plywise_app::{Breakdown, Position, Searcher, Settings, catalogue};
use plywise_games::diagram::Script;
use plywise_games::text::Encoding;
use plywise_games::{Rules, Style};
use serde::Serialize;

use crate::args::model::ModelArgs;
use crate::failure::{At, Failure, Result, bail, ensure};
use crate::output::say_json;
use crate::{input, units};

const LARGEST_FILE: usize = 512 << 20;
/// The most that a game unfolds into.
const MAX_NODES: usize = 10_000_000;

#[derive(Args)]
#[group(skip)]
#[command(group = ArgGroup::new("source").required(true))]
pub(super) struct SourceArgs {
    /// A file with a tree or a Gambit game, - for standard input, or the name of a game
    #[arg(value_name = "FILE|GAME", group = "source")]
    name: Option<String>,
    /// The file's encoding, as gbk or windows-1251 [default: worked out]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The tree itself
    #[arg(long, value_name = "TEXT", group = "source", allow_hyphen_values = true)]
    tree: Option<String>,
    /// Make up a tree, as an exercise
    #[arg(long, group = "source")]
    random: bool,
    /// The plies to look ahead, in a game or in a tree with estimates; or the levels of a random tree [default for --random: 3]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Who acts at each level whose brackets name nobody, as max,chance,min or p1,p2,p3
    #[arg(long, value_name = "KINDS")]
    layers: Option<Layers>,
    /// The range of the leaves, which star1 and star2 need [default for --random: 0..20]
    #[arg(long, value_name = "LO..HI", value_parser = units::range, allow_hyphen_values = true)]
    bounds: Option<(f64, f64)>,
    /// The children of each node of a random tree [default: 3, or 2 past depth 3]
    #[arg(long, value_name = "N")]
    branching: Option<u32>,
    /// Repeat a random tree, or pick other playouts
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The position, in the game's notation [default: the start]
    #[arg(long, value_name = "P", allow_hyphen_values = true, help_heading = "A game")]
    position: Option<String>,
    /// Moves to play from the position, with spaces between them
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, help_heading = "A game")]
    moves: Option<String>,
    /// Vary a rule; `plywise games` lists them
    #[arg(long = "rule", value_name = "KEY=VALUE", help_heading = "A game")]
    rules: Vec<String>,
    /// An evaluator that `plywise games` lists, or a file of weights
    #[arg(long, value_name = "NAME|FILE", help_heading = "A game")]
    eval: Option<String>,
    /// How moves are written [default: the game's usual way]
    #[arg(long, value_name = "NAME", help_heading = "A game")]
    notation: Option<Style>,
}

/// What the search and the outputs need of a tree.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    pub(super) algorithm: Algorithm,
    pub(super) estimates: bool,
    pub(super) script: Script,
}

pub(super) struct Source {
    pub(super) tree: Tree,
    pub(super) model: Model,
    /// The depth limit of a typed tree.
    pub(super) limit: Option<u32>,
    pub(super) exercise: Option<Drawn>,
}

/// A random tree.
#[derive(Serialize)]
pub(super) struct Drawn {
    pub(super) seed: u64,
    pub(super) tree: String,
}

#[derive(Serialize)]
struct Answer<'a, T> {
    #[serde(flatten)]
    answer: T,
    #[serde(flatten)]
    exercise: &'a Option<Drawn>,
}

impl Source {
    /// Prints it as JSON, with the tree if that is random.
    pub(super) fn answer(&self, answer: impl Serialize) -> Result {
        say_json(Answer { answer, exercise: &self.exercise })
    }
}

impl SourceArgs {
    fn game(&self) -> Option<&'static Entry> {
        catalogue::find(self.name.as_ref()?).ok()
    }

    pub(super) fn file(&self) -> Option<&Path> {
        self.name.as_ref().filter(|_| self.game().is_none()).map(Path::new)
    }

    /// The file's, if there is one.
    pub(super) fn text(&self) -> Result<Option<String>> {
        let more = ", and a tree's text goes after --tree";
        self.file().map(|path| read_file(path, self.encoding, more)).transpose()
    }

    /// The whole game, if it has hidden information and so is no [`Tree`].
    pub(super) fn hidden_game(&self, text: Option<&String>) -> Result<Option<ExtensiveForm>> {
        let text = text.or(self.tree.as_ref()).map_or("", String::as_str);
        let form = match self.game() {
            Some(game) if game.kind().hidden => {
                let start = game.position(&Rules::parse(&self.rules)?, None)?;
                ExtensiveForm::new(start.whole_game()?, ExtensiveForm::MEMORY)?
            }
            _ if !ExtensiveForm::is_gambit(text) => return Ok(None),
            _ => match text.parse::<ExtensiveForm>().at(self.place())? {
                form if form.hides_something() || text.parse::<Tree>().is_err() => form,
                _ => return Ok(None),
            },
        };
        self.refuse_strays(Algorithm::Auto)?;
        let texts = [&self.position, &self.moves, &self.eval].map(Option::is_some);
        let shapes = [self.depth.is_some(), self.layers.is_some(), self.bounds.is_some()];
        ensure!(
            !texts.contains(&true) && !shapes.contains(&true),
            "a game with hidden information is shown whole, so it takes no --depth, --position, \
             --moves, --eval, --layers or --bounds"
        );
        Ok(Some(form))
    }

    /// `text` is the file's. A random tree is the one whose seed is so much `later`.
    pub(super) fn read(
        &self,
        text: Option<&String>,
        model_args: &ModelArgs,
        needs: Needs,
        later: u64,
    ) -> Result<Source> {
        self.refuse_strays(needs.algorithm)?;
        let exercise = self.random.then(|| self.exercise(needs.estimates, later)).transpose()?;
        let (mut tree, model) = match self.game() {
            Some(game) => self.unfold(game, model_args, needs)?,
            None => {
                let text = text.or(self.tree.as_ref()).or(exercise.as_ref().map(|it| &it.tree));
                let tree = self.parse(text.map_or("", String::as_str))?;
                let model = model_args.model(tree.players())?;
                (tree, model)
            }
        };
        if let Some((least, most)) = self.bounds.or(self.random.then_some((0.0, 20.0))) {
            tree = tree.bounded(least..=most).at("--bounds")?;
        }
        let limit = self.depth.filter(|_| !self.random && self.game().is_none());
        Ok(Source { tree, model, limit, exercise })
    }

    /// The one that was given, or else one that is short enough to write on an exercise sheet.
    pub(super) fn seed(&self) -> u64 {
        static DRAWN: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()) % 100_000);
        self.seed.unwrap_or(if self.random { *DRAWN } else { 0 })
    }

    pub(super) fn breakdown(&self, model: &ModelArgs) -> Result<Breakdown> {
        let game = self.game().ok_or_else(|| Failure::Input("--why is only for a game".into()))?;
        self.refuse_strays(Algorithm::Auto)?;
        let (rules, position, searcher, _) = self.set_up(game, model, Algorithm::Auto)?;
        Ok(Breakdown::of(game, &rules, &position, &searcher)?)
    }

    /// An option that would do nothing is more likely a mistake than a wish.
    fn refuse_strays(&self, algorithm: Algorithm) -> Result {
        let is_game = self.game().is_some();
        let is_random = self.random || algorithm == Algorithm::Mcts;
        let strays = [
            ("--layers", self.layers.is_some(), !is_game, "a tree"),
            ("--encoding", self.encoding.is_some(), self.file().is_some(), "a file"),
            ("--branching", self.branching.is_some(), self.random, "--random"),
            ("--seed", self.seed.is_some(), is_random, "--random or mcts"),
            ("--position", self.position.is_some(), is_game, "a game"),
            ("--moves", self.moves.is_some(), is_game, "a game"),
            ("--rule", !self.rules.is_empty(), is_game, "a game"),
            ("--notation", self.notation.is_some(), is_game, "a game"),
            ("--eval", self.eval.is_some(), is_game, "a game"),
        ];
        for (option, is_given, applies, place) in strays {
            ensure!(applies || !is_given, "{option} is only for {place}");
        }
        Ok(())
    }

    fn parse(&self, text: &str) -> Result<Tree> {
        let tree =
            self.layers.as_ref().map_or_else(|| text.parse(), |it| Tree::with_layers(text, it));
        tree.at(self.place())
    }

    fn place(&self) -> String {
        let option = if self.random { "--layers" } else { "--tree" };
        self.name.as_ref().map_or(option.into(), |name| input::name(name.as_ref()))
    }

    fn exercise(&self, has_estimates: bool, later: u64) -> Result<Drawn> {
        let depth = self.depth.unwrap_or(3);
        let mut exercise =
            Exercise::new(self.branching.unwrap_or(if depth > 3 { 2 } else { 3 }), depth);
        if let Some((least, most)) = self.bounds {
            exercise = exercise.leaves(least.ceil() as i32..=most.floor() as i32);
        }
        let seed = self.seed().wrapping_add(later);
        let layers = self.layers.clone().unwrap_or_default();
        Ok(Drawn { seed, tree: exercise.estimates(has_estimates).layers(layers).text(seed)? })
    }

    fn unfold(&self, game: &Entry, model: &ModelArgs, needs: Needs) -> Result<(Tree, Model)> {
        let no_depth = || Failure::Input("say how far to look ahead, as --depth 2".into());
        let depth = self.depth.filter(|&depth| depth > 0).ok_or_else(no_depth)?;
        let (_, position, searcher, model) = self.set_up(game, model, needs.algorithm)?;
        let style = self.notation.unwrap_or_default();
        Ok((searcher.unfold(&position, depth, MAX_NODES, style, needs.script)?, model))
    }

    fn set_up(
        &self,
        game: &Entry,
        model: &ModelArgs,
        algorithm: Algorithm,
    ) -> Result<(Rules, Position, Searcher, Model)> {
        let rules = Rules::parse(&self.rules)?;
        let position =
            crate::args::set_up(game, &rules, self.position.as_deref(), self.moves.as_deref())?;
        let model = model.model(&position.player_names())?.banked(position.score().unwrap_or(0.0));
        let mut settings = Settings::new();
        (settings.eval, settings.model, settings.algorithm) = (self.eval.clone(), model, algorithm);
        Ok((rules, position, game.searcher(settings)?, model))
    }
}

/// `more` is added to the message for a name that is neither a file nor a game.
pub(crate) fn read_file(path: &Path, encoding: Option<Encoding>, more: &str) -> Result<String> {
    if path != "-" && path.try_exists().is_ok_and(|exists| !exists) {
        let games: Vec<_> = catalogue::games().iter().map(|game| game.name).collect();
        bail!("there is no file or game {path:?}; the games are {}{more}", games.join(", "));
    }
    input::text(path, encoding, LARGEST_FILE)
}
