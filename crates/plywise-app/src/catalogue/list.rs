//! The one list of the built-in games.

use plywise::eval::{Network, NetworkOn, Weights, Zero};
use plywise::game::Features;
use plywise_games::connect4::{Connect4, Threats};
use plywise_games::draughts::{self, Draughts, International, Variant, Zones};
use plywise_games::einstein::{EinStein, Race};
use plywise_games::tictactoe::{OpenLines, TicTacToe};
use plywise_games::twenty48::{Heuristic, Learned, Twenty48};
use plywise_games::xiangqi::{Classic, Sight, Xiangqi};

use super::{Entry, EvaluatorEntry};
use crate::either::Either;
use crate::learning::Tools;
use crate::protocol::{hub, uci};
use crate::{Error, Searcher, Settings, endings, matches};

const NETWORK: &str = "a neural network that was learned from self-play";

pub(super) fn entries() -> Vec<Entry> {
    vec![
        Entry::of::<TicTacToe>("tictactoe", "Tic-tac-toe, on any board up to 15x15")
            .evaluator::<TicTacToe, OpenLines>("lines", "the lines that are still open"),
        Entry::of::<Connect4>("connect4", "Connect Four")
            .evaluator::<Connect4, Threats>("threats", "threats, their rows, and the centre"),
        Entry::xiangqi(),
        Entry::small_draughts::<draughts::English>("checkers", "English checkers, 8x8"),
        Entry::large_draughts("draughts", "International draughts, 10x10"),
        Entry::small_draughts::<draughts::Brazilian>(
            "brazilian",
            "Brazilian draughts, or warcaby, 8x8",
        )
        .aliases(&["warcaby"]),
        Entry::small_draughts::<draughts::Russian>("russian", "Russian draughts, 8x8"),
        Entry::of::<Twenty48>("2048", "2048, on boards from 2x2 to 6x6")
            .evaluator::<Twenty48, Learned>(
                "learned",
                "an n-tuple network on 4x4, and heuristic on other boards",
            )
            .evaluator::<Twenty48, Heuristic>(
                "heuristic",
                "empty cells, pairs and order, written by hand",
            )
            .evaluator::<Twenty48, Zero>("score", "only the score gained within the search")
            .weights(|bytes, settings| Ok(Searcher::new(Learned::from_bytes(bytes)?, settings))),
        Entry::of::<EinStein>("einstein", "EinStein würfelt nicht!, a race with a die")
            .evaluator::<EinStein, Race>("race", "how near the goal each roll's cube is"),
    ]
}

impl Entry {
    fn xiangqi() -> Entry {
        fn searcher(
            evaluator: Either<NetworkOn<Sight>, Classic>,
            settings: Settings,
        ) -> Result<Searcher, Error> {
            Ok(Searcher::new(evaluator, settings))
        }
        let evaluators = vec![
            EvaluatorEntry {
                name: "network",
                about: NETWORK,
                identity: "network",
                searcher: |settings| searcher(Either::First(Xiangqi::network().on(Sight::Squares)), settings),
            },
            EvaluatorEntry {
                name: "classic",
                about: "material, placement, mobility and attack, written by hand",
                identity: "classic",
                searcher: |settings| searcher(Either::Second(Classic::new()), settings),
            },
        ];
        let entry = Entry::of::<Xiangqi>("xiangqi", "Xiangqi (Chinese chess), under Asian rules")
            .protocol(&["uci", "ucci"], uci::serve, matches::uci::side)
            .weights(|bytes, settings| {
                let network = NetworkOn::among(&Weights::from_bytes(bytes)?, &Xiangqi::new(), &Sight::ALL)?;
                searcher(Either::First(network), settings)
            });
        let learning = Tools::of::<Xiangqi>().rich::<Xiangqi, Sight>().endings(Xiangqi::way_to_an_ending);
        Entry { evaluators, learning: Some(learning), clear_lead: 400.0, ..entry }
    }

    fn large_draughts(name: &'static str, about: &'static str) -> Entry {
        let searcher = |settings| {
            draughts_searcher::<International>(Either::First(Draughts::network().on(draughts::Sight::Squares)), settings)
        };
        Entry::draughts::<International>(
            name,
            about,
            EvaluatorEntry { name: "network", about: NETWORK, identity: "network", searcher },
        )
    }

    fn small_draughts<V: Variant>(name: &'static str, about: &'static str) -> Entry {
        let fitted = EvaluatorEntry {
            name: "fitted",
            about: "as classic, with weights that were fitted to self-play",
            identity: "fitted",
            searcher: |settings| {
                linear(draughts::Classic::<V>::fitted().unwrap_or_default(), settings)
            },
        };
        Entry::draughts::<V>(name, about, fitted)
    }

    fn draughts<V: Variant>(
        name: &'static str,
        about: &'static str,
        learned: EvaluatorEntry,
    ) -> Entry {
        let evaluators = vec![
            learned,
            EvaluatorEntry {
                name: "classic",
                about: "material, placement, formations and free paths, weighed by hand",
                identity: "classic",
                searcher: |settings| linear(draughts::Classic::<V>::new(), settings),
            },
            EvaluatorEntry {
                name: "zones",
                about: "pieces by how near the edge they stand",
                identity: "zones",
                searcher: |settings| {
                    draughts_searcher::<V>(Either::Second(Either::Second(Zones)), settings)
                },
            },
        ];
        let entry = Entry::of::<Draughts<V>>(name, about)
            .protocol(&["hub"], hub::serve::<V>, matches::hub::side::<V>)
            .weights(draughts_weights::<V>);
        let learning = Tools::of::<Draughts<V>>().linear::<Draughts<V>, draughts::Classic<V>>();
        let learning = learning.rich::<Draughts<V>, draughts::Sight>().endings(Draughts::<V>::way_to_an_ending);
        let tables: endings::Build = endings::build::<Draughts<V>>;
        Entry { evaluators, tables: Some(tables), learning: Some(learning), ..entry }
    }
}

fn draughts_searcher<V: Variant>(
    evaluator: Either<NetworkOn<draughts::Sight>, Either<draughts::Classic<V>, Zones>>,
    settings: Settings,
) -> Result<Searcher, Error> {
    endings::searcher::<Draughts<V>, _>(evaluator, settings)
}

fn linear<V: Variant>(
    evaluator: draughts::Classic<V>,
    settings: Settings,
) -> Result<Searcher, Error> {
    draughts_searcher(Either::Second(Either::First(evaluator)), settings)
}

fn draughts_weights<V: Variant>(bytes: &[u8], settings: Settings) -> Result<Searcher, Error> {
    let (weights, game) = (Weights::from_bytes(bytes)?, Draughts::<V>::new());
    if weights.model() == Network::MODEL {
        return draughts_searcher::<V>(Either::First(NetworkOn::among(&weights, &game, &draughts::Sight::ALL)?), settings);
    }
    let mut evaluator = draughts::Classic::<V>::new();
    weights.load(&game.feature_set().name, &mut evaluator)?;
    linear(evaluator, settings)
}
