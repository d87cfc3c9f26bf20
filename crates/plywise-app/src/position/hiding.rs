//! What the positions of a game with hidden information add, under one set of rules.

use std::sync::{Arc, OnceLock};

use plywise::Player;
use plywise::game::{Hidden, Lots};
use plywise::hidden::{Cfr, ExtensiveForm, Strategy, Subject};

use super::{Playable, Position};
use crate::Error;

/// A game that fits in this is played by its equilibrium.
const SMALL_BYTES: usize = 64 << 20;
const VAST: f64 = 1e15;
const PROBED_MOVES: usize = 200;
/// Its iterations times its nodes, which keeps that to about a second.
const MOST_WORK: u64 = 100_000_000;
const MOST_ITERATIONS: u64 = 10_000;

type Observe = fn(&Position, Player) -> Result<String, Error>;

/// A [`Hidden`] game's own code, without its types.
#[derive(Clone, Copy)]
pub(crate) struct Veil {
    information: Observe,
    describe: Observe,
    deal: fn(&Position, Player, u64) -> Option<Position>,
    subject: fn(&Position) -> Result<Subject<'static>, Error>,
}

impl Veil {
    pub(crate) fn of<G: Playable + Hidden>() -> Veil {
        Veil {
            information: |it, player| Ok(it.downcast::<G>()?.information(player).to_string()),
            describe: |it, player| Ok(it.downcast::<G>()?.describe(player)),
            deal: |it, player, seed| {
                let world = it.downcast::<G>().ok()?.deal(player, &mut Lots::new(seed))?;
                Some(it.with_game(world))
            },
            subject: |it| Ok(Subject::named(it.downcast::<G>()?, &it.player_names(), G::move_text)),
        }
    }
}

pub(crate) struct Hiding {
    pub(crate) veil: Veil,
    pub(crate) start: Position,
    /// Each is made when it is first needed, and only if the game is small.
    form: OnceLock<Option<ExtensiveForm>>,
    equilibrium: OnceLock<Option<Arc<Strategy>>>,
}

impl Hiding {
    pub(crate) fn new(veil: Veil, start: Position) -> Hiding {
        Hiding { veil, start, form: OnceLock::new(), equilibrium: OnceLock::new() }
    }

    pub(crate) fn form(&self) -> Option<&ExtensiveForm> {
        let unfold =
            || ExtensiveForm::new((self.veil.subject)(&self.start).ok()?, SMALL_BYTES).ok();
        self.form.get_or_init(|| if self.is_vast() { None } else { unfold() }).as_ref()
    }

    /// Knuth's estimate of the leaves, from the start of one random game. A fuller one would hold up the
    /// first move of a card game. A small game passes for vast less than once in a hundred million.
    fn is_vast(&self) -> bool {
        let (mut position, mut rng, mut leaves) = (self.start.clone(), Lots::new(0), 1.0);
        for _ in 0..PROBED_MOVES {
            let moves = position.moves();
            leaves *= moves.len().max(1) as f64;
            if leaves > VAST
                || moves.is_empty()
                || position.play(&moves[rng.below(moves.len())]).is_err()
            {
                break;
            }
        }
        leaves > VAST
    }

    pub(crate) fn equilibrium(&self) -> Option<Arc<Strategy>> {
        let solve = || {
            let form = self.form()?;
            let cfr = Cfr::new().iterations((MOST_WORK / form.nodes()).min(MOST_ITERATIONS));
            Some(Arc::new(cfr.solve(form).ok()?.strategy))
        };
        self.equilibrium.get_or_init(solve).clone()
    }
}

impl Position {
    pub(crate) fn hiding_by(self, hiding: Arc<Hiding>) -> Position {
        Position { hiding: Some(hiding), ..self }
    }

    pub(crate) fn hiding(&self) -> Result<&Arc<Hiding>, Error> {
        let name = self.presentation.name;
        self.hiding.as_ref().ok_or_else(|| match self.kind().hidden {
            true => {
                Error::Broken(format!("{name} hides things, so its entry needs `build_hidden`"))
            }
            false => {
                Error::Input(format!("{name} has no hidden information; solve finds its value"))
            }
        })
    }

    /// What a player [knows](Hidden::information). Where nothing is hidden, that is the position's text.
    pub fn information(&self, player: Player) -> String {
        self.seen(player, |veil| veil.information).unwrap_or_else(|| self.to_string())
    }

    /// Another position that looks the same to the player to move. There is none where positions are
    /// written as the moves that really led to them.
    pub(crate) fn redealt(&self, seed: u64) -> Option<Position> {
        let deal =
            self.hiding.as_ref().filter(|_| !self.presentation.is_written_as_moves)?.veil.deal;
        let player = self.turn().player()?;
        self.surely(|| deal(self, player, seed))
    }

    /// For a person, in a game with hidden information.
    pub(super) fn description(&self, player: Player) -> Option<String> {
        self.seen(player, |veil| veil.describe)
    }

    fn seen(&self, player: Player, method: fn(&Veil) -> Observe) -> Option<String> {
        let method = method(&self.hiding.as_ref()?.veil);
        self.surely(|| method(self, player % self.kind().players)).ok()
    }

    /// The whole game that this is a position of, from its start, for [`Cfr`] or [`ExtensiveForm`]. Fails
    /// if it hides nothing.
    pub fn whole_game(&self) -> Result<Subject<'static>, Error> {
        let hiding = self.hiding()?;
        (hiding.veil.subject)(&hiding.start)
    }

    /// What a saved strategy calls that game: its name, with all its rules.
    pub fn whole_game_name(&self) -> Result<String, Error> {
        self.hiding()?.start.name_in_files(self.identity())
    }

    /// Fails unless a saved strategy's game is this one. One that names none may be for any.
    pub fn require_whole_game(&self, stated: &str) -> Result<(), Error> {
        let fits = self.hiding()?.start.require_named(self.identity(), stated);
        fits.or_else(|error| if stated.is_empty() { Ok(()) } else { Err(error.at("the strategy")) })
    }
}
