//! Self-play and training, on a Nim whose true values are known.

#[path = "learning/afterstates.rs"]
mod afterstates;
#[path = "learning/from_rules.rs"]
mod from_rules;
#[path = "learning/many_players.rs"]
mod many_players;
#[path = "learning/on_a_grid.rs"]
mod on_a_grid;

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use plywise::eval::{Linear, Network, Table, Tunable, Weights, Zero};
use plywise::game::conformance::Check;
use plywise::game::{Changes, FeatureSet, Features, Inputs};
use plywise::{Engine, Evaluator, Game, Limits, Outcome, Player, Turn, Value};
use plywise_lab::Error;
use plywise_lab::matches::{Answer, Contestant, Question, Side};
use plywise_lab::selfplay::{SelfPlay, Tally, WayToAnEnding};
use plywise_lab::training::{Data, Training};
use tempfile::{TempDir, tempdir};

/// Take one to `MOST` sticks. Whoever takes the last one wins, so with 3, a multiple of 4 is lost.
#[derive(Clone)]
struct Nim<const MOST: u16 = 3>(u16, Player);

const START: Nim = Nim(30, 0);

impl<const MOST: u16> Game for Nim<MOST> {
    type Move = u16;

    fn turn(&self) -> Turn {
        if self.0 == 0 { Turn::Over(Outcome::Win(1 - self.1)) } else { Turn::Player(self.1) }
    }

    fn moves(&self, moves: &mut Vec<u16>) {
        moves.extend(1..=self.0.min(MOST));
    }

    fn play(&mut self, taken: &u16) {
        *self = Nim(self.0 - taken, 1 - self.1);
    }

    fn key(&self) -> Option<u64> {
        Some(2 * u64::from(self.0) + self.1 as u64)
    }

    fn history_slots(&self) -> usize {
        1
    }

    fn history_slot(&self, _taken: &u16) -> usize {
        0
    }

    /// Two moves share a code, which the shards must tell apart.
    fn move_code(&self, taken: &u16) -> u16 {
        taken / 2
    }
}

impl<const MOST: u16> Features for Nim<MOST> {
    fn feature_set(&self) -> FeatureSet {
        FeatureSet::new("nim", 31)
    }

    fn features(&self, _player: Player, features: &mut Vec<u16>) {
        features.push(self.0);
    }

    /// Right only for the usual game.
    fn feature_changes(&self, taken: &u16, _player: Player, changes: &mut Changes) {
        changes.remove(self.0);
        changes.add(self.0 - taken.min(&3));
        if self.0.is_multiple_of(7) {
            changes.give_up();
        }
    }
}

/// Leaves whole fours if it can, and else loses as late as it can.
struct Perfect;

impl Contestant<Nim> for Perfect {
    fn choose(&mut self, question: &Question<'_, Nim>) -> Result<Answer<u16>, String> {
        let plies = 2 * u32::from(question.game.0 / 4);
        Ok(match question.game.0 % 4 {
            0 => Answer { mv: 1, value: Some(Value::Loss(plies)) },
            mv => Answer { mv, value: Some(Value::Win(plies + 1)) },
        })
    }
}

fn play(plan: SelfPlay, folder: &Path) -> Tally {
    let perfect = Side::new("perfect", Limits::new(), || Ok(Perfect));
    plan.random_plies(2).play("nim", &START, &perfect, folder, |_| {}).unwrap()
}

fn played(games: u64) -> TempDir {
    let folder = tempdir().unwrap();
    play(SelfPlay::new(games), folder.path());
    folder
}

fn shards(folder: &TempDir) -> Vec<(PathBuf, Vec<u8>)> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

fn contents(folder: &TempDir) -> Vec<Vec<u8>> {
    shards(folder).into_iter().map(|it| it.1).collect()
}

#[track_caller]
fn assert_refused<T>(result: Result<T, impl ToString>, reason: &str) {
    let error = result.err().expect("a refusal").to_string();
    assert!(error.contains(reason), "{error}");
}

#[track_caller]
fn assert_knows_nim(mut evaluator: impl Evaluator<Nim>) {
    for game in (1..=24).map(|sticks| Nim(sticks, usize::from(sticks % 3 == 0))) {
        evaluator.reset(&game);
        assert_eq!(evaluator.evaluate(&game, game.1) < 0.0, game.0 % 4 == 0, "{} sticks", game.0);
    }
}

#[test]
fn a_run_is_the_same_whether_whole_resumed_or_split() {
    let (whole, pieces) = (played(510), played(100));
    let [(path, bytes)] = &shards(&pieces)[..] else { panic!() };
    fs::write(path, &bytes[..bytes.len() - 3]).unwrap();
    let [one, other] = [0, 1].map(|part| SelfPlay::new(510).part(part, 2).jobs(2));
    assert_eq!((one.games(), other.games()), (260, 250));
    let (one, other) = (play(one, pieces.path()), play(other, pieces.path()));
    assert_eq!((one.games, one.earlier_games, other.games), (260, 99, 250));
    assert!(contents(&whole) == contents(&pieces));

    assert_eq!(Data::open("nim", &[&whole, &pieces]).unwrap().games(), 510);
    play(SelfPlay::new(20).seed(1), pieces.path());
    assert_eq!(Data::open("nim", &[&whole, &pieces]).unwrap().games(), 530);
}

#[test]
fn a_shard_cut_anywhere_yields_its_whole_games_and_a_warning() {
    let (two, three) = (contents(&played(2)).remove(0), played(3));
    let (path, whole) = shards(&three).remove(0);
    for (length, zeros) in (two.len() + 1..whole.len()).flat_map(|it| [(it, 0), (it, 512)]) {
        fs::write(&path, [&whole[..length], &vec![0; zeros]].concat()).unwrap();
        let data = Data::open("nim", &[&path]).unwrap();
        assert!(data.games() == 2 && data.warnings()[0].contains("cut short"), "{length}");
    }
}

#[test]
fn damaged_and_foreign_data_is_refused() {
    let folder = played(100);
    let (path, whole) = shards(&folder).remove(0);
    let data = Data::open("nim", &[&folder]).unwrap();
    assert_refused(Training::new().network(&data, &Nim::<1>(30, 0), 0, |_| {}), "is not legal");
    assert_refused(Training::new().network(&data, &START, 100, |_| {}), "multiple of 64");
    assert_refused(Data::open("kalah", &[&folder]), "holds games of \"nim\"");
    assert_refused(Data::open("nim", &[tempdir().unwrap()]), "no .games file");
    let few = played(5);
    let few_games = Data::open("nim", &[&few]).unwrap();
    assert_refused(Training::new().network(&few_games, &START, 0, |_| {}), "at least 64 games");

    let header = whole.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    for place in header..header + 200 {
        let mut bytes = whole.clone();
        bytes[place] ^= 0x10;
        fs::write(&path, bytes).unwrap();
        assert_refused(Data::open("nim", &[&folder]), "is damaged");
    }
    let later = String::from_utf8_lossy(&whole[..header]).replace("\"version\":1", "\"version\":2");
    fs::write(&path, later).unwrap();
    assert_refused(Data::open("nim", &[&folder]), "version 2");
}

#[test]
fn every_kind_of_evaluator_learns_who_wins() {
    let folder = played(300);
    let (data, training) = (Data::open("nim", &[&folder]).unwrap(), Training::new().epochs(6));
    let sign = |game: &Nim, player| if game.1 == player { 1.0 } else { -1.0 };

    let linear = Linear::new([("turn", 0.0), ("four", 0.0)], |game: &Nim, player| {
        [sign(game, player), sign(game, player) * f64::from(game.0.is_multiple_of(4))]
    });
    let fitted = training.fit(&data, &START, linear.clone(), |_| {}).unwrap().model;
    let (file, mut loaded) = (Weights::of("nim", &fitted).to_bytes(), linear);
    Weights::from_bytes(&file).unwrap().load("nim", &mut loaded).unwrap();
    assert_eq!(loaded.weights(), fitted.weights());
    assert_knows_nim(loaded);

    let mut table = Table::new([0.0; 31], |game: &Nim, player, tally| match game.1 == player {
        true => tally.add(game.0.into()),
        false => tally.subtract(game.0.into()),
    });
    assert_refused(Weights::from_bytes(&file).unwrap().load("nim", &mut table), "no tensor");
    assert_knows_nim(training.fit(&data, &START, table, |_| {}).unwrap().model);

    let trained = training.network(&data, &START, 64, |_| {}).unwrap();
    assert!(trained.curve[5].validation_loss < trained.curve[0].validation_loss / 2.0);
    let network = Network::new(&trained.model, &START).unwrap();
    Check::new().evaluator(&START, network.clone()).unwrap();
    assert_knows_nim(network);
}

#[test]
fn an_interrupted_run_resumes_to_the_same_weights() {
    let folder = played(100);
    let data = Data::open("nim", &[&folder]).unwrap();
    let training = Training::new().epochs(4).threads(2);
    let whole = training.network(&data, &START, 64, |_| {}).unwrap();

    let training = training.checkpoint(folder.path().join("checkpoint"), Duration::ZERO);
    let run = || training.network(&data, &START, 64, |it| assert!(it.done < 0.6, "interrupted"));
    assert!(catch_unwind(AssertUnwindSafe(run)).is_err());
    let other: Result<_, Error> = training.clone().seed(1).network(&data, &START, 64, |_| {});
    assert_refused(other, "not the checkpoint of a run with these games and settings");
    let resumed = training.network(&data, &START, 64, |it| assert!(it.done >= 0.5)).unwrap();
    assert!(resumed.model.to_bytes() == whole.model.to_bytes() && resumed.curve == whole.curve);
}

#[test]
fn the_check_finds_changes_that_are_wrong() {
    Check::new().features(&START).unwrap();
    assert_eq!(Check::new().features(&Nim::<4>(30, 0)).unwrap_err().method, "feature_changes");
    assert_eq!(Check::new().features(&Nim::<3>(31, 0)).unwrap_err().method, "features");
}

/// Unit 0 is 0.4 on for 5 sticks, and every other unit is off.
fn small_network(game: &str, features: usize) -> Weights<'static> {
    let tensor = |size: usize, entries: &[(usize, f32)]| {
        let mut numbers = vec![0.0f32; size];
        entries.iter().for_each(|&(place, number)| numbers[place] = number);
        numbers
    };
    let mut weights = Weights::new(Network::MODEL, game);
    weights.insert("hidden.weight", &[features, 64], &tensor(features * 64, &[(5 * 64, 0.6)]));
    weights.insert("hidden.bias", &[64], &tensor(64, &[(0, -0.2), (1, -1.0)]));
    weights.insert("output.weight", &[1, 128], &tensor(128, &[(0, 1.5), (1, 1.0), (64, -0.5)]));
    weights.insert("output.bias", &[1], &[0.25f32]);
    weights.insert("direct.weight", &[features], &tensor(features, &[(5, 3.0)]));
    weights.insert("scale", &[1], &[200.0f32]);
    weights
}

#[test]
fn a_network_computes_what_its_format_says() {
    let mut network = Network::new(&small_network("nim", 31), &START).unwrap();
    let mut value = |game: Nim, player| {
        network.reset(&game);
        network.evaluate(&game, player)
    };
    // 200 × (0.4² × (1.5 − 0.5) + 0.25), and the direct weights cancel.
    assert_eq!(
        [value(Nim(5, 1), 1), value(Nim(5, 1), 0), value(Nim(6, 0), 0)],
        [82.0, -82.0, 50.0]
    );
}

#[test]
fn weights_for_another_game_or_shape_and_damaged_ones_are_refused() {
    assert_refused(Network::new(&small_network("kalah", 31), &START), "for \"kalah\", not \"nim\"");
    assert_refused(Network::new(&small_network("nim", 32), &START), "shape [32, 64], not [31, 64]");
    for (number, reason) in [(f32::NAN, "not finite"), (2.5, "past ±1.98")] {
        let mut weights = small_network("nim", 31);
        weights.insert("hidden.bias", &[64], &[number; 64]);
        assert_refused(Network::new(&weights, &START), reason);
    }
    let whole = small_network("nim", 31).to_bytes();
    let load = |bytes: &[u8]| Network::new(&Weights::from_bytes(bytes)?, &START);
    for place in (0..700).chain((700..whole.len()).step_by(97)) {
        let mut changed = whole.clone();
        changed[place] ^= 1;
        assert!(load(&changed).is_err() && load(&whole[..place]).is_err(), "byte {place}");
    }
    assert_refused(load(b"[package]"), "not a safetensors file");
}

/// The sticks, apart for each player to move.
#[derive(Clone)]
struct ByMover;

impl Inputs<Nim> for ByMover {
    fn feature_set(&self, _game: &Nim) -> FeatureSet {
        FeatureSet::new("nim by mover", 62).stages(2).refines("nim")
    }

    fn features(&self, game: &Nim, _player: Player, features: &mut Vec<u16>) {
        features.push(31 * game.1 as u16 + game.0);
    }

    fn stage(&self, game: &Nim) -> usize {
        game.1
    }

    fn plain_feature(&self, _game: &Nim, feature: u16) -> Option<u16> {
        Some(feature % 31)
    }
}

#[test]
fn a_wider_and_richer_network_starts_with_the_values_of_its_parent() {
    let folder = played(300);
    let data = Data::open("nim", &[&folder]).unwrap();
    let parent = Training::new().lookahead(0.5).network(&data, &START, 64, |_| {}).unwrap().model;
    let compact = Network::compact(&parent).unwrap();
    assert!(compact.to_bytes().len() < parent.to_bytes().len() * 2 / 3);
    let copy = |file: &Weights<'_>, hidden| {
        let training = Training::new().epochs(1).learning_rate(0.0).from(file.to_bytes());
        training.network_on(&data, &START, &ByMover, hidden, |_| {}).map(|it| it.model)
    };
    let child = copy(&compact, 64).unwrap();
    for game in (1..=30).map(|sticks| Nim(sticks, usize::from(sticks % 3 == 0))) {
        let plain = |weights| Network::new(weights, &game).unwrap().evaluate(&game, 0);
        let rich = |weights: &Weights<'_>| {
            Network::on(weights, &game, ByMover).unwrap().evaluate(&game, 0)
        };
        let values = [plain(&compact), rich(&child), rich(&copy(&child, 64).unwrap())];
        assert_eq!(values, [plain(&parent); 3]);
    }
    let wider = copy(&parent, 128).unwrap();
    assert_knows_nim(Network::on(&wider, &START, ByMover).unwrap());
    assert_refused(copy(&wider, 64), "128 hidden units");
    assert_refused(
        Training::new().from(child.to_bytes()).network(&data, &START, 64, |_| {}),
        "not \"nim\"",
    );
}

#[test]
fn a_share_of_the_games_start_from_an_ending_and_no_forced_move_is_searched() {
    let side = Side::new("perfect", Limits::new(), || Ok(Engine::new(Zero)));
    let to_two_sticks: WayToAnEnding<Nim> = |_, _| vec![2; 14];
    let to_one_stick: WayToAnEnding<Nim> = |_, _| vec![1; 29];
    let positions = |way, share| {
        let (plan, folder) = (SelfPlay::new(20).endings(share), tempdir().unwrap());
        plan.play_with_endings("nim", &START, way, &side, folder.path(), |_| {})
            .map(|it| it.positions)
    };
    assert_eq!(positions(Some(to_two_sticks), 1.0).unwrap(), 20);
    assert_eq!(positions(Some(to_one_stick), 1.0).unwrap(), 0);
    assert!(
        (1..positions(None, 0.0).unwrap()).contains(&positions(Some(to_one_stick), 0.5).unwrap())
    );
    assert_refused(positions(None, 0.5), "no way to its endings");
}

/// A move's one feature is the sticks that it leaves, less whole fours. The set has so many.
#[derive(Clone)]
struct Remainders(usize);

impl Inputs<Nim> for Remainders {
    fn feature_set(&self, game: &Nim) -> FeatureSet {
        game.feature_set().of_moves(self.0)
    }

    fn features(&self, game: &Nim, player: Player, features: &mut Vec<u16>) {
        game.features(player, features);
    }

    fn move_features(&self, game: &Nim, moves: &[u16], mut each: impl FnMut(&[u16])) {
        moves.iter().for_each(|taken| each(&[(game.0 - taken) % 4]));
    }
}

#[test]
fn a_network_gets_a_hunch_for_the_move_that_its_teacher_chose() {
    let folder = played(300);
    let data = Data::open("nim", &[&folder]).unwrap();
    let train = |inputs| Training::new().epochs(1).network_on(&data, &START, &inputs, 64, |_| {});
    let file = Network::compact(&train(Remainders(4)).unwrap().model).unwrap().to_bytes();
    let weights = Weights::from_bytes(&file).unwrap();
    let mut network = Network::on(&weights, &START, Remainders(4)).unwrap();
    // The winner leaves whole fours, and the loser takes one stick, to lose as late as it can.
    for (sticks, taken) in [(27, 3), (11, 3), (12, 1)] {
        let mut priors = Vec::new();
        network.priors(&Nim(sticks, 0), &[1, 2, 3], &mut priors);
        let chosen = priors.remove(taken - 1);
        assert!(priors.iter().all(|it| chosen > 4.0 * it), "{chosen} {priors:?}");
    }
    assert_refused(Network::on(&weights, &START, Remainders(5)), "not I16 of shape [5]");
    assert_refused(train(Remainders(3)), "feature 3 of a move is not below 3");
    Check::new().inputs(&START, &Remainders(4)).unwrap();
    assert_refused(Check::new().inputs(&START, &Remainders(3)), "all below 3");
}
