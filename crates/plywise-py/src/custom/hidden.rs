//! A game in Python that hides things.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};

use plywise::Player;
use plywise::game::{Hidden, Lots};
use plywise::hidden::Subject;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::class::Playing;
use super::hosting::text_of;
use super::{Custom, Frame, Move, digest, wrong};

/// Any value, which is known by its contents as a move is.
struct Information<'a> {
    game: &'a Custom,
    value: Py<PyAny>,
    digest: u64,
}

impl Hash for Information<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest);
    }
}

impl Display for Information<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.game.ask(|state| text_of(self.value.bind(state.py()))))
    }
}

impl Hidden for Custom {
    fn information(&self, player: Player) -> impl Hash + Display {
        self.ask(|state| {
            let value = state.call_method1(intern!(state.py(), "information"), (player,))?;
            Ok(Information { game: self, digest: digest(&value)?, value: value.unbind() })
        })
    }

    /// Like `play`, it may change the position or return another.
    fn deal(&self, player: Player, seeds: &mut Lots) -> Option<Custom> {
        static RANDOM: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if !self.class.has_deal {
            return None;
        }
        let now = self.ask(|state| {
            let (py, is_frozen) = (state.py(), self.class.playing == Playing::Returns);
            let rng =
                RANDOM.import(py, "random", "Random")?.call1((seeds.below(u32::MAX as usize),))?;
            let own = if is_frozen { state.clone() } else { self.class.spare(state)? };
            match own.call_method1(intern!(py, "deal"), (player, rng))? {
                world if world.is(py.NotImplemented()) => Ok(None),
                world if world.is_none() && !is_frozen => Ok(Some(Frame::of(own))),
                world if world.hasattr(intern!(py, "turn"))? => Ok(Some(Frame::of(world))),
                other => Err(wrong("deal()", &other, "a position")),
            }
        })?;
        let (class, pending) = (self.class.clone(), self.pending.clone());
        Some(Custom { class, pending, now, earlier: Vec::new(), trusts_undo: self.trusts_undo })
    }

    fn describe(&self, player: Player) -> String {
        match self.class.has_describe {
            true => self.ask(|state| text_of(&state.call_method1("describe", (player,))?)),
            false => self.information(player).to_string(),
        }
    }
}

impl Custom {
    /// The game from here on, to be solved.
    pub(crate) fn subject(&self) -> Subject<'static> {
        let names = self.ask(|state| Ok(state.getattr("players").and_then(|it| it.extract()).ok()));
        let names: Vec<String> = names.unwrap_or_default();
        Subject::named(
            self,
            &Vec::from_iter(names.iter().map(String::as_str)),
            Custom::strategy_name,
        )
    }

    /// An adapter's own advice, in place of that to write a method `deal`.
    pub(crate) fn advice_without_deal(&self) -> Option<String> {
        self.ask(|state| state.getattr_opt("_without_deal")?.map(|it| it.extract()).transpose())
    }

    /// What a strategy calls a legal move.
    pub(crate) fn strategy_name(&self, mv: &Move) -> String {
        let is_named = |state: &Bound<'_, PyAny>| {
            let has = |name| state.hasattr(name);
            Ok(has(intern!(state.py(), "move_name"))?
                && !has(intern!(state.py(), "_numbers_in_strategies"))?)
        };
        match self.ask(is_named) {
            true => self.text_for("move_name", mv),
            false => format!("{mv:?}"),
        }
    }
}
