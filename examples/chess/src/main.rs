//! Chess in the plywise program. docs/chess.md takes it step by step.

mod chess;
mod exchange;
mod judge;

use chess::Chess;
use cozy_chess::util::{display_san_move, display_uci_move, parse_san_move, parse_uci_move};
use cozy_chess::{Board, Move, Square};
use plywise_cli::entry::Protocol;
use plywise_cli::layout::{Layout, Piece, Place, Surface};
use plywise_cli::{Entry, Program, Style};

/// Each piece's name, and its outline in a square of 100.
const PIECES: [(&str, &str); 6] = [
    ("pawn", "M28 86q2-16 14-22l2-18a13 13 0 1 1 12 0l2 18q12 6 14 22z"),
    ("knight", "M28 86q0-18 20-38l-20 10-10-9 20-27 2-12 10 9q30 8 28 67z"),
    (
        "bishop",
        "M25 86q4-10 16-12l2-12q-20-16 3-38a7 7 0 1 1 8 0l7 7-9 13 4 3 9-11q6 16-8 26l2 12q12 2 16 12z",
    ),
    ("rook", "M24 86v-9l9-7 2-30-8-6V16h10v8h8v-8h10v8h8v-8h10v18l-8 6 2 30 9 7v9z"),
    ("queen", "M26 86l3-16-15-42 19 22 1-33 12 30 4-36 4 36 12-30 1 33 19-22-15 42 3 16z"),
    (
        "king",
        "M27 86l3-16Q4 40 30 36q10 0 16 8V28h-9v-8h9v-9h8v9h9v8h-9v16q6-8 16-8 26 4 0 34l3 16z",
    ),
];

fn name(game: &Chess, mv: &Move) -> String {
    display_uci_move(game.board(), *mv).to_string()
}

/// It takes the four fields of an EPD too.
fn read_fen(_: &Chess, text: &str) -> Result<Chess, cozy_chess::FenParseError> {
    let mut fields = Vec::from_iter(text.split_whitespace());
    fields.extend(["0", "1"].iter().take(if fields.len() == 4 { 2 } else { 0 }));
    Board::from_fen(&fields.join(" "), false).map(Chess::new)
}

fn piece(game: &Chess, (column, row): Place) -> Option<Piece> {
    let square = Square::index(usize::from(8 * (7 - row) + column));
    let (piece, colour) = game.board().piece_on(square).zip(game.board().color_on(square))?;
    let symbol = ["PNBRQK", "pnbrqk"][colour as usize].chars().nth(piece as usize)?;
    Some(Piece::new(colour as usize, PIECES[piece as usize].0, symbol))
}

/// The squares of its name, so that a king castles by going two squares.
fn clicks(game: &Chess, mv: &Move) -> Vec<Place> {
    name(game, mv).as_bytes().chunks_exact(2).map(|it| (it[0] - b'a', b'8' - it[1])).collect()
}

fn picture(piece: &Piece) -> Option<String> {
    let outline = PIECES.iter().find(|it| it.0 == piece.name)?.1;
    let fill = ["#fffdf5", "#3a3330"][piece.owner];
    Some(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><path d="{outline}" fill="{fill}" stroke="#171310" stroke-width="3" stroke-linejoin="round"/></svg>"##
    ))
}

fn main() -> std::process::ExitCode {
    let chess = Entry::builder("chess", Chess::new(Board::default()))
        .about("Chess")
        .sides(&["White", "Black"])
        .colours(&["#fffdf5", "#3a3330"])
        .positions(|game| game.board().to_string(), read_fen)
        .move_names(name)
        .notation(Style::Algebraic, |game, mv| display_san_move(game.board(), *mv).to_string())
        .read_moves(|game, text| {
            let san = || parse_san_move(game.board(), &text.replace('0', "O")).ok();
            parse_uci_move(game.board(), text).ok().or_else(san)
        })
        .grid(Layout::new(Surface::Chessboard, (8, 8)).bottom(0), piece, clicks)
        .pictures(picture)
        .evaluator("squares", "material and piece squares", judge::piece_squares())
        .clear_lead(250.0)
        .features()
        .protocols([Protocol::Uci]);
    Program::new().game(chess).run()
}

#[test]
fn the_hooks_agree_with_the_rules() {
    let (check, start) =
        (plywise::game::conformance::Check::new().games(4), Chess::new(Board::default()));
    check.game(&start).unwrap();
    check.features(&start).unwrap();
    check.evaluator(&start, judge::piece_squares()).unwrap();
}
