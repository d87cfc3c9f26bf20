//! The manual's Rust. Each piece of it is part of an example, or of this file.

#[path = "../../../plywise/examples/kalah/rules.rs"]
mod kalah;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::Duration;

use kalah::{Kalah, lead};
use plywise::eval::{SelfTaught, Senses, Zero};
use plywise::explain::{Explainer, Unfold};
use plywise::game::Kind;
use plywise::{Bot, Game, Limits, Outcome, Searcher, Turn};
use plywise_cli::{Entry, Rule, Rules};
use plywise_lab::matches::{Match, Side};

const SOURCES: [&str; 10] = [
    "crates/plywise/examples/kalah/main.rs",
    "crates/plywise/examples/kalah/rules.rs",
    "crates/plywise-cli/examples/tricks/main.rs",
    "crates/plywise-cli/examples/tricks/rules.rs",
    "crates/plywise-cli/tests/program/manual.rs",
    "crates/plywise-lab/examples/learn_kalah.rs",
    "examples/chess/src/main.rs",
    "examples/othello/src/main.rs",
    "examples/othello/src/othello.rs",
    "examples/othello/src/plain.rs",
];

/// Code without what a page may leave out or lay out otherwise.
fn bare(code: &str) -> String {
    let words = code.lines().flat_map(|line| line.split("//").next().unwrap().split_whitespace());
    words.filter(|word| !word.starts_with("pub")).collect::<String>().replace(',', "")
}

#[test]
fn the_manuals_rust_is_code_that_compiles() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let source = SOURCES.map(|path| bare(&fs::read_to_string(root.join(path)).unwrap())).concat();
    let pages = fs::read_dir(root.join("docs")).unwrap().flatten();
    let text: String = pages.filter_map(|page| fs::read_to_string(page.path()).ok()).collect();
    let blocks = text.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let parts = blocks.flat_map(|it| it.split("\n\n")).flat_map(|it| it.split("..."));
    let (found, missing): (Vec<_>, Vec<_>) =
        parts.partition(|part| source.contains(bare(part).trim_matches('}')));
    assert!(found.len() > 30 && missing.is_empty(), "{missing:#?}");
}

#[test]
fn kalah_is_searched_explained_and_matched() -> Result<(), Box<dyn Error>> {
    let game = Kalah::START;
    let mut searcher = Searcher::new(lead);
    let report = searcher.search(&game, &Limits::new().time(Duration::from_millis(100)))?;
    println!("{:?} is worth {}", report.best_move(), report.value);

    let explanation = Explainer::new().explain(&Unfold::new(&game, 2).tree(lead)?)?;
    println!("{explanation}");
    let picture = explanation.svg();

    let side =
        |name, depth| Side::new(name, Limits::new().depth(depth), || Ok(Searcher::new(lead)));
    let games = Match::new(&game).pairs(50).random_plies(4);
    let standing = games.play([side("deep", 6), side("shallow", 2)], |_, _| {})?;
    println!("{:+.0} Elo", standing.score.elo());
    assert!(picture.starts_with("<svg") && standing.score.elo() > 0.0);
    Ok(())
}

#[test]
fn a_bot_moves_in_a_frame_loop() -> Result<(), plywise::Error> {
    let mut game = Kalah::START;
    let mut bot = Bot::new(Zero).level(3);
    let mut thought = bot.think(&game, Duration::from_millis(500));
    while lead(&game, 0) == 0 && game.turn() == Turn::Player(0) {
        if let Some(mv) = thought.poll() {
            game.play(&mv?);
        }
    }
    assert_eq!(thought.poll(), None);
    Ok(())
}

/// Each player passes once.
#[derive(Clone, Debug, Hash)]
struct MyGame(usize, usize);

impl MyGame {
    fn new(players: usize) -> MyGame {
        MyGame(players, 0)
    }
}

impl Game for MyGame {
    type Move = ();

    fn kind(&self) -> Kind {
        Kind::new().players(self.0)
    }

    fn turn(&self) -> Turn {
        if self.1 < self.0 { Turn::Player(self.1) } else { Turn::Over(Outcome::Draw) }
    }

    fn moves(&self, moves: &mut Vec<()>) {
        moves.push(());
    }

    fn play(&mut self, (): &()) {
        self.1 += 1;
    }
}

#[test]
fn a_plain_game_has_rules_to_vary() {
    let game = Entry::builder("mine", MyGame::new(4))
        .rules(&[Rule::new("players", "4", "how many play")], |rules| {
            rules.number("players", 2..=4).map(|count| MyGame::new(count.unwrap_or(4)))
        })
        .build();
    let start = |rule| game.position(&Rules::parse([rule]).unwrap(), None);
    assert_eq!((game.kind().players, start("players=3").unwrap().kind().players), (4, 3));
    assert!(start("players=5").unwrap_err().to_string().contains("from 2 to 4, not \"5\""));
    assert!(start("size=5").unwrap_err().to_string().contains("it has players"));
}

#[expect(dead_code, reason = "it would take five minutes to run")]
fn learn_from_rules(start: Kalah) -> Result<impl Sized, Box<dyn Error>> {
    let player =
        plywise_lab::learn::learn("hex", &start, Duration::from_secs(300), "hex.safetensors")?;
    let report =
        Searcher::new(player).search(&start, &Limits::new().time(Duration::from_millis(20)))?;
    let player =
        SelfTaught::from_bytes(&std::fs::read("hex.safetensors")?, &start, Senses::hashed())?;
    Ok((report, player))
}
