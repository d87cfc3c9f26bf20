//! `learn`, on boards whose cells share their weights.

#[allow(unreachable_pub)]
#[path = "../../../../benchmarks/rust/games/breakthrough.rs"]
mod breakthrough;
#[allow(unreachable_pub)]
#[path = "../../../../benchmarks/rust/games/hex.rs"]
mod hex;
#[allow(dead_code, unreachable_pub)]
#[path = "../../../../examples/othello/src/othello.rs"]
mod othello;

use std::hash::{Hash, Hasher};
use std::time::Duration;

use plywise::eval::{SelfTaught, Senses, Weights};
use plywise::game::random_move;
use plywise::{Evaluator, Game, Outcome, Player, Turn};
use plywise_lab::learn::Learning;
use tempfile::tempdir;

const STORED: &[u8] =
    include_bytes!("../../../plywise-cli/tests/stored/v2/self-taught-grid.safetensors");

/// How a position is written down.
#[derive(Clone, Copy, Debug)]
enum Storage {
    Bitboards,
    NestedArrays,
    Options,
    /// Each stone with its ply out of four, which makes two kinds of piece for each player.
    TwoKinds,
}

#[derive(Clone, Copy, Hash)]
enum Cell {
    Empty,
    Black,
    White,
}

/// Four in a row on six columns.
#[derive(Clone)]
struct Four {
    storage: Storage,
    cells: u8,
    played: Vec<u8>,
}

impl Four {
    /// With six rows.
    fn new(storage: Storage, played: &[u8]) -> Four {
        Four { storage, cells: 36, played: played.into() }
    }

    /// With a byte for each row.
    fn stones(&self, player: Player) -> u64 {
        self.played.iter().skip(player).step_by(2).map(|cell| 1 << (cell / 6 * 8 + cell % 6)).sum()
    }

    fn ply_of(&self, cell: usize) -> Option<usize> {
        self.played.iter().position(|&it| usize::from(it) == cell)
    }
}

impl Hash for Four {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let cell =
            |cell| self.ply_of(cell).map_or(Cell::Empty, |ply| [Cell::Black, Cell::White][ply % 2]);
        let kinds = |count| {
            Vec::from_iter(
                (0..self.cells.into()).map(|it| self.ply_of(it).map(|ply| (ply % count) as u8)),
            )
        };
        match self.storage {
            Storage::Bitboards => [self.stones(0), self.stones(1)].hash(hasher),
            Storage::NestedArrays => {
                [0, 1, 2, 3, 4, 5].map(|y| [0, 1, 2, 3, 4, 5].map(|x| cell(6 * y + x))).hash(hasher)
            }
            Storage::Options => kinds(2).hash(hasher),
            Storage::TwoKinds => kinds(4).hash(hasher),
        }
        (self.played.len() % 2).hash(hasher);
    }
}

impl Game for Four {
    type Move = u8;

    fn turn(&self) -> Turn {
        let mover = self.played.len() % 2;
        let theirs = self.stones(1 - mover);
        let has_four =
            |step: &u32| (0..4).fold(theirs, |run, far| run & theirs >> (far * step)) != 0;
        match self.played.len() {
            _ if [1, 7, 8, 9].iter().any(has_four) => Turn::Over(Outcome::Win(1 - mover)),
            plies if plies == usize::from(self.cells) => Turn::Over(Outcome::Draw),
            _ => Turn::Player(mover),
        }
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend((0..self.cells).filter(|cell| !self.played.contains(cell)));
    }

    fn play(&mut self, &cell: &u8) {
        self.played.push(cell);
    }
}

fn learned(start: Four, games: u64) -> (SelfTaught<Four>, Option<[usize; 2]>) {
    let folder = tempdir().unwrap();
    let plan = Learning::new(Duration::from_secs(3600)).games(games).jobs(2);
    let file = folder.path().join("four");
    let (player, done) = plan.run("four", &start, Senses::hashed(), file, |_| {}).unwrap();
    (player, done.grid)
}

fn read(bytes: &[u8]) -> Result<SelfTaught<Four>, plywise::Error> {
    SelfTaught::from_bytes(bytes, &Four::new(Storage::Bitboards, &[]), Senses::hashed())
}

fn priors(player: &mut SelfTaught<Four>, game: &Four) -> Vec<(u8, f32)> {
    let (mut moves, mut priors) = (Vec::new(), Vec::new());
    game.moves(&mut moves);
    player.priors(game, &moves, &mut priors);
    moves.into_iter().zip(priors).collect()
}

/// Each player in turn has three of a line, in a row, a column and a diagonal.
fn assert_completes_lines(player: &mut SelfTaught<Four>) {
    let cases: [(&[u8], u8); 3] = [
        (&[12, 0, 13, 5, 15, 29], 14),
        (&[0, 8, 5, 14, 24, 26, 29], 20),
        (&[7, 5, 14, 24, 28, 11], 21),
    ];
    for (played, wanted) in cases {
        let priors = priors(player, &Four::new(Storage::Bitboards, played));
        assert!(priors.contains(&(wanted, 1.0)), "{played:?}: {priors:?}");
    }
}

#[test]
fn the_grid_is_found_however_the_board_is_stored() {
    for storage in [Storage::Bitboards, Storage::NestedArrays, Storage::Options] {
        assert_eq!(
            learned(Four { cells: 30, ..Four::new(storage, &[]) }, 1).1,
            Some([6, 5]),
            "{storage:?}"
        );
    }
}

#[test]
fn the_grid_is_found_where_pieces_move() {
    let (folder, start) = (tempdir().unwrap(), breakthrough::Breakthrough::new());
    let plan = Learning::new(Duration::from_secs(3600)).games(1).jobs(2);
    let done =
        plan.run("it", &start, Senses::hashed(), folder.path().join("it"), |_| {}).unwrap().1;
    assert_eq!(done.grid, Some([8, 8]));
}

#[test]
fn several_kinds_of_piece_are_learned_without_a_grid() {
    assert_eq!(learned(Four::new(Storage::TwoKinds, &[]), 1).1, None);
}

#[test]
fn it_learns_to_complete_a_line() {
    assert_completes_lines(&mut learned(Four::new(Storage::Bitboards, &[]), 150).0);
}

#[test]
fn a_stored_player_still_completes_a_line() {
    assert_completes_lines(&mut read(STORED).unwrap());
}

#[test]
fn what_was_seen_before_changes_nothing() {
    let (fresh, mut rng) = (read(STORED).unwrap(), fastrand::Rng::with_seed(1));
    let mut used = fresh.clone();
    for _ in 0..5 {
        let mut game = Four::new(Storage::Bitboards, &[]);
        while game.turn().player().is_some() {
            assert_eq!(used.evaluate(&game, 0), fresh.clone().evaluate(&game, 0));
            assert_eq!(priors(&mut used, &game), priors(&mut fresh.clone(), &game));
            game.play(&random_move(&game, rng.f64()).unwrap());
        }
    }
}

#[test]
fn a_damaged_grid_is_refused() {
    let mut weights = Weights::from_bytes(STORED).unwrap();
    let words: Vec<u64> = weights.get("grid", weights.shape("grid")).unwrap();
    // The width, the second view, a cell's features and states, and a move's cells. Other symmetries
    // would need other rows.
    let damages = [(0, 0), (0, u64::MAX), (3, 8), (4, 9999), (5, 3), (words.len() - 1, 36), (2, 1)];
    for (index, word) in damages {
        let mut damaged = words.clone();
        damaged[index] = word;
        weights.insert_list("grid", &damaged);
        let refusal = read(&weights.to_bytes()).unwrap_err().to_string();
        let tensor = if index == 2 { "\"cell_rows\"" } else { "\"grid\"" };
        assert!(refusal.contains(tensor), "{refusal}");
    }
    weights.insert_list("grid", &words[..words.len() - 1]);
    assert!(read(&weights.to_bytes()).is_err());
}

#[test]
#[ignore = "needs PLYWISE_SHARED"]
fn real_players_that_were_learned_with_no_grid_open() {
    let shared = std::path::PathBuf::from(std::env::var_os("PLYWISE_SHARED").unwrap());
    let read = |name| std::fs::read(shared.join(format!("own-games/learned/{name}.safetensors")));
    let (hex, mut priors) = (hex::Hex::new(), Vec::new());
    let mut player = SelfTaught::from_bytes(&read("hex").unwrap(), &hex, Senses::hashed()).unwrap();
    player.reset(&hex);
    player.priors(&hex, &[40, 0], &mut priors);
    assert!(priors[0] > priors[1], "the centre is better than an acute corner");
    SelfTaught::from_bytes(&read("othello").unwrap(), &othello::Othello::new(), Senses::hashed())
        .unwrap();
}
