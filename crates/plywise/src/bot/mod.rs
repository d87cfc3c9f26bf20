//! An opponent for a game loop.

mod slices;
mod thought;

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use slices::Slices;
pub use thought::Thought;
use web_time::SystemTime;

use crate::game::key_of;
use crate::search::level::Handicap;
use crate::search::{Dealing, Dealt, Level, Open, Options, Signal};
use crate::{Error, Evaluator, Game, Limits, Searcher};

/// How long each poll thinks where there are no threads.
const USUAL_SLICE: Duration = Duration::from_millis(4);

/// Plays any game at a [level](Level), and thinks while your frames go on.
///
/// It keeps its table or tree from move to move. Its evaluator may be [`Zero`](crate::eval::Zero), for
/// the rules alone. Dropping it stops its thinking.
///
/// ```
#[doc = include_str!("../hidden_nim.md")]
/// use std::time::Duration;
///
/// use plywise::{Bot, eval::Zero};
///
/// let (mut game, mut bot) = (Nim(6, 0), Bot::new(Zero));
/// let mut thought = bot.think(&game, Duration::from_millis(500));
/// while game.turn() == Turn::Player(0) {
///     // Draw a frame here.
///     if let Some(mv) = thought.poll() {
///         game.play(&mv?);
///     }
/// }
/// assert_eq!(game.0, 4);
/// # Ok::<(), plywise::Error>(())
/// ```
pub struct Bot<E, D = Open> {
    searcher: Arc<Mutex<Searcher<E, D>>>,
    settings: Settings,
    /// Stops the last thought.
    last: StopOnDrop,
}

struct Settings {
    level: u8,
    seed: u64,
    options: Options,
    slice: Option<Duration>,
}

#[derive(Default)]
struct StopOnDrop(Signal);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<E> Bot<E> {
    /// At full strength, on a thread of its own, and with other play in each run.
    pub fn new(evaluator: E) -> Bot<E> {
        // WebAssembly has no random keys, but it has a clock.
        let seed = RandomState::new().hash_one(SystemTime::now());
        let slice = cfg!(target_family = "wasm").then_some(USUAL_SLICE);
        let settings =
            Settings { level: Level::FULL.number(), seed, options: Options::new(), slice };
        let searcher = Arc::new(Mutex::new(Searcher::new(evaluator)));
        Bot { searcher, settings, last: StopOnDrop::default() }
    }

    /// Lets it play a [`Hidden`](crate::game::Hidden) game, as [`Searcher::hidden`] does. Hand it the true
    /// position: it sees only what its player can.
    pub fn hidden(self) -> Bot<E, Dealt>
    where
        E: Clone,
    {
        let Bot { searcher, settings, last } = self;
        drop(last);
        let searcher = Searcher::new(lock(&searcher).evaluator().clone()).hidden();
        Bot { searcher: Arc::new(Mutex::new(searcher)), settings, last: StopOnDrop::default() }
    }
}

#[cfg(feature = "learned")]
impl<G: Game + std::hash::Hash> Bot<crate::eval::SelfTaught<G>> {
    /// Plays by the file that `learn` wrote for the game that has this `start`.
    pub fn learned(file: &[u8], start: &G) -> Result<Self, Error> {
        use crate::eval::{SelfTaught, Senses};

        SelfTaught::from_bytes(file, start, Senses::hashed()).map(Bot::new)
    }
}

impl<E, D> Bot<E, D> {
    /// From 1, which a beginner can beat, to 6. Under any other, a thought gives an error.
    pub fn level(mut self, level: u8) -> Self {
        self.set_level(level);
        self
    }

    /// Changes the [level](Bot::level), from the next thought on.
    pub fn set_level(&mut self, level: u8) {
        self.settings.level = level;
    }

    /// Makes its play repeat, where no limit is one of time.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Sets its threads, the size of its table and so on. The options `remember` and `seed` are its own.
    pub fn options(mut self, options: Options) -> Self {
        self.settings.options = options;
        self
    }

    /// Has it start no thread, and think for this long in each [poll](Thought::poll). In WebAssembly it
    /// does so anyway, for 4 ms.
    pub fn slice(mut self, slice: Duration) -> Self {
        self.settings.slice = Some(slice);
        self
    }

    /// Starts to think of a move, and returns at once. `limits` is a [`Duration`] or [`Limits`], whose
    /// signal is replaced. An earlier thought is stopped.
    pub fn think<G>(&mut self, game: &G, limits: impl Into<Limits>) -> Thought<G::Move>
    where
        G: Game<Move: Send> + Send + 'static,
        E: Evaluator<G> + Clone + Send + 'static,
        D: Dealing<G> + Send + 'static,
    {
        self.last = StopOnDrop::default();
        self.settings.seed = key_of(&self.settings.seed);
        let Settings { level, seed, ref options, slice } = self.settings;
        let handicap = match (Level::new(level), game.turn().player()) {
            (Ok(level), Some(_)) => Handicap::new(level, game.kind().hidden, seed),
            (Err(error), _) => return Thought::failed(error),
            _ => {
                let reason = "no player is to move: the game is over, or chance is to act";
                return Thought::failed(Error::Request(reason.into()));
            }
        };
        let limits = handicap.limits(&limits.into().signal(self.last.0.clone()));
        let options = handicap.options(&options.clone().remember(true));
        let (shared, game, signal) = (self.searcher.clone(), game.clone(), self.last.0.clone());
        // A game with no key keeps nothing from one slice to the next, and nor does a hidden one.
        let is_kept = game.key().is_some() && !game.kind().hidden;
        let search = move |options: Options, limits: &Limits| {
            let mut searcher = lock(&shared);
            searcher.set_options(options)?;
            searcher.search(&game, limits)
        };
        let chosen =
            move |report| handicap.choose(report).best_move().cloned().ok_or(Error::Unfinished);
        match slice {
            None => Thought::on_thread(signal, move || search(options, &limits).and_then(chosen)),
            Some(slice) => {
                let mut slices = Slices::new(options, limits, slice, is_kept);
                Thought::in_steps(signal, move || {
                    slices.step(&search).transpose().map(|report| report.and_then(chosen))
                })
            }
        }
    }
}
