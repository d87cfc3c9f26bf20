//! Keyword arguments, as limits and settings. One that is absent or `None` has its default.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use plywise::Limits;
use plywise::search::{Algorithm, Behaviour, Clock, Level, Model};
use plywise_app::{Position, Settings};
use plywise_lab::matches::Adjudication;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::Dict;
use crate::failure::{Failure, Result, refusal};

#[derive(FromPyObject)]
pub(crate) struct Options<'py>(Dict<'py>);

impl<'py> Options<'py> {
    pub(crate) fn py(&self) -> Python<'py> {
        self.0.py()
    }

    pub(crate) fn object(&self, key: &str) -> Result<Option<Bound<'py, PyAny>>> {
        Ok(self.0.get_item(key)?.filter(|value| !value.is_none()))
    }

    pub(crate) fn get<T: FromPyObjectOwned<'py>>(&self, key: &str) -> Result<Option<T>> {
        let read = |value: Bound<'py, PyAny>| {
            value.extract::<T>().map_err(|cause| {
                let cause: PyErr = cause.into();
                let reason = format!("{key}={value:?}: {}", cause.value(value.py()));
                match cause.is_instance_of::<PyTypeError>(value.py()) {
                    true => Failure(PyTypeError::new_err(reason)),
                    false => refusal(reason),
                }
            })
        };
        self.object(key)?.map(read).transpose()
    }

    pub(crate) fn within(&self, key: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        // Read as signed, so that a negative number gets the same message as any other.
        let check = |number: i128| {
            u64::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
                let (least, most) = range.clone().into_inner();
                let end = if most == u64::MAX { "up".into() } else { format!("to {most}") };
                refusal(format_args!("{key}={number}: it must be from {least} {end}"))
            })
        };
        self.get(key)?.map(check).transpose()
    }

    pub(crate) fn named<T: FromStr<Err: Into<Failure>> + Default>(&self, key: &str) -> Result<T> {
        let name = self.get::<String>(key)?;
        name.map_or(Ok(T::default()), |name| name.parse().map_err(Into::into))
    }

    pub(crate) fn jobs(&self) -> Result<usize> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Ok(self.within("jobs", 1..=1024)?.map_or_else(cores, |jobs| jobs as usize))
    }

    pub(crate) fn seed(&self) -> Result<Option<u64>> {
        self.within("seed", 0..=u64::MAX)
    }

    pub(crate) fn level(&self) -> Result<Level> {
        let number = self.within("level", 1..=Level::FULL.number().into())?;
        Ok(number.map_or(Ok(Level::FULL), |it| Level::new(it as u8))?)
    }

    pub(crate) fn hash_bytes(&self) -> Result<Option<usize>> {
        let bytes = self.within("hash_bytes", 0..=64 << 30)?;
        Ok(bytes.map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX)))
    }

    pub(crate) fn time(&self) -> Result<Option<Duration>> {
        self.get("time")?.map(|time| seconds("time", time)).transpose()
    }

    /// `usual`, unless a limit is given.
    pub(crate) fn limits(&self, usual: Limits) -> Result<Limits> {
        let mut limits = Limits::new();
        limits.depth = self.within("depth", 1..=u32::MAX.into())?.map(|depth| depth as u32);
        limits.nodes = self.within("nodes", 1..=u64::MAX)?;
        limits.playouts = self.within("playouts", 1..=u64::MAX)?;
        limits.time = self.time()?;
        if let Some([start, increment]) = self.get::<[f64; 2]>("clock")? {
            let clock = Clock::new(seconds("clock", start)?);
            limits.clock = Some(clock.increment(seconds("clock", increment)?));
        }
        let Limits { depth, nodes, playouts, time, clock, .. } = limits;
        let is_given = (depth, nodes, playouts, time, clock) != Default::default();
        Ok(if is_given { limits } else { usual })
    }

    /// `eval`, if it is a `plywise.Batched`.
    pub(crate) fn batched(&self) -> Result<Option<Bound<'py, PyAny>>> {
        let class = self.0.py().import("plywise._search")?.getattr("Batched")?;
        Ok(self.object("eval")?.filter(|eval| eval.is_instance(&class).unwrap_or(false)))
    }

    /// The name or file of `eval`, unless it is a function.
    pub(crate) fn evaluator_name(&self) -> Result<Option<String>> {
        if self.object("eval")?.is_some_and(|eval| eval.is_callable()) {
            return Ok(None);
        }
        Ok(self.get::<std::path::PathBuf>("eval")?.map(|path| path.to_string_lossy().into()))
    }

    pub(crate) fn settings(&self, position: &Position) -> Result<Settings> {
        let mut settings = Settings::new();
        (settings.algorithm, settings.order) = (self.named("algorithm")?, self.named("order")?);
        (settings.model, settings.tablebase) =
            (self.model(position.kind().players)?, self.get("tablebase")?);
        (settings.eval, settings.level) = (self.evaluator_name()?, self.level()?);
        let options = &mut settings.options;
        let most_threads = plywise::search::Options::MAX_THREADS as u64;
        options.threads = self.within("threads", 1..=most_threads)?.unwrap_or(1) as usize;
        options.top = self.within("top", 1..=u32::MAX.into())?.unwrap_or(1) as usize;
        options.hash_bytes = self.hash_bytes()?.unwrap_or(options.hash_bytes);
        options.exact = self.get("exact")?.unwrap_or(false);
        options.remember = self.get("remember")?.unwrap_or(false);
        (options.seed, options.cutoff) = (self.seed()?, self.get("cutoff")?.unwrap_or(0.0));
        (options.exploration, options.rollouts) = (self.get("exploration")?, self.get("rollouts")?);
        (options.rave, options.noise) = (self.get("rave")?, self.get("noise")?.unwrap_or(0.0));
        options.samples = self.within("samples", 1..=u32::MAX.into())?.map(|it| it as usize);
        let may_batch = matches!(settings.algorithm, Algorithm::Auto | Algorithm::Mcts);
        if let Some(batched) = self.batched()?.filter(|_| may_batch) {
            (settings.algorithm, options.batch) =
                (Algorithm::Mcts, batched.getattr("size")?.extract()?);
        }
        Ok(settings)
    }

    pub(crate) fn model(&self, players: usize) -> Result<Model> {
        let mut model = Model::new().utility(self.named("utility")?);
        for (who, how) in self.get::<Dict<'py>>("assume")?.into_iter().flatten() {
            let how: Behaviour = how.str()?.to_cow()?.parse()?;
            model = match who.extract::<usize>() {
                Ok(player) if player < players => model.player(player, how),
                _ if who.eq("chance")? => model.chance(how),
                _ => {
                    return Err(refusal(format_args!(
                        "assume: there is no player {who:?}; choose from 0 to {}, or 'chance'",
                        players - 1
                    )));
                }
            };
        }
        Ok(model)
    }

    pub(crate) fn adjudication(&self) -> Result<Adjudication> {
        let mut rules = Adjudication::new();
        if let Some(plies) = self.within("max_plies", 1..=100_000)? {
            rules.max_plies = plies as u32;
        }
        (rules.win_at, rules.draw_at) = (self.get("win_at")?, self.get("draw_at")?);
        let is_lead = |lead: f64| lead.is_finite() && lead >= 0.0;
        match rules.win_at.is_none_or(|it| is_lead(it) && it > 0.0)
            && rules.draw_at.is_none_or(is_lead)
        {
            true => Ok(rules),
            false => Err(refusal("win_at must be more than 0, and draw_at 0 or more")),
        }
    }
}

fn seconds(key: &str, seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| refusal(format_args!("{key}={seconds}: it must be seconds, from 0 up")))
}
