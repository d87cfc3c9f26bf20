//! Hidden information, on matrices, Gambit files and a small game with faults to choose from.

use std::fmt::Display;
use std::hash::Hash;

use plywise::eval::Zero;
use plywise::game::conformance::Check;
use plywise::game::{Hidden, Kind, Lots};
use plywise::hidden::{Cfr, ExtensiveForm, Ismcts, Method, Mix, Strategy};
use plywise::search::{Algorithm, Dealer, Options, Solver};
use plywise::{Game, Limits, Outcome, Player, Searcher, Turn};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    /// No flaw: the second player sees all.
    TellsTheOther,
    /// No flaw: the same random numbers give other cards, but with the same odds.
    DealsInAnotherOrder,
    ShowsTheCard,
    ShowsTheCardAndCannotDeal,
    DescribesTheCard,
    ForgetsAGuess,
    MovesByTheCard,
    DealsNoGuesses,
    DealsTheTruth,
}

/// Chance hides a card from 0 to 3, of which 3 is the likeliest. The first player has two guesses.
#[derive(Clone)]
struct Guess(Vec<u8>, Flaw);

impl Game for Guess {
    type Move = u8;

    fn turn(&self) -> Turn {
        match self.0[..] {
            [] => Turn::Chance,
            [card, one, other] => {
                Turn::Over(Outcome::Win(usize::from(![one, other].contains(&card))))
            }
            _ => Turn::Player(0),
        }
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(0..4);
        if self.1 == Flaw::MovesByTheCard && self.0.first() == Some(&0) {
            moves.pop();
        }
    }

    fn play(&mut self, mv: &u8) {
        self.0.push(*mv);
    }

    fn probability(&self, card: &u8) -> f64 {
        f64::from(card + 1) / 10.0
    }

    fn kind(&self) -> Kind {
        Kind::new().chance(true).hidden(true)
    }
}

impl Hidden for Guess {
    fn information(&self, player: Player) -> impl Hash + Display {
        match self.1 {
            Flaw::TellsTheOther if player == 1 => format!("{:?}", self.0),
            Flaw::ShowsTheCard | Flaw::ShowsTheCardAndCannotDeal => format!("{:?}", self.0),
            Flaw::ForgetsAGuess => self.0.len().to_string(),
            _ => format!("{:?}", self.0.get(1..).unwrap_or_default()),
        }
    }

    fn deal(&self, _: Player, rng: &mut Lots) -> Option<Guess> {
        let mut world = self.clone();
        match self.1 {
            Flaw::ShowsTheCardAndCannotDeal | Flaw::MovesByTheCard => return None,
            Flaw::DealsTheTruth => {}
            Flaw::DealsInAnotherOrder => world.0[0] = (self.0[0] + rng.below(4) as u8) % 4,
            Flaw::DealsNoGuesses => world.0 = vec![0],
            _ => world.0[0] = [0, 1, 1, 2, 2, 2, 3, 3, 3, 3][rng.below(10)],
        }
        Some(world)
    }

    fn describe(&self, player: Player) -> String {
        let card = self.0.first().filter(|_| self.1 == Flaw::DescribesTheCard);
        format!("{} {card:?}", self.information(player))
    }
}

#[test]
fn the_check_names_each_flaw() {
    for sound in [Flaw::None, Flaw::DealsInAnotherOrder] {
        Check::new().hidden(&Guess(Vec::new(), sound)).unwrap();
    }
    for (flaw, method, word) in [
        (Flaw::ShowsTheCard, "deal", "`information` leaks"),
        (Flaw::ShowsTheCardAndCannotDeal, "information", "leaks"),
        (Flaw::DescribesTheCard, "describe", "leaks"),
        (Flaw::ForgetsAGuess, "information", "forgets"),
        (Flaw::MovesByTheCard, "moves", "other moves"),
        (Flaw::DealsNoGuesses, "deal", "does not fit"),
        (Flaw::DealsTheTruth, "deal", "peeks"),
    ] {
        let fault = Check::new().hidden(&Guess(Vec::new(), flaw)).unwrap_err();
        assert!(fault.method == method && fault.problem.contains(word), "{fault}");
    }
}

#[test]
fn solver_and_search_go_by_the_odds_and_not_by_the_card() {
    let found = Cfr::new().solve(&Guess(Vec::new(), Flaw::None)).unwrap();
    assert!((found.assessment.unwrap().values[0] - 0.4).abs() < 0.003);
    for card in 0..4 {
        let game = Guess(vec![card, 3], Flaw::None);
        assert_eq!(found.strategy.choose(&game, 0.5), Some(2));
        let report = Ismcts::new().search(&game, &Limits::new().nodes(3000)).unwrap();
        assert_eq!(report.best_move(), Some(&2));
    }
}

#[test]
fn an_evaluator_is_shown_only_dealt_worlds() {
    // No deal gives the card 9.
    let judge = |world: &Guess, player: Player| {
        assert!(world.0[0] < 4, "it was shown the true world");
        f64::from(world.0[1..].contains(&world.0[0])) * [1.0, -1.0][player]
    };
    for threads in [1, 2] {
        let searcher = Searcher::new(judge).options(Options::new().threads(threads));
        let mut searcher = searcher.dealing(Some(Dealer::new()));
        let report = searcher.search(&Guess(vec![9], Flaw::None), &Limits::new().playouts(3000));
        // The first guess shows nothing, but a search of each deal thinks that it will know the card.
        assert!(report.unwrap().value.payoff() > 0.9);
        let report = searcher.search(&Guess(vec![9, 2], Flaw::None), &Limits::new().playouts(3000));
        assert_eq!(report.unwrap().best_move(), Some(&3));
    }
}

#[test]
fn searches_that_would_peek_refuse() {
    let (game, limits) = (Guess(vec![0], Flaw::None), Limits::new().depth(2));
    let search =
        |it: &(Algorithm, _, _)| Searcher::new(Zero).algorithm(it.0).search(&game, &limits);
    let thinking = Algorithm::ALL.iter().filter(|it| it.0 != Algorithm::Random);
    for outcome in thinking.map(search).chain([Solver::new().solve(&game, &limits)]) {
        assert!(outcome.unwrap_err().to_string().contains("Searcher::hidden"));
    }
}

#[test]
fn a_start_that_is_already_dealt_is_refused() {
    let refusal = Cfr::new().solve(&Guess(vec![2], Flaw::TellsTheOther)).unwrap_err().to_string();
    assert!(refusal.contains("start before the deal"), "{refusal}");
    Cfr::new().solve(&Guess(Vec::new(), Flaw::TellsTheOther)).unwrap();
}

#[test]
fn a_game_that_forgets_is_refused_with_the_place() {
    let refusal =
        Cfr::new().solve(&Guess(Vec::new(), Flaw::ForgetsAGuess)).unwrap_err().to_string();
    assert!(refusal.starts_with("after 0, 1: the game has imperfect recall"), "{refusal}");
    let driver = "EFG 2 R \"\" { \"Driver\" }\np \"\" 1 1 \"junction\" { \"exit\" \"on\" } 0\nt \"\" 0\n\
                  p \"\" 1 1 0\nt \"\" 1 \"\" { 4 }\nt \"\" 2 \"\" { 1 }";
    let refusal = driver.parse::<ExtensiveForm>().unwrap_err().to_string();
    assert!(refusal.starts_with("line 4, column 8: the game has imperfect recall"), "{refusal}");
    assert!(refusal.contains("after \"on\" at \"junction\""), "{refusal}");
}

const DILEMMA: &str = r#"NFG 1 R "" { "Ann" "Bo" } { { "quiet" "talk" } { "quiet" "talk" } } ""
{ { "" 3, 3 } { "" 5, 0 } { "" 0, 6 } } 1 2 3 0"#;

#[test]
fn gains_and_best_replies_are_each_players_own() {
    let form: ExtensiveForm = DILEMMA.parse().unwrap();
    let quiet = |player| Mix::new(player, String::new(), vec![("quiet".into(), 1.0)]);
    let strategy = Strategy::new(vec![quiet(0), quiet(1)]).unwrap();
    let assessment = form.assess(&strategy).unwrap();
    assert_eq!((assessment.values, assessment.gains), (vec![3.0, 3.0], vec![2.0, 3.0]));
    assert_eq!(form.assess(&form.best_reply(&strategy, 1).unwrap()).unwrap().values, [0.0, 6.0]);
    assert!(!Cfr::new().method(Method::Discounted).solve(&form).unwrap().is_promised);
    assert!(Strategy::new(vec![quiet(0), quiet(0)]).is_err());
    assert!(form.assess(&Strategy::new(vec![quiet(2)]).unwrap()).is_err());
}

#[test]
fn three_players_each_have_their_own_payoffs() {
    // Each gets their own number of points for their second strategy, and the first gets 8 for the third's.
    let cell = |it: u8| format!("{} {} {} ", it % 2 + it / 4 * 8, it & 2, it / 4 * 3);
    let text =
        format!(r#"NFG 1 R "" {{ "" "" "" }} {{ 2 2 2 }} {}"#, String::from_iter((0..8).map(cell)));
    let assessment = text.parse::<ExtensiveForm>().unwrap().assess(&Strategy::default()).unwrap();
    assert_eq!((assessment.values, assessment.gains), (vec![4.5, 1.0, 1.5], vec![0.5, 1.0, 1.5]));
}

#[test]
fn faults_in_a_table_are_located() {
    for (right, wrong, message) in [
        ("1 2 3 0", "1 2 4 0", "line 2, column 45: the number of a listed outcome"),
        ("1 2 3 0", "1 2 3 0 1", "the table is already full"),
        ("5, 0", "5", "line 2, column 22: a payoff is due here"),
        ("{ \"quiet\" \"talk\" } }", "4000000000 }", "too short"),
        ("{ \"quiet\" \"talk\" } }", "}", "strategies for 1 players, not 2"),
    ] {
        let refusal =
            DILEMMA.replace(right, wrong).parse::<ExtensiveForm>().unwrap_err().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
    assert!((0..DILEMMA.len()).all(|length| DILEMMA[..length].parse::<ExtensiveForm>().is_err()));
}

/// With two rows, the value is the highest point of the lowest of the columns' lines.
fn value_of_two_rows(columns: &[[f64; 2]]) -> f64 {
    let crossings = columns.iter().flat_map(|[a, b]| {
        columns
            .iter()
            .map(move |[c, d]| (d - b) / (a - b - c + d))
            .filter(|it| (0.0..1.0).contains(it))
    });
    let worst =
        |top: f64| columns.iter().map(|[a, b]| top * a + (1.0 - top) * b).fold(f64::MAX, f64::min);
    crossings.chain([0.0, 1.0]).map(worst).fold(f64::MIN, f64::max)
}

#[test]
fn random_matrices_have_the_value_that_geometry_gives() {
    for seed in 0..20 {
        let mut rng = Lots::new(seed);
        let columns: Vec<_> = (0..5).map(|_| [rng.fraction(), rng.fraction()]).collect();
        let cells: String =
            columns.as_flattened().iter().map(|it| format!("{it} {} ", 1.0 - it)).collect();
        let form: ExtensiveForm =
            format!(r#"NFG 1 R "" {{ "" "" }} {{ 2 5 }} {cells}"#).parse().unwrap();
        for (method, target) in [
            (Method::Auto, 1e-12),
            (Method::Predictive, 1e-7),
            (Method::Discounted, 1e-4),
            (Method::Textbook, 1e-3),
        ] {
            let found = Cfr::new().method(method).exploitability(target).solve(&form).unwrap();
            let error = found.assessment.unwrap().values[0] - value_of_two_rows(&columns);
            assert!(found.is_promised && error.abs() <= 2.0 * target, "{seed}, {method}: {error}");
        }
    }
}

#[test]
#[ignore = "needs PLYWISE_SHARED"]
fn a_real_file_of_kuhn_poker_has_its_value() {
    let folder = std::path::PathBuf::from(std::env::var_os("PLYWISE_SHARED").unwrap());
    let text = std::fs::read_to_string(folder.join("trees/efg/kuhn_poker.efg")).unwrap();
    let found =
        Cfr::new().exploitability(1e-6).solve(&text.parse::<ExtensiveForm>().unwrap()).unwrap();
    assert!((found.assessment.unwrap().values[0] + 1.0 / 18.0).abs() < 2e-6);
    assert_eq!(found.strategy.mixes().len(), 12);
}
