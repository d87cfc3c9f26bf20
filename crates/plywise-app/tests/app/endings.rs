//! The endgame tables of draughts, and the searches that probe them.

use std::path::Path;

use plywise::game::{Indexed, legal_moves};
use plywise::search::{Algorithm, Solver};
use plywise::{Game, Limits, Turn, Value};
use plywise_app::{Position, Searcher, Settings, catalogue};
use plywise_games::draughts::{Draughts, English, International, Russian};
use plywise_games::{Notation, Rules};
use plywise_lab::tablebase::{Builder, Tablebase};
use tempfile::tempdir;

fn searcher(folder: &Path, algorithm: Algorithm) -> Searcher {
    let mut settings = Settings::new();
    (settings.tablebase, settings.algorithm) = (Some(folder.into()), algorithm);
    catalogue::find("checkers").unwrap().searcher(settings).unwrap()
}

fn position(fen: &str) -> Position {
    let rules = Rules::parse(["move-limits=off"]).unwrap();
    catalogue::find("checkers").unwrap().position(&rules, Some(fen)).unwrap()
}

fn sample<G: Indexed>(game: &G, pieces: u32, seed: u64) -> impl Iterator<Item = G> {
    let (materials, mut rng) = (game.materials(pieces), fastrand::Rng::with_seed(seed));
    let draw = move || {
        let material = *rng.choice(&materials).unwrap();
        game.position_at(material, rng.u64(..game.indices(material)))
    };
    std::iter::repeat_with(draw).flatten()
}

/// One test, so that the tables are built once.
#[test]
fn english_tables_match_the_reference_and_win_what_they_promise() {
    let (folder, start) = (tempdir().unwrap(), Draughts::<English>::new());
    let censuses = Builder::new(4).build(&start, folder.path(), |_| {}).unwrap();
    let reference = include_str!("../data/checkers-endgames.tsv").lines();
    let totals: Vec<_> = reference.filter(|row| row.contains("\tall\t")).collect();
    assert_eq!(censuses.len(), totals.len());
    for (it, row) in censuses.iter().zip(totals) {
        let numbers = format!("{}\t{}\t{}\t{}", it.wins, it.losses, it.draws, it.longest_win);
        assert!(row.starts_with(&it.pieces.to_string()) && row.ends_with(&numbers), "{numbers}");
    }

    let tables = Tablebase::open(&start, folder.path()).unwrap();
    let won = sample(&start, 4, 1).filter_map(|game| match tables.probe(&game) {
        Some(Value::Win(plies)) => Some((position(&game.position_text()), plies)),
        _ => None,
    });
    let (mut engine, limits) = (searcher(folder.path(), Algorithm::Auto), Limits::new().depth(2));
    for (mut game, plies) in won.take(200) {
        let winner = game.side_to_move();
        for _ in 0..plies {
            game.play(engine.search(&game, &limits).unwrap().best_move().unwrap()).unwrap();
        }
        assert_eq!(game.verdict().unwrap().payoffs[winner], 1.0);
    }

    // A capture leads from outside the tables into them.
    let (outside, inside) = (position("B:W14,32:B9,K1,K2"), position("W:W32:B18,K1,K2"));
    let Value::Loss(plies) = engine.look_up(&inside).unwrap().unwrap().value else { panic!() };
    assert!(plies > 4 && engine.look_up(&outside).unwrap().is_none());
    for algorithm in [Algorithm::Auto, Algorithm::AlphaBeta] {
        let report = searcher(folder.path(), algorithm).search(&outside, &limits).unwrap();
        assert_eq!(report.value, Value::Win(plies + 1));
    }

    for game in sample(&start, 4, 2).filter(|it| tables.probe(it) == Some(Value::DRAW)).take(50) {
        let mut game = position(&game.position_text());
        let report = engine.search(&game, &Limits::new().depth(4)).unwrap();
        game.play(report.best_move().unwrap()).unwrap();
        let after = engine.look_up(&game).unwrap().unwrap();
        assert_eq!([report.value, after.value], [Value::DRAW; 2], "{game}");
    }
}

#[test]
fn a_table_claims_only_the_wins_that_the_move_limits_allow() {
    let (folder, start) = (tempdir().unwrap(), Draughts::<International>::new());
    Builder::new(3).build(&start, folder.path(), |_| {}).unwrap();
    let (game, mut settings) = (catalogue::find("draughts").unwrap(), Settings::new());
    settings.tablebase = Some(folder.path().into());
    let (mut engine, mut solver) = (game.searcher(settings).unwrap(), Solver::new());
    let tables = Tablebase::open(&start, folder.path()).unwrap();
    let won = sample(&start, 3, 1).filter(|it| {
        tables.probe(it).is_some_and(|value| value.plies() == Some(3))
            && it.position_text().matches('K').count() == 3
    });
    let mut games: Vec<_> = won.take(6).map(|it| (it.position_text(), "")).collect();
    games.push(("W:WK6,K16:BK50".into(), "6-1 50-45 1-6 45-50"));
    let mut outcomes = [0; 2];
    for (fen, moves) in games {
        let mut position = game.position(&Rules::new(), Some(&fen)).unwrap();
        moves.split_whitespace().for_each(|mv| drop(position.play(mv).unwrap()));
        let truth = position.solve(&mut solver, &Limits::new()).unwrap().value;
        let known = engine.look_up(&position).unwrap();
        assert!(known.map_or(Value::DRAW, |it| it.value) == truth, "{fen}");
        assert_eq!(
            engine.search(&position, &Limits::new().depth(7)).unwrap().value,
            truth,
            "{fen}"
        );
        outcomes[usize::from(truth == Value::DRAW)] += 1;
    }
    assert!(outcomes[0] > 0 && outcomes[1] > 0, "{outcomes:?}");
}

#[test]
fn with_flying_kings_each_value_follows_from_the_moves() {
    let (folder, start) = (tempdir().unwrap(), Draughts::<Russian>::new());
    Builder::new(3).build(&start, folder.path(), |_| {}).unwrap();
    let tables = Tablebase::open(&start, folder.path()).unwrap();
    for game in sample(&start, 3, 1).take(20_000) {
        let values = legal_moves(&game).into_iter().map(|mv| {
            let mut next = game.clone();
            next.play(&mv);
            match (next.turn(), tables.probe(&next)) {
                (Turn::Over(outcome), _) => outcome.value(game.mover(), 1),
                (_, Some(Value::Win(plies))) => Value::Loss(plies + 1),
                (_, Some(Value::Loss(plies))) => Value::Win(plies + 1),
                (_, draw) => draw.unwrap(),
            }
        });
        let best = values.fold(Value::Loss(0), |a, b| if b > a { b } else { a });
        assert_eq!(tables.probe(&game), Some(best), "{game:?}");
    }
}
