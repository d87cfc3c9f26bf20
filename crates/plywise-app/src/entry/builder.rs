//! The steps from a game's rules to its entry.

use std::borrow::Borrow;
use std::marker::PhantomData;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use plywise::eval::{Network, SelfTaught, Senses, Weights, Zero};
use plywise::game::{Features, Hidden, Indexed};
use plywise::search::Dealer;
use plywise::{Evaluator, Game};
use plywise_games::layout::Piece;
use plywise_games::record::Rulebook;
use plywise_games::{Notation, Rules};
use plywise_lab::internal::{Adapter, Learnable};
use plywise_lab::tablebase::{Probing, Tablebase};

use super::teaching::MakeLearnable;
use super::{
    Art, Details, Either, Entry, EvaluatorEntry, Lifted, Protocol, Remark, Rolling, SetUp, Source,
    TrainingConfig, Trial,
};
use crate::position::{Playable, Presentation, Veil, surviving};
use crate::{Error, Position, Searcher, Settings};

/// An [`Entry`] in the making. Every step is optional, and [`build`](Builder::build) ends them.
///
/// `G` is the game as you wrote it, and `S` the game that is searched: `G` itself, or a [`Plain`](super::Plain) one.
/// All its evaluators have the one type `E`, so that each search is compiled once.
pub struct Builder<G, S = G, E = Zero> {
    pub(super) details: Details,
    /// Only a plain game has it. Another sets itself up.
    pub(super) start: Option<S>,
    recipes: Vec<Recipe<E>>,
    reader: Option<Reader<S, E>>,
    pub(super) senses: Option<Senses<S>>,
    game: PhantomData<fn(&G)>,
}

/// Sets up the game's start, which few evaluators need.
type Start<'a, S> = &'a dyn Fn() -> Result<S, Error>;
/// Makes the evaluator that is searched with, of one that was chosen or that `learn` wrote.
type Equip<S, E, F> = fn(Either<E, SelfTaught<S>>, Start<'_, S>, &Settings) -> Result<F, Error>;
/// Takes a file, and the game's start.
type Reader<S, E> = Box<dyn Fn(&[u8], &S) -> Result<E, Error> + Send + Sync>;

/// An evaluator that is made only when it is asked for, as one with large weights should be.
pub struct Recipe<E> {
    listing: EvaluatorEntry,
    /// None for what `learn` wrote, which the listing holds.
    make: Option<Box<dyn Fn() -> E + Send + Sync>>,
}

impl<E: 'static> Recipe<E> {
    /// `name` is for `--eval`, and `about` says what it looks at.
    pub fn new(
        name: &'static str,
        about: &'static str,
        make: impl Fn() -> E + Send + Sync + 'static,
    ) -> Recipe<E> {
        Recipe { listing: EvaluatorEntry::new(name, about), make: Some(Box::new(make)) }
    }

    /// Sets what saved matches and self-play know it by, which is otherwise its name. Give each new set
    /// of weights its own, so that no run is continued by another player.
    pub fn identity(mut self, identity: &'static str) -> Recipe<E> {
        self.listing.identity = identity;
        self
    }

    fn map<F>(self, convert: fn(E) -> F) -> Recipe<F>
    where
        F: 'static,
    {
        let Recipe { listing, make } = self;
        Recipe { listing, make: make.map(|make| Box::new(move || convert(make())) as _) }
    }
}

impl<G, S> Builder<G, S> {
    pub(super) fn new(presentation: Presentation, start: Option<S>) -> Self {
        let mut none = Recipe::new("none", "only how games end", || Zero);
        none.listing.is_blind = true;
        let (details, recipes) = (Details::new(presentation), vec![none]);
        Builder { details, start, recipes, reader: None, senses: None, game: PhantomData }
    }
}

/// Steps that each set one of the details.
macro_rules! setters {
    ($($(#[$doc:meta])* fn $name:ident($value:ident: $type:ty) => $($field:ident).+;)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $value: $type) -> Self {
            self.details.$($field).+ = $value.into();
            self
        }
    )*};
}

/// What is said and shown of a game.
impl<G, S, E> Builder<G, S, E> {
    setters! {
        /// Says what it is, in a line. Menus show that up to its first comma or bracket.
        fn about(about: &'static str) => about;
        /// Gives it other names.
        fn aliases(aliases: &'static [&'static str]) => aliases;
        /// Sets the players' colours, as `#rrggbb`. They are otherwise black, white, red, blue and so on.
        fn colours(colours: &'static [&'static str]) => presentation.colours;
        /// Sets the words before an outcome of chance, such as "The die shows".
        fn chance_words(words: &'static str) => presentation.chance_words;
        /// Draws its board and pieces in its own way.
        fn art(art: &'static dyn Art) => presentation.art;
        /// Says what a player should notice in a position, such as a check or [a line](Remark::winning_line).
        fn remarks(remark: fn(&Position) -> Remark) => presentation.remark;
        /// Says what a player loses by giving up a hand of a hidden game. That is otherwise the worst payoff
        /// of some random games.
        fn stake(stake: fn(&Position, plywise::Player) -> f64) => presentation.stake;
        /// Gives the Simplified Chinese for its own words: its name in menus, its sides, pieces, rules,
        /// endings, remarks and the lines of a card table, in which `{name}` stands for any text.
        fn chinese(words: &'static [(&'static str, &'static str)]) => presentation.chinese;
        /// Sets the lead, in its default evaluator's points, at which the odds of winning are e to 1. It is
        /// otherwise 100. Analysis judges moves by those odds.
        fn clear_lead(points: f64) => clear_lead;
        /// Reads and writes its records by a rulebook of the same name, which may bring other formats than PGN.
        fn records(rulebook: Rulebook) => rulebook;
        /// Sets what `bench` runs. That is otherwise a search of the start.
        fn bench(trials: &'static [Trial]) => trials;
        /// Gives command lines for the help, each without the program's name.
        fn examples(examples: &'static [&'static str]) => examples;
        /// Sets what runs each search, for a game whose code needs its thread made ready first. `host` must
        /// call the search once, on the same thread.
        fn search_within(host: fn(&mut dyn FnMut())) => presentation.host;
    }

    /// Draws a piece as a square SVG file, such as one from `include_str!`. A piece that gets none is drawn
    /// as usual.
    pub fn pictures(
        mut self,
        picture: impl Fn(&Piece) -> Option<String> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        self.details.presentation.pictures = Some(Box::leak(Box::new(picture)));
        self
    }

    /// Sets the protocols of its engines, the usual one first. They are otherwise UCI and GTP.
    pub fn protocols(mut self, protocols: impl IntoIterator<Item = Protocol>) -> Self {
        self.details.protocols = protocols.into_iter().collect();
        self
    }

    /// Sets the tag that names it in a record, such as `GameType` and a number. That is otherwise `Game`
    /// and its name.
    pub fn record_tag(mut self, name: &'static str, value: &'static str) -> Self {
        self.details.record_tag = Some((name, value));
        self
    }

    /// Gives its levels an opening book: the text of a file that `book` wrote under the usual rules.
    pub fn book(mut self, text: &'static str) -> Self {
        self.details.book = Some((text, Default::default()));
        self
    }

    fn adding(mut self, recipe: Recipe<E>) -> Self {
        let place = self.recipes.iter().take_while(|it| !it.listing.is_blind).count();
        self.recipes.insert(place, recipe);
        self
    }
}

/// How a game is judged and learned.
impl<G, S, E> Builder<G, S, E>
where
    G: Game + 'static,
    S: Notation<Move = G::Move> + Borrow<G> + Send + Sync + 'static,
    G::Move: Send,
    E: Evaluator<S> + Clone + Send + 'static,
{
    /// Adds an evaluator, such as a function of a position and a player. The first that is added is the
    /// default. Pruning and analysis take 100 points for a small but clear advantage, unless it has another
    /// [unit](Evaluator::unit).
    pub fn evaluator<F: Evaluator<G> + Clone + Send + Sync + 'static>(
        self,
        name: &'static str,
        about: &'static str,
        evaluator: F,
    ) -> Builder<G, S, Either<E, Lifted<G, F>>> {
        let make = move || Either::Second(Lifted::new(evaluator.clone()));
        self.widened().adding(Recipe::new(name, about, make))
    }

    /// Adds the player that `learn` wrote, as an evaluator like any other. `file` is best given by
    /// `include_bytes!`, so that the program needs nothing beside it.
    pub fn learned(self, name: &'static str, about: &'static str, file: &'static [u8]) -> Self {
        let listing = EvaluatorEntry { learned: Some(file), ..EvaluatorEntry::new(name, about) };
        self.adding(Recipe { listing, make: None })
    }

    /// Replaces all its evaluators, and what it makes of files of weights. The first is the default.
    /// [`Either`] gives unlike ones the same type.
    pub fn evaluators<F>(
        self,
        default: Recipe<F>,
        others: impl IntoIterator<Item = Recipe<F>>,
    ) -> Builder<G, S, F> {
        let recipes = [default].into_iter().chain(others).collect();
        let Builder { details, start, senses, game, .. } = self;
        Builder { details, start, recipes, reader: None, senses, game }
    }

    /// Takes back the evaluator of this name, unless it is the only one. The builder's type stays, so a
    /// game that has one only sometimes is compiled once.
    pub fn without_evaluator(mut self, name: &str) -> Self {
        if self.recipes.len() > 1 {
            self.recipes.retain(|recipe| recipe.listing.name != name);
        }
        self
    }

    /// Lets `--eval` name a file. `read` gets its bytes, and the game's start.
    pub fn weights(
        self,
        read: impl Fn(&[u8], &S) -> Result<E, Error> + Send + Sync + 'static,
    ) -> Self {
        Builder { reader: Some(Box::new(read)), ..self }
    }

    /// Says that the game ends only by going wrong, so that `best` gives each move's risk of that.
    pub fn ends_in_death(mut self) -> Self {
        self.details.risks = Some(super::risks::find::<S>);
        self
    }

    /// Gives it `selfplay` and `train`. What they make is for [`weights`](Builder::weights) to read.
    pub fn training(mut self, training: TrainingConfig<S>) -> Self {
        self.details.config = Some(training.config);
        self.senses(training.senses)
    }

    /// Sets how `learn` sees a position. That is otherwise by the game's features once it has
    /// [training](Builder::training), and by `Hash` if it is a plain game.
    pub fn senses(self, senses: Senses<S>) -> Self {
        Builder { senses: Some(senses), ..self }
    }

    /// Gives a game for two `selfplay`, `train`, and `--eval` with the networks that they make.
    pub fn features(self) -> Builder<G, S, Either<E, Rolling<Network>>>
    where
        S: Features,
    {
        self.training(TrainingConfig::new()).widened().weights(|bytes, start: &S| {
            Ok(Either::Second(Rolling(Network::new(&Weights::from_bytes(bytes)?, start)?)))
        })
    }

    fn widened<F: 'static>(self) -> Builder<G, S, Either<E, F>> {
        let Builder { details, start, recipes, reader, senses, game } = self;
        let recipes = recipes.into_iter().map(|recipe| recipe.map(Either::First)).collect();
        let reader = reader.map(|read| -> Reader<S, Either<E, F>> {
            Box::new(move |bytes, start| read(bytes, start).map(Either::First))
        });
        Builder { details, start, recipes, reader, senses, game }
    }

    /// The entry.
    pub fn build(self) -> Entry {
        self.finish(|evaluator, _, _| Ok(evaluator), Either::Second, None)
    }

    /// The entry of a [`Hidden`] game, in place of [`build`](Builder::build).
    ///
    /// A person is shown only what the game [describes](Hidden::describe) to them, and no board. The
    /// program plays a small game by its equilibrium, and a large one by
    /// [searching dealt worlds](plywise::Searcher::hidden). `--eval` also takes a saved strategy.
    pub fn build_hidden(self) -> Entry
    where
        S: Hidden,
    {
        let entry =
            self.finish(|evaluator, _, _| Ok(evaluator), Either::Second, Some(Dealer::new()));
        super::hidden::veiled(entry, Veil::of::<S>())
    }

    /// The entry, with `tablebase` and `--tablebase` for every evaluator.
    pub fn build_with_tables(mut self) -> Entry
    where
        S: Indexed,
    {
        let probing = |evaluator, start: Start<'_, S>, settings: &Settings| {
            let start = start()?;
            let tables = settings.tablebase.as_ref().map(|folder| Tablebase::open(&start, folder));
            Ok(Probing::new(evaluator, tables.transpose()?.map(Arc::new)))
        };
        self.details.tables = Some(super::endings::Tables::of::<S>());
        self.finish(probing, |taught| Probing::new(Either::Second(taught), None), None)
    }

    /// `bare` takes the place of `equip` in `learn`.
    fn finish<F: Evaluator<S> + Clone + Send + 'static>(
        self,
        equip: Equip<S, E, F>,
        bare: fn(SelfTaught<S>) -> F,
        dealer: Option<Dealer<S>>,
    ) -> Entry {
        let Builder { mut details, start, recipes, reader, senses, .. } = self;
        let evaluators = recipes.iter().map(|recipe| recipe.listing.clone()).collect();
        let set_up = setting_up(details.presentation, start.clone());
        details.reads_weights = reader.is_some();
        details.learnable = senses.map(|senses| -> MakeLearnable {
            Box::new(move |start| -> Result<Box<dyn Learnable>, Error> {
                Ok(Box::new(Adapter::new(
                    start.downcast::<S>()?.clone(),
                    senses.dealing(dealer),
                    bare,
                )))
            })
        });
        let searcher = Box::new(move |source: Source<'_>, settings: Settings| {
            let start = || Ok(start.clone().map_or_else(|| S::set_up(&Rules::new(), None), Ok)?);
            let evaluator = match (source, &reader, senses) {
                (Source::Listed(index), ..) if let Some(make) = &recipes[index].make => {
                    Either::First(make())
                }
                (Source::Weights(bytes), Some(read), _) => Either::First(read(bytes, &start()?)?),
                (Source::Taught(taught), _, Some(it)) => Either::Second(taught.player(it)),
                _ => return Err(Error::Input("this game takes only what `learn` wrote".into())),
            };
            Ok(Searcher::new::<S, F>(equip(evaluator, &start, &settings)?, dealer, settings))
        });
        let rules = details.rules.unwrap_or(S::RULES);
        details.into_entry(rules, evaluators, set_up, searcher)
    }
}

impl<G, S, E> From<Builder<G, S, E>> for Entry
where
    G: Game + 'static,
    S: Notation<Move = G::Move> + Borrow<G> + Send + Sync + 'static,
    G::Move: Send,
    E: Evaluator<S> + Clone + Send + 'static,
{
    fn from(builder: Builder<G, S, E>) -> Entry {
        builder.build()
    }
}

fn setting_up<S: Playable>(presentation: Presentation, plain_start: Option<S>) -> SetUp {
    let presentation = Arc::new(presentation);
    Arc::new(move |rules, text| {
        let (moves, text) =
            if presentation.is_written_as_moves { (text, None) } else { (None, text) };
        let set_up = || match &plain_start {
            Some(start) => start.set_up_like(rules, text),
            None => S::set_up(rules, text),
        };
        let game = surviving(set_up).map_err(|error| {
            let (name, text) = (presentation.name, text.unwrap_or("start"));
            Error::Broken(format!("in setting up {name} at {text:?}, {error}"))
        })?;
        let mut position = Position::new(game?, presentation.clone(), rules);
        position.check_moves()?;
        if let Some(moves) = moves {
            position.play_all(moves).map_err(|error| error.at("bad position"))?;
        }
        Ok(position.having_earned(0.0))
    })
}
