use encoding_rs::{BIG5, GB18030, GBK, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use fastrand::Rng;
use plywise::Outcome;
use plywise::game::legal_moves;
use plywise_games::draughts::{Brazilian, Draughts, English, International, Russian};
use plywise_games::record::{Encoding, Line, Ply, Record, Rulebook};
use plywise_games::xiangqi::Xiangqi;
use plywise_games::{Notation, Rules, Style};

use super::{one, read, reader, readings, refusal, settled};

const AWKWARD: [&str; 8] = [
    "copied from [DhtmlXQ]",
    "one\n\ntwo",
    "a } b { c",
    "two\n[Event \"lines\"]\n% three",
    "(1-0) ; $1",
    "</p> \\\"] x",
    "{x}",
    "ends in \\",
];

fn random_line<G: Notation>(mut game: G, plies: usize, words: &[&str], rng: &mut Rng) -> Line {
    let mut line = Line::new();
    while line.plies.len() < plies
        && let Some(mv) = rng.choice(legal_moves(&game))
    {
        if rng.u8(..8) == 0 {
            line.comment(rng.choice(words).unwrap());
        }
        let mut ply = Ply::new(game.move_text(&mv));
        ply.glyphs.extend((0..rng.usize(..12).saturating_sub(9)).map(|_| rng.u8(1..20)));
        ply.variations.extend(
            (0..rng.usize(..12).saturating_sub(9))
                .map(|_| random_line(game.clone(), plies / 8, words, rng)),
        );
        ply.variations.retain(|it| !it.plies.is_empty());
        line.plies.push(ply);
        game.play(&mv);
    }
    line
}

/// Every other one starts after a move, with the second player.
fn random_records<G: Notation>(rulebook: &Rulebook, words: &[&str]) -> Vec<Record> {
    let record = |seed| {
        let (mut rng, mut start) = (Rng::with_seed(seed), G::set_up(&Rules::new(), None).unwrap());
        if seed % 2 == 1 {
            start.play(&legal_moves(&start)[0]);
        }
        let mut record = rulebook.record(&Rules::new(), Some(&start.position_text())).unwrap();
        record.set_tag("Event", rng.choice(words).unwrap().replace('\n', " "));
        record.line = random_line(start.clone(), 150, words, &mut rng);
        for ply in &record.line.plies {
            start.play(&start.parse_move(&ply.mv).unwrap());
        }
        let agreed = [None, Some(Outcome::Draw), Some(Outcome::Win(1))][seed as usize % 3];
        record.set_result(match start.turn() {
            plywise::Turn::Over(outcome) => Some(outcome),
            _ => agreed,
        });
        record
    };
    (0..4).map(record).collect()
}

fn assert_round_trips<G: Notation>(
    rulebook: &Rulebook,
    languages: &[(&'static encoding_rs::Encoding, &[&str])],
) {
    for &style in G::STYLES {
        let check = |words: &[&str], encode: &dyn Fn(&str) -> Option<Vec<u8>>| {
            let records = random_records::<G>(rulebook, words);
            let text: String = records.iter().map(|record| record.write(style).unwrap()).collect();
            // Big5 has no simplified characters.
            let Some(bytes) = encode(&text) else { return assert_eq!(style, Style::Chinese) };
            assert!(
                read(bytes).into_iter().map(|it| it.map(settled)).eq(records.into_iter().map(Ok)),
                "{style}, {words:?}:\n{text}"
            );
        };
        check(&AWKWARD, &|text| Some(text.into()));
        check(&["胜 ё é"], &|text| {
            Some(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect())
        });
        check(&["胜 ё é"], &|text| {
            Some(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect())
        });
        for (encoding, words) in languages {
            check(words, &|text| {
                Some(encoding.encode(text)).filter(|it| !it.2).map(|it| it.0.into())
            });
        }
    }
}

#[test]
fn random_games_survive_every_notation_and_encoding() {
    assert_round_trips::<Xiangqi>(
        &<Xiangqi>::rulebook(),
        &[
            (GBK, &["全国个人赛", "妙着"]),
            (GB18030, &["𠮷田先胜"]),
            (BIG5, &["許銀川勝呂欽", "好棋"]),
        ],
    );
    let european: &[(_, &[_])] = &[
        (WINDOWS_1250, &["Mistrzostwa Łodzi", "błąd, który przegrywa partię"]),
        (WINDOWS_1251, &["Чемпионат России", "ошибка"]),
        (WINDOWS_1252, &["Championnat de Liège", "coup très joli, déjà vu"]),
    ];
    assert_round_trips::<Draughts<International>>(&<Draughts<International>>::rulebook(), european);
    assert_round_trips::<Draughts<English>>(&<Draughts<English>>::rulebook(), european);
    assert_round_trips::<Draughts<Russian>>(&<Draughts<Russian>>::rulebook(), european);
    assert_round_trips::<Draughts<Brazilian>>(&<Draughts<Brazilian>>::rulebook(), european);
}

#[test]
fn a_guessed_encoding_is_told_once_unless_the_moves_bear_it_out() {
    let game = "[White \"Алексей Чижов\"]\n1. 32-28 *\n";
    let [first, second] = readings(WINDOWS_1251.encode(&game.repeat(2)).0).try_into().unwrap();
    assert_eq!(first.record, one(game));
    assert!(first.notes[0].contains("windows-1251") && first.notes[0].contains("--encoding"));
    assert!(second.notes.is_empty() && readings(game)[0].notes.is_empty());
    for (encoding, game) in [(GBK, "1. 炮二平五 马８进７"), (BIG5, "1. 炮二平五 馬８進７")]
    {
        let reading = &readings(encoding.encode(game).0)[0];
        assert_eq!((&reading.record, reading.notes.len()), (&one(game), 0));
    }
}

#[test]
fn the_encoding_is_found_however_late_it_shows() {
    let game = "[Red \"许银川\"]\n1. 炮二平五 马８进７ *\n";
    assert_eq!(one(GBK.encode(&("prose\n".repeat(100_000) + game)).0), one(game));
}

#[test]
fn utf16_with_no_mark_must_be_named() {
    let text = "[Red \"Li\"]\n1. h2e2 *\n";
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refusal(&bytes).contains("--encoding"));
    let mut named = reader(&bytes).encoding("utf-16".parse().unwrap());
    assert_eq!(named.next().unwrap().unwrap().record, one(text));
}

#[test]
fn a_named_encoding_is_used_and_held_to() {
    let first = |name: &str| {
        reader(&b"[White \"\xe9\"] 32-28"[..]).encoding(name.parse().unwrap()).next().unwrap()
    };
    assert_eq!(first("cp1251").unwrap().record.tag("White"), Some("й"));
    assert!(first("UTF-8").unwrap_err().reason.contains("not text in UTF-8"));
}

#[test]
fn moves_in_a_wrongly_guessed_encoding_are_refused() {
    // No one encoding fits these files.
    for text in ["[Red \"许银川\"]\n1. 炮二平五 马８进７ *\n", "1. 炮二平五 马８进７ *\n"]
    {
        let games = read([&GBK.encode(text).0, text.as_bytes(), b"\xff"].concat());
        assert!(!games.is_empty());
        assert!(games.into_iter().all(|it| it.unwrap_err().reason.contains("--encoding")));
    }
}

#[test]
fn a_damaged_line_costs_only_its_game() {
    let text = "[Event \"全国象棋个人锦标赛#\"]\n[Red \"谢业\"]\n1. 炮二平五 马８进７ *\n";
    for (bytes, name) in [(text.as_bytes(), "UTF-8"), (&GBK.encode(text).0, "GBK")] {
        let damaged: Vec<_> = bytes.iter().map(|&it| if it == b'#' { 0xff } else { it }).collect();
        let file = [&damaged, bytes].concat();
        assert!(refusal(&file).contains("--encoding"));
        let mut games = reader(&file).encoding(name.parse().unwrap());
        let fault = games.next().unwrap().unwrap_err().to_string();
        assert!(fault.contains(&format!("line 1: the line is not text in {name}")));
        assert_eq!(games.next().unwrap().unwrap().record, one(text));
    }
}

#[test]
fn text_is_encoded_whole_or_not_at_all() {
    let encode = |name: &str, text| name.parse::<Encoding>().unwrap().encode(text);
    assert_eq!(encode("gbk", "炮二平五").unwrap(), b"\xc5\xda\xb6\xfe\xc6\xbd\xce\xe5");
    assert!(encode("big5", "炮二进五").unwrap_err().to_string().contains("Big5 has no '进'"));
    assert!(encode("utf-16", "a").is_err());
}

#[test]
fn control_characters_are_written_as_text() {
    let text = one(super::sample("escape-comment.pgn")).write(Style::Usual).unwrap();
    assert!(text.contains(r"{\x1b]0;TITLE\x07\x1b[31mred}"), "{text:?}");
    let text =
        one("[Red \"\u{9b}\u{1b}\"] h2e2 {\u{9b}2J\u{7}\u{7f}}").write(Style::Usual).unwrap();
    assert!(!text.replace('\n', "").contains(char::is_control), "{text:?}");
}

#[test]
fn an_ambiguous_capture_is_written_in_full() {
    let record = one("[GameType \"20\"] [FEN \"W:WK4:B13,20,32,37\"] 4x27x15 *");
    assert!(record.write(Style::Usual).unwrap().contains("1. 4x27x38x15 *"));
    assert!(record.write(Style::Wxf).is_err());
}

#[test]
fn a_long_tag_that_holds_a_quote_and_a_bracket_is_read_back() {
    let (mut record, value) = (
        Xiangqi::rulebook().record(&Rules::new(), None).unwrap(),
        "\"] x".repeat(2) + &"y".repeat(2000),
    );
    record.set_tag("Note", &value);
    let text = record.write(Style::Usual).unwrap();
    let again = reader(text.as_bytes()).next().unwrap().unwrap().record;
    assert_eq!(again.tag("Note"), Some(&*value));
}

#[test]
fn a_tag_may_quote_the_mark_of_another_format() {
    let record = one("[Event \"[DhtmlXQ]\"]\n1. h2e2 *");
    assert_eq!((record.tag("Event"), record.moves().count()), (Some("[DhtmlXQ]"), 1));
}

#[test]
fn a_game_that_is_only_a_comment_is_read_back() {
    let mut record = Draughts::<Russian>::rulebook().record(&Rules::new(), None).unwrap();
    record.tags.clear();
    record.line.comment("all there is");
    let text = record.write(Style::Usual).unwrap();
    let again = reader(text.as_bytes()).game("russian").unwrap().next().unwrap().unwrap();
    assert_eq!(again.record.line, record.line);
}
