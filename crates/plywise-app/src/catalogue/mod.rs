//! The built-in games by name, and what can be done with each.

mod list;

use std::fs::File;
use std::io::{BufRead, Read, Write};
use std::path::Path;
use std::sync::OnceLock;

use plywise::game::Kind;
use plywise::{Evaluator, Value};
use plywise_games::{Rule, Rules};
use plywise_lab::tablebase::{Builder, Census, Progress};

use crate::learning::Tools;
use crate::position::Playable;
use crate::protocol::Connection;
use crate::{Error, Position, Searcher, Settings, endings, matches};

/// Every built-in game.
pub fn games() -> &'static [Entry] {
    // A `LazyLock` would name the list in a static, and so compile every search into the unit tests.
    static GAMES: OnceLock<Vec<Entry>> = OnceLock::new();
    GAMES.get_or_init(list::entries)
}

/// The game of this name or alias, in either case.
pub fn find(name: &str) -> Result<&'static Entry, Error> {
    let fits = |known: &&str| known.eq_ignore_ascii_case(name);
    (games().iter().find(|game| fits(&game.name) || game.aliases.iter().any(fits)))
        .ok_or_else(|| Error::unknown("game", name, games().iter().map(|game| game.name)))
}

type Server = fn(Connection<'_>) -> Result<(), Error>;

/// How a game's engines talk.
#[derive(Clone, Copy)]
struct Protocol {
    dialects: &'static [&'static str],
    server: Server,
    client: matches::Client,
}

type WeightsReader = fn(&[u8], Settings) -> Result<Searcher, Error>;

/// No more of a file of weights is read than this.
const LARGEST_WEIGHTS: u64 = 300 << 20;

pub(crate) fn weights_file(path: &str) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_WEIGHTS).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A built-in game.
pub struct Entry {
    /// What [`find`] knows it by.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// What it is, in a line.
    pub about: &'static str,
    /// The rules that can be varied.
    pub rules: &'static [Rule],
    /// Its evaluators, the default first.
    pub evaluators: Vec<EvaluatorEntry>,
    set_up: fn(&Rules, Option<&str>) -> Result<Position, Error>,
    protocol: Option<Protocol>,
    weights: Option<WeightsReader>,
    tables: Option<endings::Build>,
    learning: Option<Tools>,
    /// The lead at which the odds of winning are e to 1.
    clear_lead: f64,
}

/// A built-in evaluator.
pub struct EvaluatorEntry {
    /// What [`Settings::eval`] knows it by.
    pub name: &'static str,
    /// What it looks at.
    pub about: &'static str,
    /// What saved matches and self-play know it by. Each shipped set of weights has its own, so that no
    /// run is continued by another.
    pub(crate) identity: &'static str,
    searcher: fn(Settings) -> Result<Searcher, Error>,
}

impl Entry {
    fn of<G: Playable>(name: &'static str, about: &'static str) -> Entry {
        let set_up =
            |rules: &Rules, text: Option<&str>| Ok(Position::new(G::set_up(rules, text)?, 0.0));
        Entry {
            name,
            aliases: &[],
            about,
            rules: G::RULES,
            evaluators: Vec::new(),
            set_up,
            protocol: None,
            weights: None,
            tables: None,
            learning: None,
            clear_lead: 100.0,
        }
    }

    fn aliases(self, aliases: &'static [&'static str]) -> Entry {
        Entry { aliases, ..self }
    }

    fn evaluator<G, E>(mut self, name: &'static str, about: &'static str) -> Entry
    where
        G: Playable,
        E: Evaluator<G> + Default + Clone + Send + 'static,
    {
        let searcher = |settings| Ok(Searcher::new::<G, E>(E::default(), settings));
        self.evaluators.push(EvaluatorEntry { name, about, identity: name, searcher });
        self
    }

    fn protocol(
        self,
        dialects: &'static [&'static str],
        server: Server,
        client: matches::Client,
    ) -> Entry {
        Entry { protocol: Some(Protocol { dialects, server, client }), ..self }
    }

    fn weights(self, reader: WeightsReader) -> Entry {
        Entry { weights: Some(reader), ..self }
    }

    /// What kind of game it is under its default rules.
    pub fn kind(&self) -> Kind {
        self.position(&Rules::new(), None).map_or(Kind::new(), |start| start.kind())
    }

    /// A written position, or the start if there is none or it is `start` or `startpos`.
    pub fn position(&self, rules: &Rules, text: Option<&str>) -> Result<Position, Error> {
        (self.set_up)(rules, text.filter(|text| !matches!(text.trim(), "start" | "startpos")))
    }

    /// Its name with these rules, as saved matches and self-play state it.
    #[doc(hidden)]
    pub fn identity(&self, rules: &Rules) -> String {
        let mut rules: Vec<_> =
            rules.iter().map(|(key, value)| format!(" with {key}={value}")).collect();
        rules.sort();
        self.name.to_owned() + &rules.concat()
    }

    /// The score to expect, from 0 to 1, for the player whose search of a game for two gives `value`.
    pub fn chances(&self, value: Value) -> f64 {
        self.chance_scale().of(value)
    }

    pub(crate) fn chance_scale(&self) -> Chances {
        if self.kind().chance { Chances::Payoffs } else { Chances::Lead(self.clear_lead) }
    }

    /// Something that searches this game's positions.
    pub fn searcher(&self, settings: Settings) -> Result<Searcher, Error> {
        settings.check()?;
        if settings.tablebase.is_some() {
            self.table_builder()?;
        }
        let name = settings.eval.clone().unwrap_or(self.evaluators[0].name.into());
        if let Some(evaluator) =
            self.evaluators.iter().find(|it| it.name.eq_ignore_ascii_case(&name))
        {
            return (evaluator.searcher)(settings);
        }
        let Some(read) = self.weights.filter(|_| Path::new(&name).exists()) else {
            let known = self.evaluators.iter().map(|evaluator| evaluator.name);
            let or_file = if self.weights.is_some() { " or readable file" } else { "" };
            return Err(Error::unknown(&format!("{} evaluator{or_file}", self.name), &name, known));
        };
        (weights_file(&name).and_then(|bytes| read(&bytes, settings)))
            .map_err(|error| Error::Input(format!("cannot use the weights in {name}: {error}")))
    }

    /// Builds the endgame tables that `folder` lacks, as [`Builder::build`] does.
    pub fn build_tables(
        &self,
        rules: &Rules,
        builder: &Builder,
        folder: &Path,
        progress: impl Fn(Progress<'_>) + Sync,
    ) -> Result<Vec<Census>, Error> {
        self.table_builder()?(&self.position(rules, None)?, builder, folder, &progress)
    }

    fn table_builder(&self) -> Result<endings::Build, Error> {
        let known = games().iter().filter(|game| game.tables.is_some()).map(|game| game.name);
        self.tables.ok_or_else(|| Error::unknown("tablebase for", self.name, known))
    }

    pub(crate) fn learning_tools(&self) -> Result<Tools, Error> {
        let known = games().iter().filter(|game| game.learning.is_some()).map(|game| game.name);
        self.learning.clone().ok_or_else(|| Error::unknown("self-play for", self.name, known))
    }

    /// Acts as an engine for a graphical interface, in the game's protocol, until `input` ends or
    /// says to quit. For Xiangqi that is UCI or UCCI, whichever it is greeted in, and for
    /// draughts it is Hub.
    pub fn serve_engine(
        &self,
        rules: &Rules,
        settings: Settings,
        mut input: impl BufRead,
        mut output: impl Write + Send,
    ) -> Result<(), Error> {
        let serve = self.protocol_ends()?.server;
        serve(Connection { game: self, rules, settings, input: &mut input, output: &mut output })
    }

    pub(crate) fn client(&self, dialect: Option<&str>) -> Result<matches::Client, Error> {
        let Protocol { dialects, client, .. } = self.protocol_ends()?;
        match dialect.filter(|name| !dialects.contains(name)) {
            Some(name) => Err(Error::unknown(
                &format!("{} protocol", self.name),
                name,
                dialects.iter().copied(),
            )),
            None => Ok(client),
        }
    }

    fn protocol_ends(&self) -> Result<Protocol, Error> {
        let known = games().iter().filter(|game| game.protocol.is_some()).map(|game| game.name);
        self.protocol.ok_or_else(|| Error::unknown("engine protocol for", self.name, known))
    }
}

/// What a game's points say of the score to expect.
#[derive(Clone, Copy)]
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
