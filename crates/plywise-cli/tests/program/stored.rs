//! Files that a release wrote, which every later one must open. They are never made again: a new
//! version of a format gets a new folder.

use std::fs;
use std::path::Path;

use plywise::Evaluator;
use plywise::eval::{Network, Weights};
use plywise::game::Inputs;
use plywise_games::draughts::{self, Brazilian, Draughts, English, International, Russian};
use plywise_games::xiangqi::{self, Xiangqi};
use plywise_games::{Notation, Rules};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{objects, run_in};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v1");

fn copy() -> TempDir {
    copy_of("v1")
}

fn copy_of(version: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let stored = Path::new(STORED).with_file_name(version);
    for file in fs::read_dir(stored).unwrap().map(Result::unwrap).filter(|it| it.path().is_file()) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

fn answer(folder: &TempDir, args: &str) -> Value {
    let run = run_in(folder, &format!("{args} --json"), "");
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{args}");
    objects(&run.out).pop().unwrap()
}

#[test]
fn a_match_resumes() {
    let (folder, stored) = (copy(), fs::read(Path::new(STORED).join("match.jsonl")).unwrap());
    let args = "match connect4 --depth 2 --second --depth_1 --games 4 --output match.jsonl";
    assert_eq!(answer(&folder, args)["games"], 4);
    let resumed = fs::read_to_string(folder.path().join("match.jsonl")).unwrap();
    assert!(resumed.as_bytes().starts_with(&stored));
    assert_eq!(resumed.lines().count(), 5);
}

#[test]
fn self_play_resumes_and_trains() {
    let args = |game| format!("selfplay {game} --depth 1 --max-plies 20 --games 64 --output .");
    let tally = answer(&copy(), &format!("{} --eval fitted", args("russian")));
    assert_eq!((&tally["new_games"], &tally["positions"]), (&0.into(), &1280.into()));
    for (game, shard) in [
        ("xiangqi", "fd2b3258-00000.games"),
        ("russian", "e9d04301-00000.games"),
        ("draughts", "15114853-00000.games"),
    ] {
        let folder = copy();
        // Today's default is another player, whose games are another run.
        assert_eq!(answer(&folder, &args(game))["new_games"], 64);
        let read = |folder: &Path| fs::read(folder.join(shard)).unwrap();
        assert!(read(folder.path()) == read(Path::new(STORED)));
        // Training plays every game through, so it fails if a move's code has changed.
        answer(&folder, &format!("train {game} --data {shard} --model table --epochs 1"));
    }
}

#[test]
fn weights_give_the_values_that_they_gave() {
    let folder = copy();
    let mut packed = flate2::read::GzDecoder::new(&include_bytes!("../stored/v1/2048.gz")[..]);
    std::io::copy(&mut packed, &mut fs::File::create(folder.path().join("2048")).unwrap()).unwrap();
    for (game, file, value) in [
        ("russian --moves c3-d4", "linear.safetensors", 17.0),
        ("russian --moves c3-d4", "network.safetensors", 96.0),
        ("xiangqi --moves h2h9", "table.safetensors", 98.0),
        ("2048 --position 2,4,0,0/0,0,0,0/0,0,0,0/0,0,0,0", "2048", 160.0),
    ] {
        let args = format!("best {game} --algorithm expectimax --depth 1 --eval {file}");
        let found = answer(&folder, &args)["value"].as_f64().unwrap();
        assert!((found - value).abs() < 1e-9, "{file} gives {found}");
    }
}

#[test]
fn tables_give_the_solvers_answer() {
    let (folder, args) = (copy(), "solve checkers --position B:WK7:B5 --nodes 1M");
    let (known, solved) =
        (answer(&folder, &format!("{args} --tablebase .")), answer(&folder, args));
    assert_eq!((&known["value"], &known["plies"]), (&solved["value"], &solved["plies"]));
    assert!(
        known["plies"].as_u64() > Some(1) && known["nodes"].as_u64() < solved["nodes"].as_u64()
    );
}

#[test]
fn a_policy_keeps_its_form() {
    let folder = copy();
    answer(&folder, "solve tictactoe --position xox/.o./.x. --policy new.json");
    let read = |name| serde_json::from_slice::<Value>(&fs::read(folder.path().join(name)).unwrap());
    assert_eq!(read("new.json").unwrap(), read("policy.json").unwrap());
}

#[test]
fn a_tuning_resumes_with_its_numbers() {
    let folder = copy_of("v2");
    let stored: Value = serde_json::from_str(include_str!("../stored/v2/tuning.json")).unwrap();
    let args = "tune russian --eval classic --games 16 --depth 2 --output tuning.json";
    let resumed = answer(&folder, args);
    for (name, number) in stored["numbers"].as_object().unwrap() {
        assert_eq!(resumed["numbers"][name].as_f64(), number.as_f64().map(f64::round), "{name}");
    }
}

#[test]
fn a_packed_network_gives_the_value_that_it_gave() {
    let board = "2,4,0,0/0,0,0,0/0,0,0,0/0,0,0,0";
    let args = format!("best 2048 --position {board} --depth 1 --eval 2048.packed");
    assert_eq!(answer(&copy_of("v2"), &args)["value"], 2528);
    let board = "0,0,0,0/0,0,0,0/1024,1024,0,0/16384,8192,4096,2";
    let args = format!("best 2048 --position {board} --depth 1 --eval 2048-last-stage.packed");
    assert_eq!(answer(&copy_of("v2"), &args)["value"], 104_096);
}

#[test]
fn a_network_has_the_policy_that_it_had() {
    let position = "2bak4/2r1an3/1ccr4b/p1R1N3p/4p4/1C3NP2/P3P3P/4B4/3CA4/3AK1BR1 w";
    let game = Xiangqi::set_up(&Rules::default(), Some(position)).unwrap();
    let weights = Weights::from_bytes(include_bytes!("../stored/v2/hunches.safetensors")).unwrap();
    let mut network = Network::on(&weights, &game, xiangqi::Encoder::Palace).unwrap();
    let moves = ["h0h8", "e6g7", "f4d5", "b4e4", "g4g5", "e0f0", "e1d2", "e2c4"];
    let mut priors = Vec::new();
    network.priors(&game, &moves.map(|mv| game.parse_move(mv).unwrap()), &mut priors);
    // Logits in 64ths of a doubling. Between powers of 2, a prior grows in a straight line.
    let prior = |it: i32| 2f32.powi(it.div_euclid(64)) * (1.0 + it.rem_euclid(64) as f32 / 64.0);
    assert_eq!(priors, [-52, -352, -202, -556, -98, -316, -147, -521].map(prior));
}

/// The distances are the solver's, which took no tables.
#[test]
fn xiangqi_tables_keep_their_order_of_positions() {
    let folder = Path::new(STORED).with_file_name("v2");
    for (ending, plies) in [
        ("3k5/4a4/9/9/9/9/9/R8/9/4K4_w", 5),
        ("4k4/9/4b4/9/9/9/9/R8/9/3K5_w", 7),
        ("4k4/9/9/9/9/9/9/R3B4/9/3K5_w", 3),
        ("3k5/4a4/9/9/9/9/9/2p6/9/4K4_b", 7),
    ] {
        let args =
            format!("solve xiangqi --position {ending} --nodes 100 --tablebase tables --json");
        assert_eq!(objects(&run_in(&folder, &args, "").out)[0]["plies"], plies, "{ending}");
    }
}

/// A stored network is only right while each of its rows stands for the same fact.
#[test]
fn rich_inputs_keep_their_numbers() {
    fn seen<G: Notation>(inputs: impl Inputs<G>, position: &str) -> Value {
        let game = G::set_up(&Rules::default(), Some(position)).unwrap();
        let mut lists = [vec![], vec![], vec![]];
        inputs.features(&game, 0, &mut lists[0]);
        inputs.features(&game, 1, &mut lists[1]);
        inputs.fresh_features(&game, &mut lists[2]);
        lists.iter_mut().for_each(|list| list.sort());
        let (name, stage) = (inputs.feature_set(&game).name, inputs.stage(&game));
        json!({ "inputs": name, "position": position, "stage": stage, "features": lists })
    }

    for stored in objects(include_str!("../stored/v2/inputs.jsonl")) {
        let (position, material) =
            (stored["position"].as_str().unwrap(), draughts::Encoder::Material);
        let now = match stored["inputs"].as_str().unwrap() {
            "xiangqi palace" => seen::<Xiangqi>(xiangqi::Encoder::Palace, position),
            "draughts material" => seen::<Draughts<International>>(material, position),
            "checkers material" => seen::<Draughts<English>>(material, position),
            "russian material" => seen::<Draughts<Russian>>(material, position),
            "brazilian material" => seen::<Draughts<Brazilian>>(material, position),
            other => panic!("no inputs are named {other}"),
        };
        assert_eq!(now, stored);
    }
}
