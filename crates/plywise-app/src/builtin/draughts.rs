use std::marker::PhantomData;

use plywise::Game;
use plywise::eval::{Network, Weights};
use plywise::game::Features;
use plywise_games::Notation;
use plywise_games::draughts::{
    Brazilian, Classic, Draughts, Encoder, English, International, Russian, Variant, Zones,
};

use crate::entry::Either::{self, First, Second};
use crate::entry::{Builder, Entry, Protocol, Recipe, Remark, Spelling, TrainingConfig, Trial};
use crate::{Error, Position};

type Judge<V> = Either<Network<Encoder>, Either<Classic<V>, Zones>>;

const WHITE: &str = "#f4f1ea";
const BLACK: &str = "#33373d";

const CHINESE: &[(&str, &str)] = &[
    ("English checkers", "英式跳棋"),
    ("International draughts", "国际跳棋"),
    ("Brazilian draughts", "巴西跳棋"),
    ("Russian draughts", "俄罗斯跳棋"),
    ("White", "白方"),
    ("Black", "黑方"),
    ("man", "兵"),
    ("king", "王"),
    ("no pieces", "棋子被吃光"),
    ("no moves", "无子可动"),
    ("repetition", "重复局面"),
    ("only kings have moved", "双方只走王"),
    ("the ending's move limit", "达到残局限着"),
    ("move-limits", "限着规则"),
    ("off sets aside the draws by a count of moves", "填 off 则不按步数判和"),
    ("A capture is compulsory.", "有吃必吃。"),
    (
        "A capture must be finished, and must take as many pieces as possible.",
        "必须连续吃完，且选吃子最多的走法。",
    ),
    ("A capture must be finished.", "必须连续吃完。"),
];

pub(super) fn entries() -> Vec<Entry> {
    vec![
        entry::<English>("checkers", "english", "network 2")
            .about("English checkers, 8x8")
            .book(include_str!("../../books/checkers.book"))
            .clear_lead(65.0)
            .colours(&[BLACK, WHITE])
            .bench(&[Trial::Search("start", 20)])
            .examples(&[
                "match checkers --second \"--eval zones\" --nodes 20k",
                "convert problems.pdn --game checkers --json",
            ])
            .build_with_tables(),
        entry::<International>("draughts", "normal", "network 4")
            .about("International draughts, 10x10")
            .book(include_str!("../../books/draughts.book"))
            .clear_lead(145.0)
            .bench(&[
                Trial::Search("start", 18),
                Trial::Search("W:W25,27,28,30,32-35,37,38:B12-14,16,18,19,21,23,24,26", 20),
            ])
            .examples(&[
                "match draughts --second \"--command 'dame hub'\" --time 50ms --output games.jsonl",
            ])
            .build_with_tables(),
        entry::<Brazilian>("brazilian", "brazilian", "network 2")
            .about("Brazilian draughts, or warcaby, 8x8")
            .book(include_str!("../../books/brazilian.book"))
            .clear_lead(115.0)
            .aliases(&["warcaby"])
            .bench(&[])
            .build_with_tables(),
        entry::<Russian>("russian", "russian", "network 2")
            .about("Russian draughts, 8x8")
            .book(include_str!("../../books/russian.book"))
            .clear_lead(95.0)
            .bench(&[Trial::Search("W:WKa1,Kc1,e3,g3:BKh4,d6,b6", 12)])
            .examples(&[
                "selfplay russian --games 5k --output games",
                "train russian --data games --output mine.safetensors",
            ])
            .build_with_tables(),
    ]
}

/// `variant` is Hub's name for the game, and `identity` that of its network.
fn entry<V: Variant>(
    name: &'static str,
    variant: &'static str,
    identity: &'static str,
) -> Builder<Draughts<V>, Draughts<V>, Judge<V>> {
    let about = "a neural network that was learned from self-play";
    let network = Recipe::new("network", about, || First(Draughts::<V>::network()));
    let about = "as classic, with weights that were fitted to self-play";
    let fitted = Classic::<V>::fitted()
        .map(|it| Recipe::new("fitted", about, move || Second(First(it.clone()))));
    let about = "material, placement, formations and free paths, weighed by hand";
    let classic = Recipe::new("classic", about, || Second(First(Classic::new())));
    let about = "pieces by how near the edge they stand";
    let zones = Recipe::new("zones", about, || Second(Second(Zones)));
    let takes_most = matches!(variant, "normal" | "brazilian");
    let training = TrainingConfig::new().rich::<Encoder>().linear::<Classic<V>>();
    Entry::of::<Draughts<V>>(name)
        .chinese(CHINESE)
        .remarks(if takes_most { remark::<V, true> } else { remark::<V, false> })
        .colours(&[WHITE, BLACK])
        .protocols([Protocol::Hub { variant, spelling: &HubSpelling::<V>(PhantomData) }])
        .records(Draughts::<V>::rulebook())
        .evaluators(network.identity(identity), fitted.into_iter().chain([classic, zones]))
        .weights(read_weights)
        .training(training.endings(Draughts::<V>::way_to_an_ending))
}

fn remark<V: Variant, const TAKES_MOST: bool>(position: &Position) -> Remark {
    if !position.downcast::<Draughts<V>>().is_ok_and(Game::in_danger) {
        return Remark::new();
    }
    Remark::new().news("A capture is compulsory.").obstacle(match TAKES_MOST {
        true => "A capture must be finished, and must take as many pieces as possible.",
        false => "A capture must be finished.",
    })
}

fn read_weights<V: Variant>(bytes: &[u8], start: &Draughts<V>) -> Result<Judge<V>, Error> {
    let weights = Weights::from_bytes(bytes)?;
    if weights.model() == Network::MODEL {
        return Ok(First(Network::among(&weights, start, Encoder::ALL)?));
    }
    let mut classic = Classic::<V>::new();
    weights.load(&start.feature_set().name, &mut classic)?;
    Ok(Second(First(classic)))
}

struct HubSpelling<V>(PhantomData<V>);

impl<V: Variant> Spelling for HubSpelling<V> {
    fn read_position(&self, text: &str) -> Result<String, Error> {
        Ok(Draughts::<V>::from_hub(text)?.position_text())
    }

    fn write_position(&self, position: &Position) -> Result<String, Error> {
        Ok(position.downcast::<Draughts<V>>()?.hub_text())
    }

    fn read_move(&self, position: &Position, text: &str) -> Result<String, Error> {
        let game = position.downcast::<Draughts<V>>()?;
        Ok(game.move_text(&game.parse_hub_move(text)?))
    }

    fn write_move(&self, position: &Position, mv: &str) -> Result<String, Error> {
        let game = position.downcast::<Draughts<V>>()?;
        Ok(game.hub_move_text(&game.parse_move(mv)?))
    }
}
