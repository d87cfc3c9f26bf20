//! What a game offers the program, as data and functions.
//!
//! Rules alone give an [`Entry::plain`]. [`Entry::builder`] takes the same rules, and each step of its
//! [`Builder`] improves one thing. A game that implements [`Notation`] starts from [`Entry::of`].
//!
//! ```
//! use plywise::{Game, Limits, Outcome, Player, Turn, Value};
//! use plywise_app::{Settings, entry::Entry};
//! use plywise_games::Rules;
//!
//! /// The sticks that are left, and the player to move. Whoever takes the last stick wins.
//! #[derive(Clone, Debug, Hash)]
//! struct Nim(u8, Player);
//!
//! impl Game for Nim {
//!     type Move = u8;
//!
//!     fn turn(&self) -> Turn {
//!         if self.0 == 0 { Turn::Over(Outcome::Win(1 - self.1)) } else { Turn::Player(self.1) }
//!     }
//!
//!     fn moves(&self, moves: &mut Vec<u8>) {
//!         moves.extend(1..=self.0.min(3));
//!     }
//!
//!     fn play(&mut self, taken: &u8) {
//!         *self = Nim(self.0 - taken, 1 - self.1);
//!     }
//! }
//!
//! let nim = Entry::builder("nim", Nim(7, 0)).move_names(|_, taken| format!("take{taken}")).build();
//! let position = nim.position(&Rules::new(), Some("take1"))?;
//! let report = nim.searcher(Settings::new())?.search(&position, &Limits::new().depth(5))?;
//! assert_eq!((report.line()[0].as_str(), report.value), ("take2", Value::Win(3)));
//! # Ok::<(), plywise_app::Error>(())
//! ```

mod books;
mod builder;
mod endings;
mod evaluators;
mod hidden;
mod plain;
mod plain_steps;
mod protocols;
mod risks;
mod teaching;
mod trail;
mod training;

use std::fmt::Debug;
use std::fs::File;
use std::hash::Hash;
use std::io::Read;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use builder::{Builder, Recipe};
pub use evaluators::{Either, Lifted, Rolling};
pub use plain::Plain;
use plywise::game::{Kind, key_of};
use plywise::internal::Parameters;
use plywise::{Game, Value};
use plywise_games::record::Rulebook;
use plywise_games::{Notation, Rule, Rules};
pub use protocols::{Protocol, Spelling};
pub use training::TrainingConfig;
pub(crate) use training::{AnyTrainingConfig, SelfPlayRun};

pub use crate::position::{Art, Remark};
use crate::position::{Hiding, Presentation, Veil};
use crate::{Book, Error, Position, Searcher, Settings};

/// No more of a file of weights is read than this.
const LARGEST_WEIGHTS: u64 = 300 << 20;

/// A game, with all that it offers.
pub struct Entry {
    /// What [`find`](crate::catalogue::find) knows it by.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// What it is, in a line.
    pub about: &'static str,
    /// The rules that can be varied.
    pub rules: &'static [Rule],
    /// Its evaluators, the default first.
    pub evaluators: Vec<EvaluatorEntry>,
    pub(crate) details: Details,
    set_up: SetUp,
    make_searcher: MakeSearcher,
}

// Its functions share nothing that a panic could leave half changed.
impl UnwindSafe for Entry {}
impl RefUnwindSafe for Entry {}

/// One of a game's evaluators.
#[derive(Clone)]
pub struct EvaluatorEntry {
    /// What [`Settings::eval`] knows it by.
    pub name: &'static str,
    /// What it looks at.
    pub about: &'static str,
    /// What saved matches and self-play know it by.
    identity: &'static str,
    /// Whether it calls every position even.
    is_blind: bool,
    /// Its file, if `learn` wrote it.
    learned: Option<&'static [u8]>,
}

impl EvaluatorEntry {
    fn new(name: &'static str, about: &'static str) -> EvaluatorEntry {
        EvaluatorEntry { name, about, identity: name, is_blind: false, learned: None }
    }
}

/// A search that `bench` runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trial {
    /// This position, to this depth.
    Search(&'static str, u32),
    /// This position, to the end of the game.
    Solve(&'static str),
}

/// What the steps of a builder set that needs none of the game's types.
#[derive(Default)]
pub(crate) struct Details {
    presentation: Presentation,
    aliases: &'static [&'static str],
    about: &'static str,
    /// Those of a plain game.
    rules: Option<&'static [Rule]>,
    /// The lead at which the odds of winning are e to 1.
    clear_lead: f64,
    trials: Option<&'static [Trial]>,
    examples: &'static [&'static str],
    pub(crate) is_featured: bool,
    /// The tag that names it in a record, if that is not `Game`.
    record_tag: Option<(&'static str, &'static str)>,
    /// Only a game with formats of its own has one.
    rulebook: Option<Rulebook>,
    risks: Option<risks::FindRisks>,
    /// Its text, which is read when it is first wanted.
    book: Option<(&'static str, LazyBook)>,
    /// Only a game with hidden information has it.
    veil: Option<Veil>,
    reads_weights: bool,
    learnable: Option<teaching::MakeLearnable>,
    tables: Option<endings::Tables>,
    config: Option<AnyTrainingConfig>,
    /// The usual one first.
    protocols: Vec<Protocol>,
}

impl Details {
    fn new(presentation: Presentation) -> Details {
        let (about, protocols) = (presentation.name, vec![Protocol::Uci, Protocol::Gtp]);
        Details { presentation, about, clear_lead: 100.0, protocols, ..Details::default() }
    }

    fn into_entry(
        self,
        rules: &'static [Rule],
        evaluators: Vec<EvaluatorEntry>,
        set_up: SetUp,
        make_searcher: MakeSearcher,
    ) -> Entry {
        let (name, Details { aliases, about, .. }) = (self.presentation.name, &self);
        Entry { name, aliases, about, rules, evaluators, set_up, make_searcher, details: self }
    }
}

type LazyBook = OnceLock<Result<Arc<Book>, String>>;
type SetUp = Arc<dyn Fn(&Rules, Option<&str>) -> Result<Position, Error> + Send + Sync>;
type MakeSearcher = Box<dyn Fn(Source<'_>, Settings) -> Result<Searcher, Error> + Send + Sync>;

/// Where a searcher's evaluator comes from.
#[derive(Clone, Copy)]
enum Source<'a> {
    /// By its place among the entry's.
    Listed(usize),
    Weights(&'a [u8]),
    /// What `learn` wrote.
    Taught(&'a Parameters),
}

impl Entry {
    /// A game with rules alone, from its starting position.
    ///
    /// A position is written as the moves that lead to it, and shown by its `Debug` text. A move is the
    /// runs of letters, digits and minus signs in its `Debug` text, joined by `_`. The key comes from
    /// `Hash`, unless the game has one.
    pub fn plain<G>(name: &'static str, start: G) -> Entry
    where
        G: Game<Move: Send + Sync> + Hash + Debug + Send + Sync + 'static,
    {
        Entry::builder(name, start).build()
    }

    /// The same as [`plain`](Entry::plain), with steps up still to be taken.
    pub fn builder<G>(name: &'static str, start: G) -> Builder<G, Plain<G>>
    where
        G: Game<Move: Send + Sync> + Hash + Debug + Send + Sync + 'static,
    {
        Builder::plain(name, start)
    }

    /// A game that writes and draws its own positions, and may have rules to vary.
    pub fn of<G: Notation<Move: Send> + Send + Sync + 'static>(name: &'static str) -> Builder<G> {
        Builder::new(Presentation::new(name), None)
    }

    /// Makes it the game that the web page opens with, unless an earlier one is too.
    pub fn featured(mut self) -> Entry {
        self.details.is_featured = true;
        self
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    /// The one of `entries` that has this name or alias, in either case.
    pub(crate) fn among<'a>(entries: &'a [Entry], name: &str) -> Result<&'a Entry, Error> {
        (entries.iter().find(|game| game.names().any(|known| known.eq_ignore_ascii_case(name))))
            .ok_or_else(|| Error::unknown("game", name, entries.iter().map(|game| game.name)))
    }

    /// Fails unless each name can be typed, and is one game's alone.
    pub(crate) fn require_apart(entries: &[Entry]) -> Result<(), Error> {
        let names: Vec<_> = entries.iter().flat_map(Entry::names).collect();
        for (index, name) in names.iter().enumerate() {
            let is_fit = |c: char| c.is_alphanumeric() || "-_.+".contains(c);
            let fault = if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_fit) {
                format!("a game is named {name:?}; make that one word of letters and digits")
            } else if names[..index].iter().any(|other| other.eq_ignore_ascii_case(name)) {
                format!("two games are named {name:?}; give one of them another name")
            } else {
                continue;
            };
            return Err(Error::Broken(fault));
        }
        Ok(())
    }

    /// What kind of game it is under its default rules.
    pub fn kind(&self) -> Kind {
        self.position(&Rules::new(), None).map_or(Kind::new(), |start| start.kind())
    }

    /// A written position, or the start if there is none or it is `start` or `startpos`.
    pub fn position(&self, rules: &Rules, text: Option<&str>) -> Result<Position, Error> {
        let position = (self.set_up)(rules, written(text))?;
        if position.kind().hidden {
            position.hiding()?;
        }
        Ok(position)
    }

    /// A position from a value of the type that [`of`](Entry::of) was given. A game with hidden information
    /// is taken to start there.
    pub fn position_of<G: Notation<Move: Send> + Send + Sync + 'static>(
        &self,
        game: G,
    ) -> Position {
        let position = Position::new(game, Arc::new(self.details.presentation), &Rules::new());
        let Some(veil) = self.details.veil else { return position };
        position.clone().hiding_by(Arc::new(Hiding::new(veil, position)))
    }

    /// What reads and writes its records.
    pub fn rulebook(&self) -> Rulebook {
        let rulebook = self.details.rulebook.clone().unwrap_or_else(|| {
            let set_up = self.set_up.clone();
            Rulebook::new(self.name, self.aliases, move |rules, text| {
                let position = set_up(rules, written(text)).map(Position::into_replay);
                position.map_err(|error| plywise_games::Error::File(error.to_string()))
            })
        });
        self.details.record_tag.into_iter().fold(rulebook, |it, (name, value)| it.tag(name, value))
    }

    /// Its name with these rules, as saved matches and self-play state it.
    pub fn identity(&self, rules: &Rules) -> String {
        let mut rules: Vec<_> =
            rules.iter().map(|(key, value)| format!(" with {key}={value}")).collect();
        rules.sort();
        self.name.to_owned() + &rules.concat()
    }

    /// What tells a player with these settings from others in saved files. Weights go by their contents,
    /// so a run is the same run wherever its file lies.
    pub fn player_identity(&self, settings: &Settings) -> String {
        let name = settings.eval.as_deref().unwrap_or(self.evaluators[0].name);
        let listed = self.evaluators.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        let contents = |file: &[u8]| format!("weights {:016x}", key_of(file));
        settings.identity(&match listed {
            Some(it) => it.learned.map_or(it.identity.into(), contents),
            None => contents(&weights_file(name).unwrap_or_default()),
        })
    }

    /// The score to expect, from 0 to 1, for the player whose search of a game for two gives `value`.
    pub fn chances(&self, value: Value) -> f64 {
        self.chance_scale().of(value)
    }

    pub(crate) fn chance_scale(&self) -> Chances {
        match self.evaluators[0].is_blind || self.kind().chance {
            true => Chances::Payoffs,
            false => self.lead_scale(),
        }
    }

    pub(crate) fn lead_scale(&self) -> Chances {
        Chances::Lead(self.details.clear_lead)
    }

    /// Something that searches this game's positions.
    pub fn searcher(&self, mut settings: Settings) -> Result<Searcher, Error> {
        settings.check()?;
        if settings.tablebase.is_some() {
            self.tables()?;
        }
        let name = settings.eval.clone().unwrap_or(self.evaluators[0].name.into());
        let listed = self.evaluators.iter().position(|it| it.name.eq_ignore_ascii_case(&name));
        let reads_files = self.details.reads_weights || self.details.learnable.is_some();
        let unusable = |error| Error::Input(format!("cannot use the weights in {name}: {error}"));
        if let Some(file) = listed.and_then(|index| self.evaluators[index].learned) {
            return self.searcher_of(file, settings).map_err(unusable);
        } else if let Some(index) = listed {
            settings.options.names_evaluator = settings.eval.is_some();
            return (self.make_searcher)(Source::Listed(index), settings);
        } else if !reads_files || !Path::new(&name).exists() {
            let known = self.evaluators.iter().map(|evaluator| evaluator.name);
            let or_file = if reads_files { " or readable file" } else { "" };
            return Err(Error::unknown(&format!("{} evaluator{or_file}", self.name), &name, known));
        }
        weights_file(&name).and_then(|bytes| self.searcher_of(&bytes, settings)).map_err(unusable)
    }

    pub(crate) fn config(&self) -> Result<&AnyTrainingConfig, Error> {
        let name = self.name;
        let refusal =
            || format!("there is no self-play for {name}, which has no features to learn");
        self.details.config.as_ref().ok_or_else(|| Error::Input(refusal()))
    }

    /// The protocol of this name, or the game's usual one.
    pub(crate) fn protocol(&self, name: Option<&str>) -> Result<Protocol, Error> {
        let mut protocols = self.details.protocols.iter().copied();
        protocols.find(|it| name.is_none_or(|name| it.name() == name)).ok_or_else(|| {
            let known = self.details.protocols.iter().map(|it| it.name());
            Error::unknown(&format!("{} protocol", self.name), name.unwrap_or_default(), known)
        })
    }

    /// What `bench` is to run, if the game says.
    pub fn trials(&self) -> Option<&'static [Trial]> {
        self.details.trials
    }

    /// Command lines for the help, each without the program's name.
    pub fn examples(&self) -> &'static [&'static str] {
        self.details.examples
    }
}

/// The text of a position, unless it stands for the start.
fn written(text: Option<&str>) -> Option<&str> {
    text.filter(|text| !matches!(text.trim(), "start" | "startpos"))
}

/// The bytes of a file of weights, up to the 300 MiB that any may have.
pub fn weights_file(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_WEIGHTS).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What a game's points say of the score to expect.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Chances {
    /// They are expected payoffs, from -1 to 1.
    Payoffs,
    /// At this lead the odds of winning are e to 1.
    Lead(f64),
}

impl Chances {
    pub(crate) fn of(self, value: Value) -> f64 {
        match (value, self) {
            (Value::Win(_), _) => 1.0,
            (Value::Loss(_), _) => 0.0,
            (Value::Points(payoff), Chances::Payoffs) => (0.5 + payoff / 2.0).clamp(0.0, 1.0),
            (Value::Points(points), Chances::Lead(lead)) => 1.0 / (1.0 + (-points / lead).exp()),
        }
    }
}
