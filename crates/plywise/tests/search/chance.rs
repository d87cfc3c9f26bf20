//! The searches for chance and many players, against an oracle on seeded random games.

use std::ops::RangeInclusive;

use plywise::eval::Zero;
use plywise::game::conformance::Check;
use plywise::game::{Kind, Payoffs, key_of, legal_moves};
use plywise::search::{Behaviour, Expectimax, Mcts, Model, MonteCarlo, Options, Solver, Textbook};
use plywise::{Engine, Game, Limits, Outcome, Player, Report, Searcher, Turn, Value};

use crate::games::Nim;

/// Any mix of layers, with transpositions. The players share 10 points at the end, less any waste,
/// and in half of the games earn more on the way.
#[derive(Clone, Debug)]
struct Casino {
    seed: u64,
    players: usize,
    level: u64,
    room: u64,
    /// Multiplies the first outcome's probability.
    bias: f64,
}

const LEVELS: u64 = 7;

impl Casino {
    fn new(seed: u64) -> Casino {
        Casino { seed, players: 1 + seed as usize % 3, level: 0, room: 0, bias: 1.0 }
    }

    fn roll(&self, purpose: u64, sides: u64) -> u64 {
        key_of(&(self.seed, self.level, self.room, purpose)) % sides
    }

    fn share(&self, player: Player) -> f64 {
        let weight = |player: usize| self.roll(60 + player as u64, 1_000_003).pow(2) as f64 + 1.0;
        10.0 * weight(player) / ((0..self.players).map(weight).sum::<f64>() + 1e10)
    }

    fn most_rewards(&self) -> f64 {
        (self.seed % 2 * LEVELS.saturating_sub(self.level)) as f64
    }
}

impl Game for Casino {
    type Move = u64;

    fn turn(&self) -> Turn {
        if self.level >= LEVELS || self.level > 1 && self.roll(0, 12) == 0 {
            let payoffs: Vec<f64> = (0..self.players).map(|player| self.share(player)).collect();
            Turn::Over(Outcome::Points(Payoffs::new(&payoffs)))
        } else if self.level > 0 && self.roll(1, 5) < 2 {
            Turn::Chance
        } else {
            Turn::Player(self.roll(2, self.players as u64) as Player)
        }
    }

    fn moves(&self, moves: &mut Vec<u64>) {
        moves.extend(0..2 + self.roll(3, 3));
    }

    fn play(&mut self, mv: &u64) {
        (self.room, self.level) = (self.roll(10 + mv, 9), self.level + 1);
    }

    fn probability(&self, &outcome: &u64) -> f64 {
        let weight = |outcome| (self.roll(20 + outcome, 5) + u64::from(outcome == 0)) as f64;
        weight(outcome) / legal_moves(self).into_iter().map(weight).sum::<f64>()
            * if outcome == 0 { self.bias } else { 1.0 }
    }

    fn kind(&self) -> Kind {
        Kind::new().players(self.players).chance(true).zero_sum(false)
    }

    fn reward(&self, mv: &u64) -> f64 {
        if self.turn() == Turn::Chance {
            0.0
        } else {
            (self.seed % 2 * self.roll(30 + mv, 1000)) as f64 / 999.0
        }
    }

    fn payoff_range(&self) -> Option<RangeInclusive<f64>> {
        Some(0.0..=10.0 + self.most_rewards())
    }

    fn payoff_sum_bound(&self) -> Option<f64> {
        (!self.seed.is_multiple_of(5)).then_some(10.0 + self.most_rewards())
    }

    fn key(&self) -> Option<u64> {
        Some(key_of(&(self.level, self.room)))
    }
}

#[derive(Clone, Copy)]
struct Oracle {
    me: Player,
    others: Behaviour,
    chance: Behaviour,
    utility: fn(f64) -> f64,
}

impl Oracle {
    fn of(game: &Casino, others: Behaviour) -> Oracle {
        Oracle {
            me: game.turn().player().unwrap(),
            others,
            chance: Behaviour::Random,
            utility: |x| x,
        }
    }

    fn model(&self) -> Model {
        (0..3).fold(Model::new().chance(self.chance), |model, player| {
            model.player(player, self.others)
        })
    }

    fn after(&self, game: &Casino, mv: u64, depth: u32, mut earned: [f64; 3]) -> [f64; 3] {
        let (mut child, mover) = (game.clone(), game.turn().player());
        child.play(&mv);
        earned[mover.unwrap_or(0)] += game.reward(&mv);
        self.values(&child, depth - u32::from(mover.is_some()), earned)
    }

    fn values(&self, game: &Casino, depth: u32, earned: [f64; 3]) -> [f64; 3] {
        let (moves, mover) = (legal_moves(game), game.turn().player());
        if moves.is_empty() || depth == 0 {
            let mut totals = [0, 1, 2].map(|player| earned[player] + game.share(player));
            totals[self.me] = (self.utility)(totals[self.me]);
            return totals;
        }
        let odds = |mv: &u64| {
            if mover.is_some() { 1.0 / moves.len() as f64 } else { game.probability(mv) }
        };
        let children: Vec<_> =
            moves.iter().map(|&mv| self.after(game, mv, depth, earned)).collect();
        let first_best = |score: &dyn Fn(&[f64; 3]) -> f64| {
            *children.iter().reduce(|a, b| if score(b) > score(a) { b } else { a }).unwrap()
        };
        match (mover, if mover.is_some() { self.others } else { self.chance }) {
            (Some(player), how) if player == self.me || how == Behaviour::Selfish => {
                first_best(&|values| values[player])
            }
            (_, Behaviour::Adversary) => first_best(&|values| -values[self.me]),
            _ => [0, 1, 2].map(|player| {
                moves.iter().zip(&children).map(|(mv, values)| odds(mv) * values[player]).sum()
            }),
        }
    }

    #[track_caller]
    fn check(&self, game: &Casino, depth: u32, report: &Report<u64>) {
        let close = |found: Value, expected: f64| (found.points().unwrap() - expected).abs() < 1e-9;
        assert!(
            close(report.value, self.values(game, depth, [0.0; 3])[self.me]),
            "{game:?} at depth {depth}: {report:?}"
        );
        for line in &report.top {
            assert!(
                close(line.value, self.after(game, line.moves[0], depth, [0.0; 3])[self.me]),
                "{game:?}: {report:?}"
            );
        }
    }
}

fn cases(seeds: u64) -> impl Iterator<Item = (Casino, u32, Limits)> {
    (0..seeds).flat_map(|seed| {
        [1, 2, 3, 9].map(|depth| (Casino::new(seed), depth, Limits::new().depth(depth)))
    })
}

#[test]
fn every_expectation_search_matches_the_oracle_under_every_assumption() {
    use Behaviour::{Adversary, Random};
    let mut engines = [(0, 1), (256, 1), (1 << 20, 1), (1 << 20, 2)].map(|(bytes, threads)| {
        Expectimax::with_options(Casino::share, Options::new().hash_bytes(bytes).threads(threads))
            .unwrap()
    });
    for (game, depth, limits) in cases(120) {
        let (others, chance) = [
            (Adversary, Random),
            (Adversary, Random),
            (Random, Random),
            (Adversary, Adversary),
            (Random, Adversary),
        ][game.seed as usize % 5];
        let (name, utility): (_, fn(f64) -> f64) =
            if game.seed % 4 == 1 { ("sqrt", f64::sqrt) } else { ("linear", |x| x) };
        let oracle = Oracle { chance, utility, ..Oracle::of(&game, others) };
        let model = oracle.model().utility(name.parse().unwrap());
        for search in [
            Textbook::expectimax(),
            Textbook::star1(),
            Textbook::star2(),
            Textbook::paranoid(),
            Textbook::maxn(),
        ] {
            let search = search.model(model).top(1 + game.seed as usize % 7 / 5);
            oracle.check(&game, depth, &search.search(&game, Casino::share, &limits).unwrap());
        }
        for engine in &mut engines {
            engine.set_model(model);
            oracle.check(
                &game,
                depth,
                &engine.search(&game, &limits.clone().nodes(u64::MAX)).unwrap(),
            );
        }
    }
}

/// A casino in which somebody wins, in three endings of four.
#[derive(Clone)]
struct Contest(Casino);

impl Game for Contest {
    type Move = u64;

    fn turn(&self) -> Turn {
        match self.0.turn() {
            Turn::Over(_) if self.0.roll(4, 4) > 0 => {
                Turn::Over(Outcome::Win(self.0.roll(5, self.0.players as u64) as Player))
            }
            turn => turn,
        }
    }

    fn moves(&self, moves: &mut Vec<u64>) {
        self.0.moves(moves);
    }

    fn play(&mut self, mv: &u64) {
        self.0.play(mv);
    }

    fn kind(&self) -> Kind {
        self.0.kind()
    }

    fn reward(&self, mv: &u64) -> f64 {
        self.0.reward(mv)
    }

    fn key(&self) -> Option<u64> {
        self.0.key()
    }
}

#[test]
fn with_nothing_averaged_auto_gives_wins_and_losses_at_minimaxs_distance() {
    let share = |game: &Contest, player| game.0.share(player);
    let (mut wins, mut losses) = (0, 0);
    for (game, depth, limits) in cases(90) {
        let adversaries = Oracle::of(&game, Behaviour::Adversary);
        let model = Oracle { chance: Behaviour::Adversary, ..adversaries }.model();
        let (top, game) = (1 + game.seed as usize % 4 / 3, Contest(game));
        let expected = Textbook::minimax().model(model).top(top).search(&game, share, &limits);
        let expected = expected.unwrap();
        let options = Options::new().hash_bytes(1 << 16).top(top);
        let mut auto = Searcher::new(share).model(model).options(options);
        for limits in [limits.clone(), limits.nodes(u64::MAX)] {
            let found = auto.search(&game, &limits).unwrap();
            assert_eq!(found.top.len(), expected.top.len());
            for (found, expected) in found.top.iter().zip(&expected.top) {
                let is_right = match (found.value, expected.value) {
                    (Value::Points(a), Value::Points(b)) => (a - b).abs() < 1e-9,
                    (a, b) => a == b,
                };
                assert!(is_right, "{:?} at depth {depth}: {found:?}, not {expected:?}", game.0);
            }
        }
        wins += u32::from(matches!(expected.value, Value::Win(_)));
        losses += u32::from(matches!(expected.value, Value::Loss(_)));
    }
    assert!(wins > 20 && losses > 20, "{wins} wins and {losses} losses");
}

#[test]
fn maxn_matches_the_oracle_and_prunes_only_under_a_bound_on_the_sum() {
    let mut nodes = [[0; 2]; 2];
    for (game, depth, limits) in cases(200) {
        let report = Textbook::maxn().search(&game, Casino::share, &limits).unwrap();
        Oracle::of(&game, Behaviour::Selfish).check(&game, depth, &report);
        let counts = &mut nodes[usize::from(game.payoff_sum_bound().is_some())];
        counts[0] += report.nodes;
        counts[1] += Textbook::expectimax().search(&game, Casino::share, &limits).unwrap().nodes;
    }
    assert!(nodes[0][0] == nodes[0][1] && nodes[1][0] < nodes[1][1], "{nodes:?}");
}

#[test]
fn the_solver_gives_one_players_expected_payoff() {
    for game in (0..40).map(|seed| Casino::new(3 * seed)) {
        Check::new().games(3).game(&game).unwrap();
        Oracle::of(&game, Behaviour::Random).check(
            &game,
            9,
            &Solver::new().solve(&game, &Limits::new()).unwrap(),
        );
    }
    assert_eq!(
        Solver::with_hash_bytes(0).solve(&Casino::new(0), &Limits::new()),
        Err(plywise::Error::MemoryFull)
    );
}

#[test]
fn a_cutoff_saves_nodes_and_exact_mode_ignores_it() {
    let nodes = |options: Options| -> u64 {
        let mut engine = Expectimax::with_options(Casino::share, options).unwrap();
        (0..30)
            .map(|seed| engine.search(&Casino::new(seed), &Limits::new().depth(9)).unwrap().nodes)
            .sum()
    };
    assert!(nodes(Options::new().cutoff(0.3)) < nodes(Options::new()));
    assert_eq!(nodes(Options::new().cutoff(0.3).exact(true)), nodes(Options::new()));
}

#[test]
fn monte_carlo_closes_in_on_the_best_move() {
    assert_eq!(Mcts::new().search(&Nim(10, 0), &Limits::new()).unwrap().best_move(), Some(&2));
    let mut regret = 0.0;
    for game in (0..30).map(Casino::new) {
        let search =
            || Mcts::new().seed(1).search(&game, &Limits::new().nodes(60_000)).unwrap().top;
        let (oracle, lines) = (Oracle::of(&game, Behaviour::Selfish), search());
        assert_eq!(lines, search());
        regret += (oracle.values(&game, 9, [0.0; 3])[oracle.me]
            - oracle.after(&game, lines[0].moves[0], 9, [0.0; 3])[oracle.me])
            / 30.0;
    }
    assert!(regret < 0.1, "{regret}");
}

#[test]
fn the_full_monte_carlo_search_does_so_too() {
    let mut regret = 0.0;
    for game in (0..30).map(Casino::new) {
        let report = MonteCarlo::new(Zero).search(&game, &Limits::new().nodes(20_000)).unwrap();
        let oracle = Oracle::of(&game, Behaviour::Selfish);
        regret += oracle.values(&game, 9, [0.0; 3])[oracle.me]
            - oracle.after(&game, report.line()[0], 9, [0.0; 3])[oracle.me];
    }
    assert!(regret / 30.0 < 0.1, "{regret}");
}

#[test]
fn samples_of_chance_save_nodes_and_come_near_the_value() {
    let limits = Limits::new().depth(9);
    for game in (0..4).map(|seed| Casino::new(3 * seed)) {
        let search = |samples| {
            let mut search =
                Expectimax::with_options(Zero, Options::new().samples(samples)).unwrap();
            search.search(&game, &limits).unwrap()
        };
        let (whole, enough, few) = (search(None), search(Some(4)), search(Some(3)));
        assert_eq!((whole.value, whole.nodes), (enough.value, enough.nodes));
        assert!((few.value.payoff() - whole.value.payoff()).abs() < 0.5, "{few:?} {whole:?}");
        assert!(search(Some(1)).nodes < whole.nodes);
    }
}

fn every_search(
    game: &Casino,
    model: Model,
    limits: &Limits,
) -> [Result<Report<u64>, plywise::Error>; 5] {
    let mut engine = Expectimax::new(Zero);
    engine.set_model(model);
    [
        Textbook::expectimax().model(model).search(game, Zero, limits),
        Textbook::maxn().model(model).search(game, Zero, limits),
        engine.search(game, limits),
        Mcts::new().model(model).search(game, limits),
        Searcher::new(Zero).algorithm("mcts".parse().unwrap()).model(model).search(game, limits),
    ]
}

#[test]
fn bad_odds_and_a_utility_outside_its_domain_are_named() {
    let log = Model::new().utility("log".parse().unwrap()).banked(-99.0);
    for (bias, model, message) in [
        (0.5, Model::new(), "do not sum to 1"),
        (-1.0, Model::new(), "negative"),
        (f64::NAN, Model::new(), "NaN"),
        (1.0, log, "domain"),
    ] {
        for result in every_search(&Casino { bias, ..Casino::new(4) }, model, &Limits::new()) {
            assert!(result.unwrap_err().to_string().contains(message));
        }
    }
}

#[test]
fn with_nothing_to_spend_there_is_still_a_legal_move() {
    for result in every_search(&Casino::new(2), Model::new(), &Limits::new().nodes(0)) {
        assert!(legal_moves(&Casino::new(2)).contains(result.unwrap().best_move().unwrap()));
    }
}

#[test]
fn a_search_refuses_a_role_that_it_does_not_have() {
    let (game, limits) = (Casino::new(2), Limits::new().depth(1));
    let refusal = |search: Textbook| search.search(&game, Zero, &limits).unwrap_err().to_string();
    assert!(refusal(Textbook::alphabeta()).contains("use maxn or paranoid"));
    assert!(
        refusal(Textbook::star2().model(Oracle::of(&game, Behaviour::Selfish).model()))
            .contains("use maxn")
    );
    assert!(
        refusal(Textbook::maxn().model(Model::new().chance(Behaviour::Selfish)))
            .contains("chance has no payoff")
    );
    assert!(
        Engine::new(Zero)
            .search(&Casino::new(0), &limits)
            .unwrap_err()
            .to_string()
            .contains("use expectimax")
    );
    let alone = Textbook::minimax().search(&Casino::new(0), Zero, &limits);
    assert!(alone.unwrap_err().to_string().contains("it has chance; use expectimax"));
    let unbounded = Textbook::star1().model(Model::new().player(1, Behaviour::Random)).search(
        &Nim(9, 0),
        Zero,
        &limits,
    );
    assert!(unbounded.unwrap_err().to_string().contains("no bounds"));
}

/// Take 10 points, or roll five dice one at a time for their sum, in each round.
#[derive(Clone)]
struct Rolls {
    rounds: u8,
    dice: u8,
    points: u8,
}

impl Game for Rolls {
    /// A face, or 1 to roll and 0 to take.
    type Move = u8;

    fn kind(&self) -> Kind {
        Kind::new().players(1).chance(true).zero_sum(false)
    }

    fn turn(&self) -> Turn {
        match (self.dice, self.rounds) {
            (0, 0) => Turn::Over(Outcome::Points(Payoffs::new(&[self.points.into()]))),
            (0, _) => Turn::Player(0),
            _ => Turn::Chance,
        }
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(if self.dice > 0 { 1..=6 } else { 0..=1 });
    }

    fn play(&mut self, &mv: &u8) {
        match self.dice {
            0 => {
                (self.rounds, self.dice, self.points) =
                    (self.rounds - 1, 5 * mv, self.points + 10 * (1 - mv))
            }
            _ => (self.dice, self.points) = (self.dice - 1, self.points + mv),
        }
    }
}

#[test]
fn a_run_of_dice_is_sampled_against_the_clock_and_exact_in_the_end() {
    let points = |game: &Rolls, _| f64::from(game.points);
    let search = |rounds, nodes| {
        let game = Rolls { rounds, dice: 0, points: 0 };
        Expectimax::new(points).search(&game, &Limits::new().nodes(nodes)).unwrap()
    };
    // One roll in full is 9,330 nodes, and five dice come to 17.5.
    let hurried = search(8, 2000);
    assert!(hurried.depth >= 2 && hurried.best_move() == Some(&1), "{hurried:?}");
    assert!((search(1, 1_000_000).value.payoff() - 17.5).abs() < 1e-9);
}
