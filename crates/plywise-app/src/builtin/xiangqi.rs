use plywise::eval::{Network, Weights};
use plywise::{Game, Player};
use plywise_games::Style;
use plywise_games::diagram::Script;
use plywise_games::layout::Piece;
use plywise_games::xiangqi::{Classic, Encoder, Xiangqi};

use crate::Position;
use crate::entry::Either::{First, Second};
use crate::entry::{Art, Entry, Protocol, Recipe, Remark, TrainingConfig, Trial};

const TRIALS: &[Trial] = &[
    Trial::Search("start", 14),
    Trial::Search("r1bak2nr/4a4/1cn1b2c1/p1p1p1pCp/9/P8/2P1P1P1P/1C2B4/4A4/RN2KABNR b", 14),
    Trial::Search("r1bak4/4a4/4b1n2/P3p1p1p/1np4c1/4P1P1P/1RP6/C1N1B1NC1/1c2A4/2BA1K3 b", 14),
    Trial::Search("2bak4/2r1an3/1ccr4b/p1R1N3p/4p4/1C3NP2/P3P3P/4B4/3CA4/3AK1BR1 w", 14),
    Trial::Search("4k1b2/4a4/1N4r2/2R6/9/9/4p3P/B2A5/9/4KA3 w", 16),
    Trial::Search("3ak4/9/5a3/9/2b3b2/2B6/3R5/9/4A4/4KA3 w", 16),
];

const CHINESE: &[(&str, &str)] = &[
    ("Xiangqi", "中国象棋"),
    ("Red", "红方"),
    ("Black", "黑方"),
    ("soldier", "兵"),
    ("advisor", "士"),
    ("elephant", "象"),
    ("horse", "马"),
    ("cannon", "炮"),
    ("chariot", "车"),
    ("general", "将"),
    ("checkmate", "将死"),
    ("stalemate", "困毙"),
    ("no capture", "自然限着"),
    ("no attackers", "双方均无进攻子力"),
    ("repetition", "重复局面"),
    ("perpetual check", "长将"),
    ("perpetual chase", "长捉"),
    ("draw-plies", "自然限着步数"),
    ("the plies without a capture that draw the game", "连续多少步未吃子判和"),
    (
        "asian, or computer, where a piece that was already under threat is not chased",
        "asian 为亚洲规则；computer 为电脑规则，原已被捉的棋子不算捉",
    ),
    ("Check.", "将军！"),
    ("The general must get out of check.", "必须应将。"),
    (
        "The way may be blocked, and no move may leave the general in check or facing the other.",
        "不能蹩马腿、塞象眼，也不能送将或让将帅照面。",
    ),
];

pub(super) fn entries() -> Vec<Entry> {
    let about = "a neural network that was learned from self-play";
    let network = Recipe::new("network", about, || First(Xiangqi::network()));
    let about = "material, placement, mobility and attack, written by hand";
    let classic = Recipe::new("classic", about, || Second(Classic::new()));
    let entry = Entry::of::<Xiangqi>("xiangqi")
        .about("Xiangqi (Chinese chess), under Asian rules")
        .colours(&["#c8372d", "#33373d"])
        .chinese(CHINESE)
        .book(include_str!("../../books/xiangqi.book"))
        .remarks(remark)
        .art(&Wood)
        .protocols([Protocol::Uci, Protocol::Ucci])
        .records(Xiangqi::rulebook())
        .evaluators(network.identity("network 4"), [classic])
        .weights(|bytes, start| {
            Ok(First(Network::among(&Weights::from_bytes(bytes)?, start, Encoder::ALL)?))
        })
        .training(TrainingConfig::new().rich::<Encoder>().endings(Xiangqi::way_to_an_ending))
        .clear_lead(560.0)
        .bench(TRIALS)
        .examples(&[
            "book xiangqi --from club.pgn --output club.book",
            "book xiangqi --grow 500 --nodes 200k --output grown.book",
            "best xiangqi --moves \"h2e2 h9g7\" --time 2s --threads 2",
            "match xiangqi --first \"--threads 2\" --clock 5s+50ms --jobs 1 --sprt 0..20",
        ]);
    vec![entry.build_with_tables().featured()]
}

fn remark(position: &Position) -> Remark {
    if !position.downcast::<Xiangqi>().is_ok_and(Game::in_danger) {
        return Remark::new().obstacle(
            "The way may be blocked, and no move may leave the general in check or facing the other.",
        );
    }
    let pieces = position.layout(Script::Native).pieces.into_iter();
    let general = pieces.filter(|it| it.name == "general" && it.owner == position.side_to_move());
    let remark = Remark::new().news("Check.").obstacle("The general must get out of check.");
    remark.ring(general.map(|it| it.place))
}

const BRUSH: &str = "KaiTi, STKaiti, 'Noto Serif CJK TC', serif";

/// Discs on the points of a board with a river and two palaces.
struct Wood;

impl Art for Wood {
    fn ground_and_ink(&self) -> (&'static str, &'static str) {
        ("#ecc98b", "#6b4418")
    }

    fn board(&self, script: Script) -> String {
        let mut path = String::from(
            "M50 50v900M850 50v900M350 50l200 200m0 -200l-200 200M350 750l200 200m0 -200l-200 200",
        );
        path.extend((0..10).map(|row| format!("M50 {}h800", 50 + 100 * row)));
        path.extend((1..8).map(|column| format!("M{} 50v400m0 100v400", 50 + 100 * column)));
        // Corner marks show where the cannons and soldiers start.
        for (x, y) in
            [(150, 250), (750, 250), (50, 350), (250, 350), (450, 350), (650, 350), (850, 350)]
        {
            for (y, across, down) in [y, 1000 - y]
                .into_iter()
                .flat_map(|y| [(y, 1, 1), (y, 1, -1), (y, -1, 1), (y, -1, -1)])
            {
                if (50..850).contains(&(x + 8 * across)) {
                    path += &format!(
                        "M{} {}v{}h{}",
                        x + 8 * across,
                        y + 24 * down,
                        -16 * down,
                        16 * across
                    );
                }
            }
        }
        let river = match script {
            Script::Native => format!(
                r##"<g fill="#6b4418" font-size="56" font-family="{BRUSH}"><text x="250" y="520">楚　河</text><text x="650" y="520">漢　界</text></g>"##
            ),
            _ => String::new(),
        };
        format!(
            r##"<g fill="none" stroke="#6b4418"><path d="{path}" stroke-width="2.5"/><rect x="41" y="41" width="818" height="918" stroke-width="5"/></g>{river}"##
        )
    }

    /// Each side counts from its own right.
    fn columns(&self, style: Style, player: Player) -> Option<&'static [&'static str]> {
        match (style, player) {
            (Style::Chinese | Style::Traditional, 0) => {
                Some(&["九", "八", "七", "六", "五", "四", "三", "二", "一"])
            }
            (Style::Wxf, 0) => Some(&["9", "8", "7", "6", "5", "4", "3", "2", "1"]),
            (Style::Chinese | Style::Traditional | Style::Wxf, _) => {
                Some(&["1", "2", "3", "4", "5", "6", "7", "8", "9"])
            }
            _ => None,
        }
    }

    fn piece(&self, Piece { owner, symbol, .. }: &Piece, script: Script) -> String {
        let ink = ["#b81d13", "#1e1e1e"][owner % 2];
        let font = if script == Script::Native { BRUSH } else { "Georgia, serif" };
        format!(
            r##"<circle cy="4" r="43" opacity=".28"/><circle r="44" fill="#fdf1d6" stroke="#8a6228" stroke-width="2"/><circle r="36" fill="none" stroke="{ink}" stroke-width="2.5"/><g font-family="{font}"><text dy=".36em" font-size="48" font-weight="700" fill="{ink}">{symbol}</text></g>"##
        )
    }
}
