//! XQF, DhtmlXQ, and the plain text that sites export.

use encoding_rs::{BIG5, GBK};
use plywise::{Game, Outcome, Turn};
use plywise_games::xiangqi::Xiangqi;

use super::{moves, one, read, readings, sample};

#[test]
fn xqf_is_read_as_chinese() {
    let mut file = sample("xqf-short-gbk-title-a.xqf");
    assert_eq!(one(&file).tag("Title"), Some("例7"));
    let comment = &one(sample("xqf-gbk-taken-for-big5.xqf")).line.plies[0].comments[0];
    assert_eq!(comment, "虢（guó）国是春秋时候的一个小国，后来被晋国灭了。");

    let title = BIG5.encode("許銀川勝呂欽").0;
    file[0x50] = title.len() as u8;
    file[0x51..][..title.len()].copy_from_slice(&title);
    assert_eq!(one(file).tag("Title"), Some("許銀川勝呂欽"));
}

#[test]
fn half_a_character_at_the_end_of_a_field_is_dropped() {
    assert_eq!(one(sample("xqf-field-cut-mid-character.xqf")).tag("Date"), Some("二零零一年十月"));
    let title = "第1局 单车对光将的基本杀法练习单车对光将的基本杀法练习单车对光";
    assert_eq!(one(sample("xqf-long-title.xqf")).tag("Title"), Some(title));
}

#[test]
fn a_diagram_is_a_position_with_no_moves() {
    let diagram = &readings(sample("xqf-no-moves-root-flag.xqf"))[0];
    assert_eq!(diagram.end, "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1");
    let mate = &readings(sample("xqf-mate-diagram.xqf"))[0];
    assert_eq!(mate.end, "3k5/9/9/9/9/9/3R5/9/9/4K4 b - - 0 1");
    assert_eq!(mate.end.parse::<Xiangqi>().unwrap().turn(), Turn::Over(Outcome::Win(0)));
}

#[test]
fn dhtmlxq_may_stand_in_a_frame() {
    let text = String::from_utf8(sample("dhtmlxq-iframe.txt")).unwrap();
    let record = one(&text);
    assert_eq!((record.tag("Title"), &*moves(&record)), (Some("Demo"), "h2e2 h9g7"));
    let inner = text.replace("iFrame", "");
    assert_eq!(one(format!("[DhtmlXQiFrame]\n{inner}[/DhtmlXQiFrame]")), record);
}

#[test]
fn a_result_that_names_no_winner_is_a_star() {
    let unknown = one(sample("dhtmlxq-unknown-result.txt"));
    assert_eq!((unknown.tag("Result"), unknown.line.plies[1].comments.len()), (Some("*"), 0));
    let adjourned = one("[Result \"封棋\"] h2e2");
    assert_eq!(adjourned.tag("Result"), Some("*"));
    assert!(adjourned.line.plies[0].comments[0].contains("封棋"));
}

#[test]
fn a_sites_labels_become_tags() {
    let text = String::from_utf8(sample("text-site-export.txt")).unwrap();
    let record = one(&text);
    assert_eq!(moves(&record), "h2e2 h9g7 h0g2 i9h9");
    let tags = ["Title", "Red", "Black", "Date", "Result"].map(|it| record.tag(it).unwrap());
    assert_eq!(tags, ["甲 胜 乙", "甲", "乙", "2020.01.02", "1-0"]);
    let unsigned = text.split("棋谱由").next().unwrap();
    assert_eq!(read(GBK.encode(&[unsigned, &text, &text].concat()).0), vec![Ok(record); 3]);
    // Above a game that has tags, they are prose.
    assert_eq!(one("红方: 甲\n[Event \"Cup\"]\nh2e2").tag("Red"), None);
}

#[test]
fn a_wxf_file_is_read() {
    let text = sample("text-wxf-file.txt");
    let record = one(&text);
    assert_eq!(moves(&record), "h2e2 h9g7 h0g2 i9h9 i0h0");
    let tags = ["Red", "BlackElo", "Event", "Result"].map(|it| record.tag(it).unwrap());
    assert_eq!(tags, ["alice", "1200", "Casual ; 10m+0s", "1-0"]);
    assert_eq!(read(text.repeat(2)), vec![Ok(record); 2]);
    let ending = one("FORMAT WXF\nFEN 4k4/9/9/9/9/9/9/9/R8/3K5 w\nSTART{ 1. R9+8 }END");
    assert_eq!(moves(&ending), "a1a9");
}
