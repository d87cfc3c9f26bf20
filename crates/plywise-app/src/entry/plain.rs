//! A game with rules alone, given a key and the least of a notation.

use std::borrow::Borrow;
use std::fmt::{Debug, Display};
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use plywise::game::{Changes, FeatureSet, Features, Hidden, Indexed, Kind, Lots, Pruning, key_of};
use plywise::internal::next_player;
use plywise::{Game, Outcome, Player, Turn, Value};
use plywise_games::diagram::{Diagram, Script};
use plywise_games::layout::{Layout, Place, Surface};
use plywise_games::{Error, Notation, Rule, Rules, Style, illegal_move};

use super::trail::Mark;

const SIDES: [&str; 8] =
    ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];
/// `Debug` text is wrapped to lines of about so many characters.
const TEXT_WIDTH: usize = 72;

/// What the searches of an [`Entry::builder`](super::Entry::builder) play: the game itself, with a key.
///
/// Only its entry can set one up.
#[derive(Clone)]
pub struct Plain<G: Game + 'static> {
    game: G,
    mark: Mark,
    /// Leaked, so that a search copies a position without counting references.
    extras: &'static Extras<G>,
}

type OfMove<G, T> = &'static (dyn Fn(&G, &<G as Game>::Move) -> T + Send + Sync);

/// How a position is written, and how it is read.
type Text<G> = (&'static (dyn Fn(&G) -> String + Send + Sync), Read<G, Result<G, String>>);
type Read<G, T> = &'static (dyn Fn(&G, &str) -> T + Send + Sync);
type Start<G> = &'static (dyn Fn(&Rules) -> Result<G, String> + Send + Sync);

/// What the steps of the builder have added.
#[derive(Clone)]
pub(super) struct Extras<G: Game + 'static> {
    pub(super) sides: &'static [&'static str],
    pub(super) move_name: OfMove<G, String>,
    /// All its styles, and how the second is written.
    pub(super) notation: Option<(&'static [Style], OfMove<G, String>)>,
    pub(super) read_move: Read<G, Option<G::Move>>,
    pub(super) text: Option<Text<G>>,
    pub(super) rules: &'static [Rule],
    pub(super) start: Option<Start<G>>,
    pub(super) layout: Option<&'static (dyn Fn(&G) -> Layout + Send + Sync)>,
    pub(super) route: OfMove<G, Vec<Place>>,
}

impl<G: Game + Hash + Debug> Plain<G> {
    pub(super) fn new(game: G) -> Plain<G> {
        let extras = Extras {
            sides: &[],
            move_name: &|_: &G, mv: &G::Move| word(&format!("{mv:?}")),
            notation: None,
            read_move: &|_: &G, _: &str| None,
            text: None,
            rules: &[],
            start: None,
            layout: None,
            route: &|_: &G, _: &G::Move| Vec::new(),
        };
        Plain { game, mark: Mark::default(), extras: Box::leak(Box::new(extras)) }
    }

    pub(super) fn extended(self, change: impl FnOnce(&mut Extras<G>)) -> Self {
        let mut extras = self.extras.clone();
        change(&mut extras);
        Plain { extras: Box::leak(Box::new(extras)), ..self }
    }

    pub(super) fn retrace(&self) -> Option<Vec<String>> {
        self.mark.retrace(&self.game, self.extras.move_name)
    }
}

/// Text as one word that survives a command line, PGN and UCI.
fn word(text: &str) -> String {
    let runs = text.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|it| !it.is_empty());
    Some(runs.collect::<Vec<_>>().join("_")).filter(|it| !it.is_empty()).unwrap_or("_".into())
}

/// Gives each row of a nested list a line, and breaks long lines after a comma. Text that has lines of its
/// own is a picture already.
fn wrapped(text: &str) -> String {
    if text.contains('\n') {
        return text.into();
    }
    let rows = text.replace("[[", "[\n[").replace("], [", "],\n[").replace("]], ", "]],\n");
    let mut lines: Vec<String> = Vec::new();
    for row in rows.lines() {
        for (index, piece) in row.split_inclusive(", ").enumerate() {
            match lines.last_mut() {
                Some(last) if index > 0 && last.len() + piece.len() <= TEXT_WIDTH => *last += piece,
                Some(_) => lines.push(format!("  {piece}")),
                None => lines.push(piece.into()),
            }
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

impl<G: Game> Borrow<G> for Plain<G> {
    #[inline(always)]
    fn borrow(&self) -> &G {
        &self.game
    }
}

impl<G: Game + Hash> Hash for Plain<G> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.game.hash(hasher);
    }
}

/// Hands each of these methods on to the game.
macro_rules! forward {
    ($(fn $method:ident(&self $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        fn $method(&self $(, $argument: $type)*) $(-> $result)? {
            self.mark.watch(
                #[inline(always)]
                || self.game.$method($($argument),*),
            )
        }
    )*};
}

// A hook that was left out here would be lost to every plain game.
#[deny(clippy::missing_trait_methods)]
impl<G: Game + Hash> Game for Plain<G> {
    type Move = G::Move;

    const UNDO: bool = G::UNDO;

    #[inline(always)]
    fn play(&mut self, mv: &G::Move) {
        self.mark.advance(self.game.move_code(mv));
        self.mark.watch(
            #[inline(always)]
            || self.game.play(mv),
        );
    }

    #[inline(always)]
    fn undo(&mut self, mv: &G::Move) {
        self.game.undo(mv);
        self.mark.retreat(self.game.move_code(mv));
    }

    #[inline(always)]
    fn key(&self) -> Option<u64> {
        Some(self.game.key().unwrap_or_else(|| key_of(&self.game)))
    }

    #[inline(always)]
    fn solver_key(&self) -> Option<u64> {
        Some(self.game.solver_key().unwrap_or_else(|| key_of(&self.game)))
    }

    fn pass(&mut self) {
        self.game.pass();
    }

    fn undo_pass(&mut self) {
        self.game.undo_pass();
    }

    forward! {
        fn turn(&self) -> Turn;
        fn moves(&self, moves: &mut Vec<G::Move>);
        fn probability(&self, outcome: &G::Move) -> f64;
        fn kind(&self) -> Kind;
        fn reward(&self, mv: &G::Move) -> f64;
        fn payoff_range(&self) -> Option<RangeInclusive<f64>>;
        fn payoff_sum_bound(&self) -> Option<f64>;
        fn key_after(&self, mv: &G::Move) -> Option<u64>;
        fn is_worth_remembering(&self, depth: u32) -> bool;
        fn prefers_copies(&self) -> bool;
        fn playout(&self, seed: u64) -> Option<Outcome>;
        fn quick_turn(&self) -> Turn;
        fn can_continue(&self) -> bool;
        fn repetition(&self, within: u32) -> Option<Value>;
        fn safe_plies(&self) -> u32;
        fn bounds(&self) -> RangeInclusive<Value>;
        fn count_moves(&self, scratch: &mut Vec<G::Move>) -> usize;
        fn candidate_moves(&self, moves: &mut Vec<G::Move>);
        fn is_noisy(&self, mv: &G::Move) -> bool;
        fn noisy_moves(&self, moves: &mut Vec<G::Move>);
        fn quiet_moves(&self, moves: &mut Vec<G::Move>);
        fn priority(&self, mv: &G::Move) -> i16;
        fn move_code(&self, mv: &G::Move) -> u16;
        fn move_from_code(&self, code: u16) -> Option<G::Move>;
        fn part_keys(&self) -> [u64; 2];
        fn history_slots(&self) -> usize;
        fn history_slot(&self, mv: &G::Move) -> usize;
        fn pruning(&self) -> Pruning;
        fn in_danger(&self) -> bool;
        fn is_forcing(&self, mv: &G::Move) -> bool;
        fn exchange_gains(&self, mv: &G::Move, threshold: i32) -> bool;
        fn can_pass(&self) -> bool;
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Features + Hash> Features for Plain<G> {
    forward! {
        fn feature_set(&self) -> FeatureSet;
        fn features(&self, player: Player, features: &mut Vec<u16>);
        fn feature_changes(&self, mv: &G::Move, player: Player, changes: &mut Changes);
        fn stage(&self) -> usize;
        fn mirror_feature(&self, feature: u16) -> u16;
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Indexed + Hash> Indexed for Plain<G> {
    type Material = G::Material;

    const PREDECESSORS: bool = G::PREDECESSORS;

    fn position_at(&self, material: G::Material, index: u64) -> Option<Self> {
        Some(Plain { game: self.game.position_at(material, index)?, ..*self })
    }

    fn predecessors(&self, mut visit: impl FnMut(&Self)) {
        self.game.predecessors(|game| visit(&Plain { game: game.clone(), ..*self }));
    }

    forward! {
        fn table_name(&self) -> String;
        fn materials(&self, pieces: u32) -> Vec<G::Material>;
        fn leads_to(&self, material: G::Material, earlier: G::Material) -> bool;
        fn indices(&self, material: G::Material) -> u64;
        fn pieces(&self) -> u32;
        fn material(&self) -> G::Material;
        fn index(&self) -> u64;
        fn mover(&self) -> Player;
        fn first_player_positions(&self) -> u64;
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Hidden + Hash> Hidden for Plain<G> {
    fn information(&self, player: Player) -> impl Hash + Display {
        self.game.information(player)
    }

    fn deal(&self, player: Player, rng: &mut Lots) -> Option<Self> {
        Some(Plain { game: self.game.deal(player, rng)?, ..*self })
    }

    fn describe(&self, player: Player) -> String {
        self.game.describe(player)
    }
}

impl<G: Game + Hash + Debug> Notation for Plain<G> {
    fn set_up(_rules: &Rules, _position: Option<&str>) -> Result<Self, Error> {
        Err(Error::Position("only its entry knows where a plain game starts".into()))
    }

    fn set_up_like(&self, rules: &Rules, position: Option<&str>) -> Result<Self, Error> {
        rules.expect(self.extras.rules)?;
        let mut game = match self.extras.start.filter(|_| *rules != Rules::new()) {
            Some(start) => start(rules).map_err(Error::Rule)?,
            None => self.game.clone(),
        };
        if let Some(((_, read), text)) = self.extras.text.zip(position) {
            game = read(&game, text.trim()).map_err(Error::Position)?;
        }
        Ok(Plain { game, ..*self })
    }

    fn styles(&self) -> &'static [Style] {
        self.extras.notation.map_or(Self::STYLES, |it| it.0)
    }

    fn variant(&self, rules: &Rules) -> Vec<String> {
        rules.spelled_out(self.extras.rules)
    }

    fn position_text(&self) -> String {
        self.extras.text.map_or_else(|| format!("{:?}", self.game), |it| it.0(&self.game))
    }

    fn styled_move(&self, mv: &G::Move, style: Style) -> String {
        match self.extras.notation.filter(|_| style != Style::Usual) {
            Some((_, write)) => self.mark.watch(|| write(&self.game, mv)),
            None => self.move_text(mv),
        }
    }

    fn move_text(&self, mv: &G::Move) -> String {
        self.mark.watch(|| (self.extras.move_name)(&self.game, mv))
    }

    /// In either case, unless that is all that tells two moves apart. On a board, its places name it too.
    fn parse_move(&self, text: &str) -> Result<G::Move, Error> {
        let mut moves = Vec::new();
        if self.can_continue() {
            self.moves(&mut moves);
        }
        let written = |&style| moves.iter().find(|mv| self.styled_move(mv, style) == text).cloned();
        let read = || (self.extras.read_move)(&self.game, text).filter(|mv| moves.contains(mv));
        if let Some(mv) = self.styles().iter().find_map(written).or_else(read) {
            return Ok(mv);
        }
        let only = |name: &dyn Fn(&G::Move) -> String| {
            let mut named = moves.iter().filter(|mv| name(mv).eq_ignore_ascii_case(text.trim()));
            named.next().filter(|_| named.next().is_none() && !text.trim().is_empty()).cloned()
        };
        let by_places = || {
            let layout = self.extras.layout?(&self.game);
            let route = |mv: &G::Move| (self.extras.route)(&self.game, mv).into_iter();
            only(&|mv| route(mv).map(|place| layout.place_name(place)).collect())
        };
        let found = only(&|mv| self.move_text(mv)).or_else(by_places);
        found.ok_or_else(|| illegal_move(self, text, None))
    }

    fn ending(&self) -> Option<&'static str> {
        matches!(self.turn(), Turn::Over(_)).then_some("the game is over")
    }

    /// Where chance is to act, it is whoever moves after its first outcomes, as in the searches.
    fn side_to_move(&self) -> Player {
        next_player(self)
    }

    fn player_name(&self, player: Player) -> &'static str {
        self.extras.sides.get(player).unwrap_or(&SIDES[player % SIDES.len()])
    }

    fn diagram(&self, viewer: Player, _script: Script) -> Diagram {
        match self.extras.layout {
            Some(layout) => Diagram::of_layout(&layout(&self.game), viewer),
            None => Diagram::of_text(&wrapped(&self.position_text())),
        }
    }

    fn layout(&self, _script: Script) -> Layout {
        self.extras.layout.map_or(Layout::new(Surface::Text, (0, 0)), |layout| layout(&self.game))
    }

    fn routes(&self, mv: &G::Move) -> Vec<Vec<Place>> {
        Vec::from_iter(Some((self.extras.route)(&self.game, mv)).filter(|it| !it.is_empty()))
    }
}
