//! The catalogue's handle, and what is built on it.

use plywise::{Limits, Turn};
use plywise_app::{Level, Pace, Settings, catalogue};
use plywise_games::Rules;
use plywise_games::text::Lines;

#[test]
fn a_bad_move_leaves_the_position_as_it_was() {
    let mut position =
        catalogue::find("connect4").unwrap().position(&Rules::new(), Some("44")).unwrap();
    assert!(position.play_all("1, 2, 9").unwrap_err().to_string().starts_with("move 3: "));
    assert_eq!(position.to_string(), "44");
}

#[test]
fn a_searcher_refuses_another_games_position() {
    let position = catalogue::find("connect4").unwrap().position(&Rules::new(), None).unwrap();
    let mut searcher = catalogue::find("xiangqi").unwrap().searcher(Settings::new()).unwrap();
    assert!(
        searcher
            .search(&position, &Limits::new().depth(1))
            .unwrap_err()
            .to_string()
            .contains("another game")
    );
}

/// The wins and losses of `level` against `rival`, or against random moves.
fn duel(game: &str, level: u8, rival: Option<u8>, games: u64) -> (u64, u64) {
    let game = catalogue::find(game).unwrap();
    let mut searcher = game.searcher(Settings::new()).unwrap();
    let (mut wins, mut losses) = (0, 0);
    for seed in 0..games {
        let (mut position, me) = (game.position(&Rules::new(), None).unwrap(), seed as usize % 2);
        let mut rng = fastrand::Rng::with_seed(seed);
        while let Turn::Player(player) = position.turn() {
            let mv = match if player == me { Some(level) } else { rival } {
                Some(level) => {
                    let (level, mut pace) =
                        (Level::new(level).unwrap(), Pace::new(Limits::new().nodes(20_000), None));
                    searcher.choose_at(level, &position, &mut pace, seed).unwrap()
                }
                None => rng.choice(position.moves()),
            };
            position.play(&mv.unwrap()).unwrap();
        }
        let payoff = position.verdict().unwrap().payoffs[me];
        (wins, losses) = (wins + u64::from(payoff > 0.0), losses + u64::from(payoff < 0.0));
    }
    (wins, losses)
}

#[test]
fn the_lowest_level_can_be_beaten_and_the_highest_cannot() {
    assert!(duel("tictactoe", 1, None, 100).1 >= 10);
    assert_eq!(duel("tictactoe", Level::FULL.number(), None, 100).1, 0);
}

/// `games` has a number for each level from 2. The lowest are the most erratic, and their games the quickest.
fn assert_each_level_beats_the_one_below(game: &str, games: &[u64]) {
    for (level, &games) in (2..).zip(games) {
        let (wins, losses) = duel(game, level, Some(level - 1), games);
        assert!(wins > losses, "level {level}: {wins} wins and {losses} losses");
    }
}

#[test]
fn connect4s_levels_rise() {
    assert_each_level_beats_the_one_below("connect4", &[40; 4]);
}

#[test]
fn xiangqis_levels_rise() {
    assert_each_level_beats_the_one_below("xiangqi", &[24, 6, 6]);
}

#[test]
fn lines_read_the_same_however_they_were_saved() {
    let utf16 =
        |order: fn(u16) -> [u8; 2]| "\u{feff}a\r\n\r\n車".encode_utf16().flat_map(order).collect();
    let files: [Vec<u8>; 5] = [
        "a\n\n車".into(),
        "\u{feff}a\r\n\r\n車\r\n".into(),
        "a\r\r車\r".into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for file in files {
        // A byte at a time splits every line ending and character.
        let lines = Lines::new(std::io::BufReader::with_capacity(1, &file[..])).unwrap();
        assert_eq!(lines.map(Result::unwrap).collect::<Vec<_>>(), ["a", "", "車"]);
    }
}

#[test]
fn a_line_past_the_limit_is_one_error() {
    let text = format!("{}\n{}\nnext", "x".repeat(Lines::LONGEST), "y".repeat(3 * Lines::LONGEST));
    let lines = Lines::new(std::io::BufReader::new(text.as_bytes())).unwrap();
    assert_eq!(
        lines.map(|line| line.ok().map(|line| line.len())).collect::<Vec<_>>(),
        [Some(Lines::LONGEST), None, Some(4)]
    );
}
