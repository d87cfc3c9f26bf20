//! Monte Carlo search, and how `auto` plays with no evaluator.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use plywise::eval::{Judgement, Zero};
use plywise::game::{Pruning, legal_moves};
use plywise::search::{Clock, MonteCarlo, Options, Signal};
use plywise::{Evaluator, Game, Limits, Outcome, Player, Searcher, Turn, Value};

use crate::games::{Maze, Nim, assert_playable, mover, oracle, oracle_of_move};

fn playouts(count: u64) -> Limits {
    Limits::new().playouts(count)
}

/// Knows the theory of Nim, as values or only as priors, and notes its largest batch.
#[derive(Clone, Default)]
struct Theory {
    has_values: bool,
    largest_batch: Arc<AtomicUsize>,
}

impl Evaluator<Nim> for Theory {
    fn evaluate(&mut self, game: &Nim, player: Player) -> f64 {
        let is_winning = (game.value() > Value::DRAW) == (player == game.1);
        f64::from(self.has_values) * if is_winning { 0.9 } else { -0.9 }
    }

    fn priors(&mut self, game: &Nim, moves: &[u32], priors: &mut Vec<f32>) {
        if !self.has_values {
            priors.extend(moves.iter().map(|&mv| if mv == game.0 % 4 { 20.0 } else { 1.0 }));
        }
    }

    fn judge_batch(&mut self, games: &[&Nim], player: Player) -> Vec<Judgement> {
        self.largest_batch.fetch_max(games.len(), Ordering::Relaxed);
        games.iter().map(|game| Judgement::new(self.evaluate(game, player), vec![])).collect()
    }
}

/// A maze that is walked back by `undo`, or else by kept copies.
#[derive(Clone)]
struct Walked<const UNDO: bool>(Vec<Maze>);

impl<const UNDO: bool> Walked<UNDO> {
    fn now(&self) -> &Maze {
        self.0.last().unwrap()
    }
}

impl<const UNDO: bool> Game for Walked<UNDO> {
    type Move = u64;
    const UNDO: bool = UNDO;

    fn turn(&self) -> Turn {
        self.now().turn()
    }

    fn moves(&self, moves: &mut Vec<u64>) {
        self.now().moves(moves);
    }

    fn reward(&self, mv: &u64) -> f64 {
        self.now().reward(mv)
    }

    fn play(&mut self, mv: &u64) {
        let mut next = self.now().clone();
        next.play(mv);
        self.0.push(next);
    }

    fn undo(&mut self, _: &u64) {
        self.0.pop();
    }

    fn prefers_copies(&self) -> bool {
        !UNDO
    }
}

#[test]
fn what_is_proven_is_true_with_any_threads_and_any_room() {
    let mut proofs = 0;
    for seed in 0..60 {
        let mut game = Maze::new(seed);
        game.levels = 5;
        let options = Options::new().threads(1 + seed as usize % 2).top(9);
        let options = if seed % 5 == 0 { options.hash_bytes(3000) } else { options };
        let report =
            MonteCarlo::with_options(Zero, options).search(&game, &playouts(1500)).unwrap();
        for line in &report.top {
            assert_playable(&game, &line.moves);
            let truth = oracle_of_move(&game, line.moves[0], mover(&game), 99);
            if line.value.plies().is_some() {
                assert!(
                    truth.plies().is_some() && truth.payoff() == line.value.payoff(),
                    "{game:?}"
                );
            }
        }
        if report.playouts < 1500 {
            let truth = oracle(&game, mover(&game), 99);
            assert_eq!(report.value.payoff(), truth.payoff(), "{game:?}");
            proofs += 1;
        }
    }
    assert!(proofs > 30, "{proofs}");
}

#[test]
fn the_way_back_to_the_root_changes_nothing() {
    for game in (0..12).map(Maze::new) {
        let (options, limits) = (Options::new().top(9).hash_bytes(9000), playouts(200));
        let options = options.rollouts(Some(if mover(&game) == 0 { 0.0 } else { 1.0 }));
        let search = || MonteCarlo::with_options(Zero, options.clone());
        let expected = search().search(&game, &limits).unwrap().top;
        assert_eq!(
            search().search(&Walked::<true>(vec![game.clone()]), &limits).unwrap().top,
            expected
        );
        assert_eq!(search().search(&Walked::<false>(vec![game]), &limits).unwrap().top, expected);
    }
}

#[test]
fn values_and_priors_each_lead_the_search() {
    for (sticks, has_values) in [(101, true), (102, true), (103, true), (101, false), (103, false)]
    {
        let theory = Theory { has_values, ..Theory::default() };
        let mut searcher =
            Searcher::new(theory).algorithm("mcts".parse().unwrap()).options(Options::new().top(3));
        let report = searcher.search(&Nim(sticks, 0), &playouts(60)).unwrap();
        assert_eq!(report.best_move(), Some(&(sticks % 4)));
        assert_eq!((report.playouts, report.top.iter().map(|it| it.visits).sum()), (60, 60));
        assert!(report.top[0].visits > 40, "{report:?}");
    }
}

#[test]
fn leaves_are_judged_in_batches() {
    let theory = Theory { has_values: true, ..Theory::default() };
    let mut search = MonteCarlo::with_options(theory.clone(), Options::new().batch(8));
    assert_eq!(search.search(&Nim(102, 0), &playouts(300)).unwrap().best_move(), Some(&2));
    assert_eq!(theory.largest_batch.load(Ordering::Relaxed), 8);
}

#[test]
fn a_kept_tree_serves_the_next_move() {
    let theory = Theory { has_values: true, ..Theory::default() };
    let mut search = MonteCarlo::with_options(theory, Options::new().remember(true).top(3));
    let line = search.search(&Nim(102, 0), &playouts(500)).unwrap().line().to_vec();
    let next = Nim(102 - line[0] - line[1], 0);
    let visits = |search: &mut MonteCarlo<Theory>| {
        search.search(&next, &playouts(10)).unwrap().top.iter().map(|it| it.visits).sum::<u64>()
    };
    assert!(visits(&mut search) > 100);
    search.forget();
    assert_eq!(visits(&mut search), 10);
}

#[test]
fn bad_estimates_and_settings_are_named() {
    let mut search = MonteCarlo::new(|_: &Nim, _: Player| f64::NAN);
    assert!(search.search(&Nim(50, 0), &playouts(9)).unwrap_err().to_string().contains("NaN"));
    let mut search = MonteCarlo::with_options(Zero, Options::new().rollouts(Some(2.0)));
    assert!(
        search.search(&Nim(50, 0), &playouts(9)).unwrap_err().to_string().contains("rollouts is 2")
    );
}

#[test]
fn with_no_evaluator_auto_proves_what_it_can_and_else_plays_out() {
    let (limits, far) = (Limits::new().nodes(8000), Nim(999, 0));
    let near = Searcher::new(Zero).search(&Nim(14, 0), &limits).unwrap();
    assert_eq!((near.value, near.playouts), (Nim(14, 0).value(), 0));

    let (mut searcher, banned) = (Searcher::new(Zero), [1, 3]);
    let report = searcher.search_with(&far, &limits, &banned, |_| {}).unwrap();
    assert!(report.playouts > 0 && report.nodes <= 8000, "{report:?}");
    assert_eq!(report.best_move(), Some(&2));
    assert!(
        legal_moves(&far)
            .contains(searcher.search(&far, &Limits::new().nodes(0)).unwrap().best_move().unwrap())
    );

    for options in [Options::new().exact(true), Options::new().pruning(Some(Pruning::none()))] {
        assert_eq!(Searcher::new(Zero).options(options).search(&far, &limits).unwrap().playouts, 0);
    }
    assert_eq!(searcher.search(&far, &limits.depth(3)).unwrap().playouts, 0);
}

/// The first move picks the winner, who is named only after 300 plies: too many for a proof, and few for
/// a playout. Only 7 wins.
#[derive(Clone)]
struct Verdict {
    first: u32,
    plies: u32,
}

impl Game for Verdict {
    type Move = u32;

    fn turn(&self) -> Turn {
        match self.plies {
            300 => Turn::Over(Outcome::Win(usize::from(self.first != 7))),
            plies => Turn::Player(plies as usize % 2),
        }
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        moves.extend(0..10);
    }

    fn play(&mut self, &mv: &u32) {
        self.first = if self.plies == 0 { mv } else { self.first };
        self.plies += 1;
    }
}

#[test]
fn a_stop_during_the_proof_keeps_the_move_of_the_playouts_before_it() {
    let signal = Signal::new();
    let limits = Limits::new().time(Duration::from_secs(600)).signal(signal.clone());
    let mut glanced = None;
    let report =
        Searcher::new(Zero).search_with(&Verdict { first: 0, plies: 0 }, &limits, &[], |it| {
            glanced = glanced.or(Some((it.playouts, it.best_move().copied())));
            signal.stop();
        });
    let (report, (playouts, best)) = (report.unwrap(), glanced.unwrap());
    assert_eq!((report.best_move().copied(), report.playouts), (best, playouts));
    // The first playouts have a time limit, which a busy machine may reach early.
    assert!(best == Some(7) || playouts < 200, "{report:?}");
}

/// Slow and endless. The first move decides how many moves the other player has from then on.
#[derive(Clone)]
struct Cramp {
    others_moves: Option<u8>,
    player: usize,
}

impl plywise::Game for Cramp {
    type Move = u8;

    fn turn(&self) -> plywise::Turn {
        plywise::Turn::Player(self.player)
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(0..self.others_moves.filter(|_| self.player == 1).unwrap_or(8));
    }

    fn play(&mut self, &mv: &u8) {
        std::thread::sleep(Duration::from_micros(50));
        self.others_moves.get_or_insert(if mv == 5 { 2 } else { 8 });
        self.player = 1 - self.player;
    }
}

#[test]
fn a_game_too_slow_to_play_out_is_judged_by_mobility() {
    let clock = Clock::new(Duration::from_secs(20));
    for limits in [Limits::new().time(Duration::from_millis(600)), Limits::new().clock(clock)] {
        let game = Cramp { others_moves: None, player: 0 };
        let report = plywise::Searcher::new(Zero).search(&game, &limits).unwrap();
        assert_eq!(report.best_move(), Some(&5), "{limits:?}");
    }
}
