//! The one place where a position loses its type.

use std::any::Any;

use delegate::delegate;
use dyn_clone::DynClone;
use plywise::game::{Kind, Pruning, legal_moves, perft, random_move};
use plywise::search::{Decision, MovePaths, Paths, Solver};
use plywise::{Limits, Player, Report, Turn, Value};
use plywise_games::Style;
use plywise_games::diagram::{Diagram, Script};
use plywise_games::layout::{Layout, Place};

use super::{Choice, Playable, written};
use crate::Error;

/// Each choice comes with the key of its position.
type Policy = Vec<(Option<u64>, Choice)>;

/// [`Playable`] without its types. Each method hands a whole job to generic code.
pub(super) trait Erased: Any + DynClone + Send + Sync {
    fn position_text(&self) -> String;
    fn kind(&self) -> Kind;
    fn key(&self) -> Option<u64>;
    fn rules_fingerprint(&self) -> u64;
    fn pruning(&self) -> Pruning;
    fn turn(&self) -> Turn;
    fn side_to_move(&self) -> Player;
    fn player_name(&self, player: Player) -> &'static str;
    fn ending(&self) -> Option<&'static str>;
    fn can_continue(&self) -> bool;
    fn waive_verdict(&mut self);
    fn move_names(&self) -> Vec<String>;
    /// Returns the move's usual spelling, and its reward.
    fn play_text(&mut self, text: &str) -> Result<(String, f64), Error>;
    /// The outcome that a number from 0 to 1 stands for, if chance is to act.
    fn draw_random(&self, random: f64) -> Option<String>;
    fn probability(&self, outcome: &str) -> f64;
    fn reward(&self, mv: &str) -> f64;
    fn milestone(&self) -> Option<u64>;
    fn diagram(&self, viewer: Player, script: Script) -> Diagram;
    fn layout(&self, script: Script) -> Layout;
    fn layout_text(&self, layout: &Layout, mover: Player) -> Option<String>;
    fn routes(&self, mv: &str) -> Result<Vec<Vec<Place>>, Error>;
    fn styled(&self, line: &[String], style: Style) -> Result<Vec<String>, Error>;
    fn styles(&self) -> &'static [Style];
    fn win_in(&self, value: Value, line: &[String]) -> Option<i64>;
    fn perft(&self, depth: u8) -> u64;
    fn paths(&self, paths: &Paths, limits: &Limits) -> Result<Vec<MovePaths<String>>, Error>;
    fn solve(&self, solver: &mut Solver, limits: &Limits) -> Result<Report<String>, Error>;
    fn policy(&self, solver: &mut Solver, most: usize, limits: &Limits) -> Result<Policy, Error>;
}

#[derive(Clone)]
pub(super) struct Typed<G>(pub(super) G);

impl<G: Playable> Erased for Typed<G> {
    delegate! {
        to self.0 {
            fn position_text(&self) -> String;
            fn kind(&self) -> Kind;
            fn key(&self) -> Option<u64>;
            fn pruning(&self) -> Pruning;
            fn turn(&self) -> Turn;
            fn side_to_move(&self) -> Player;
            fn player_name(&self, player: Player) -> &'static str;
            fn ending(&self) -> Option<&'static str>;
            fn can_continue(&self) -> bool;
            fn waive_verdict(&mut self);
            fn styles(&self) -> &'static [Style];
            fn milestone(&self) -> Option<u64>;
            fn diagram(&self, viewer: Player, script: Script) -> Diagram;
            fn layout(&self, script: Script) -> Layout;
        }
    }

    fn rules_fingerprint(&self) -> u64 {
        plywise::internal::rules_fingerprint(&self.0)
    }

    fn move_names(&self) -> Vec<String> {
        legal_moves(&self.0).iter().map(|mv| self.0.move_text(mv)).collect()
    }

    fn play_text(&mut self, text: &str) -> Result<(String, f64), Error> {
        let mv = self.0.parse_move(text)?;
        let played = (self.0.move_text(&mv), self.0.reward(&mv));
        self.0.play(&mv);
        Ok(played)
    }

    fn draw_random(&self, random: f64) -> Option<String> {
        let outcome = random_move(&self.0, random).filter(|_| self.0.turn() == Turn::Chance)?;
        Some(self.0.move_text(&outcome))
    }

    fn probability(&self, outcome: &str) -> f64 {
        self.0.parse_move(outcome).map_or(0.0, |outcome| self.0.probability(&outcome))
    }

    fn reward(&self, mv: &str) -> f64 {
        self.0.parse_move(mv).map_or(0.0, |mv| self.0.reward(&mv))
    }

    fn layout_text(&self, layout: &Layout, mover: Player) -> Option<String> {
        G::layout_text(layout, mover)
    }

    fn routes(&self, mv: &str) -> Result<Vec<Vec<Place>>, Error> {
        Ok(self.0.routes(&self.0.parse_move(mv)?))
    }

    fn styled(&self, line: &[String], style: Style) -> Result<Vec<String>, Error> {
        style.require(&self.0)?;
        let mut game = self.0.clone();
        let name_and_play = |text: &String| {
            let mv = game.parse_move(text)?;
            let name = game.styled_move(&mv, style);
            game.play(&mv);
            Ok(name)
        };
        line.iter().map(name_and_play).collect()
    }

    fn win_in(&self, value: Value, line: &[String]) -> Option<i64> {
        let mut game = self.0.clone();
        let read_and_play = |text: &String| game.parse_move(text).ok().inspect(|mv| game.play(mv));
        value.win_in(&self.0, &line.iter().map(read_and_play).collect::<Option<Vec<_>>>()?)
    }

    fn perft(&self, depth: u8) -> u64 {
        perft(&self.0, depth)
    }

    fn paths(&self, paths: &Paths, limits: &Limits) -> Result<Vec<MovePaths<String>>, Error> {
        let counted = paths.count(&self.0, limits)?.into_iter();
        Ok(counted.map(|paths| paths.map(|mv| self.0.move_text(&mv))).collect())
    }

    fn solve(&self, solver: &mut Solver, limits: &Limits) -> Result<Report<String>, Error> {
        Ok(written(&self.0, &solver.solve(&self.0, limits)?))
    }

    fn policy(&self, solver: &mut Solver, most: usize, limits: &Limits) -> Result<Policy, Error> {
        let decisions = solver.policy(&self.0, most, limits)?.into_iter();
        let choices = decisions.map(|Decision { position: game, best_move, value, .. }| {
            let (position, best_move) = (game.position_text(), game.move_text(&best_move));
            (game.key(), Choice { position, best_move, value })
        });
        Ok(choices.collect())
    }
}
