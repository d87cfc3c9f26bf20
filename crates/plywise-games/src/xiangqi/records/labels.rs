//! The headers that sites write above a game in plain text: `红方: 许银川`, or WXF's `RED name`.

use crate::record::dialect::Header;
use crate::record::tags;

const CHINESE: [(&[&str], &str); 15] = [
    (&["标题", "標題"], "Title"),
    (&["分类", "分類"], "Category"),
    (&["赛事", "賽事"], "Event"),
    (&["组别", "組別"], "Section"),
    (&["轮次", "輪次"], "Round"),
    (&["台次", "臺次"], "Board"),
    (&["布局", "佈局", "开局", "開局"], "Opening"),
    (&["红方", "紅方"], "Red"),
    (&["黑方"], "Black"),
    (&["结果", "結果"], "Result"),
    (&["日期"], "Date"),
    (&["地点", "地點"], "Site"),
    (&["评论", "評論"], "Annotator"),
    (&["作者"], "Author"),
    (&["备注", "備註"], "Remark"),
];
const WXF: [&str; 10] =
    ["Title", "Event", "Site", "Date", "Round", "Red", "Black", "Result", "Author", "FEN"];

/// Takes a line if it is a label.
pub(super) fn read(header: &mut Header, line: &str) -> bool {
    if opens(line) {
        *header = Header { tags: Vec::new(), is_bare: opens_wxf(line) };
    }
    let wxf = || {
        let (word, value) = line.trim().split_once(char::is_whitespace)?;
        Some((*WXF.iter().find(|name| name.eq_ignore_ascii_case(word))?, value))
    };
    let Some((name, value)) = (if header.is_bare { wxf() } else { chinese(line) }) else {
        return false;
    };
    match value.split_once(';').filter(|_| header.is_bare && ["Red", "Black"].contains(&name)) {
        Some((player, rest)) => {
            set(header, name, player);
            set(header, &format!("{name}Elo"), rest.trim_end_matches([';', ' ']));
        }
        None => set(header, name, value),
    }
    true
}

fn set(header: &mut Header, name: &str, value: &str) {
    if !value.trim().is_empty() {
        tags::set(&mut header.tags, name, tags::one_line(value.trim()));
    }
}

fn chinese(line: &str) -> Option<(&'static str, &str)> {
    let (word, value) = line.split_once([':', '：'])?;
    Some((CHINESE.iter().find(|it| it.0.contains(&word.trim()))?.1, value))
}

fn opens_wxf(line: &str) -> bool {
    line.split_whitespace().take(3).map(str::to_ascii_uppercase).eq(["FORMAT", "WXF"])
}

/// Whether a line is the first of a header.
fn opens(line: &str) -> bool {
    opens_wxf(line) || chinese(line).is_some_and(|it| it.0 == "Title")
}

/// Whether a line ends the moves above it: the site's signature, or the next game's header.
pub(super) fn ends_moves(line: &str) -> bool {
    ["棋谱由", "棋譜由"].iter().any(|it| line.trim_start().starts_with(it)) || opens(line)
}
