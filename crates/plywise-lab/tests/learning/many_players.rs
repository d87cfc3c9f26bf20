//! `learn`, for one player and for many, with lists and hidden cards.

#[allow(dead_code, unreachable_pub)]
#[path = "../../../../examples/hearts/src/hearts.rs"]
mod hearts;
#[allow(unreachable_pub)]
#[path = "../../../../benchmarks/rust/games/piles.rs"]
mod piles;
#[allow(dead_code, unreachable_pub)]
#[path = "../../../../benchmarks/rust/games/splendor.rs"]
mod splendor;

use std::hash::Hash;
use std::time::Duration;

use hearts::Hearts;
use plywise::eval::{SelfTaught, Senses, Weights};
use plywise::game::{Hidden, Kind, Lots, Payoffs, random_move};
use plywise::internal::Parameters;
use plywise::search::{Options, Signal};
use plywise::{Bot, Evaluator, Game, Limits, Outcome, Player, Searcher, Turn};
use plywise_lab::learn::{Learning, learn};
use tempfile::tempdir;

const STORED: &[u8] =
    include_bytes!("../../../plywise-cli/tests/stored/v2/self-taught-seats.safetensors");

/// The network at this share of a run, whether or not it has beaten the rules alone.
fn network<G: Game<Move: Send> + Send + Sync>(
    start: &G,
    senses: Senses<G>,
    games: u64,
    share: f64,
) -> SelfTaught<G> {
    let (folder, signal) = (tempdir().unwrap(), Signal::new());
    let plan = Learning::new(Duration::from_secs(3600)).games(games).jobs(2).signal(signal.clone());
    let file = folder.path().join("it");
    plan.run("it", start, senses, &file, |it| {
        if it.done > share {
            signal.stop()
        }
    })
    .unwrap();
    let bytes = std::fs::read(file).unwrap();
    let mut parameters = Parameters::from_weights(&Weights::from_bytes(&bytes).unwrap()).unwrap();
    parameters.advice = plywise::eval::Advice::new();
    parameters.player(senses)
}

#[derive(Clone, Copy, Hash)]
enum Pay {
    Winner,
    Own,
    Shared,
}

/// In turn, each takes a card from 1 to 9, until all have two.
#[derive(Clone, Hash)]
struct Draft {
    pool: Vec<u8>,
    hands: Vec<Vec<u8>>,
    mover: Player,
    pay: Pay,
}

impl Draft {
    fn new(players: usize, pay: Pay, taken: &[u8]) -> Draft {
        let mut game =
            Draft { pool: (1..=9).collect(), hands: vec![Vec::new(); players], mover: 0, pay };
        taken.iter().for_each(|card| game.play(card));
        game
    }
}

impl Game for Draft {
    type Move = u8;

    fn kind(&self) -> Kind {
        Kind::new().players(self.hands.len()).zero_sum(matches!(self.pay, Pay::Winner))
    }

    fn turn(&self) -> Turn {
        let sum = |player: Player| self.hands[player].iter().sum::<u8>();
        let sums = (0..self.hands.len()).map(|it| f64::from(sum(it)));
        let points = |points: Vec<f64>| Turn::Over(Outcome::Points(Payoffs::new(&points)));
        match self.pay {
            _ if self.hands[self.mover].len() < 2 => Turn::Player(self.mover),
            Pay::Winner => {
                Turn::Over(Outcome::Win((0..sums.len()).max_by_key(|&it| sum(it)).unwrap()))
            }
            Pay::Own => points(sums.collect()),
            Pay::Shared => points(vec![sums.sum(); self.hands.len()]),
        }
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(&self.pool);
    }

    fn play(&mut self, card: &u8) {
        self.pool.retain(|it| it != card);
        self.hands[self.mover].push(*card);
        self.mover = (self.mover + 1) % self.hands.len();
    }
}

fn values(players: usize, pay: Pay, taken: &[u8]) -> Vec<f64> {
    let mut player = network(&Draft::new(players, pay, &[]), Senses::hashed(), 8000, 0.85);
    let mut values = vec![0.0; players];
    player.expectations(&Draft::new(players, pay, taken), &mut values);
    values
}

#[test]
fn each_player_has_a_value_of_their_own() {
    // The second takes 8 next, the third 7 and the first 6.
    let found = values(3, Pay::Own, &[1, 9, 4, 2]);
    assert!(found.iter().zip([3.0, 17.0, 11.0]).all(|(a, b)| (a - b).abs() < 2.5), "{found:?}");
    let found = values(3, Pay::Winner, &[1, 9, 4, 2]);
    assert!(found[1] > 0.5 && found.iter().sum::<f64>().abs() < 1e-3, "{found:?}");
}

#[test]
fn a_puzzle_and_a_team_learn_to_take_the_highest_cards() {
    for (players, best) in [(1, 17.0), (3, 39.0)] {
        let mut game = Draft::new(players, Pay::Shared, &[]);
        let mut player = network(&game, Senses::hashed(), 8000, 0.85);
        while game.turn().player().is_some() {
            let mut priors = Vec::new();
            player.priors(&game, &game.pool, &mut priors);
            game.play(&game.pool[priors.iter().position(|&it| it == 1.0).unwrap()].clone());
        }
        // Random play takes 5 points a card.
        let total = f64::from(game.hands.iter().flatten().sum::<u8>());
        assert!(total > 0.9 * best, "{:?}", game.hands);
    }
}

fn assert_never_peeks<G: Hidden<Move: Send> + Hash + Send>(mut game: G, player: SelfTaught<G>) {
    let (mut rng, mut compared) = (Lots::new(1), 0);
    let options = Options::new().top(99).remember(true);
    let mut searchers =
        [(); 2].map(|()| Searcher::new(player.clone()).hidden().options(options.clone()));
    while let Some(mv) = random_move(&game, rng.fraction()) {
        if let Turn::Player(mover) = game.turn() {
            let worlds = [&game, &game.deal(mover, &mut rng).unwrap()];
            let [one, other] = [0, 1].map(|it| {
                searchers[it].search(worlds[it], &Limits::new().playouts(20)).unwrap().top
            });
            assert_eq!(one, other);
            assert_ne!(player.clone().evaluate(&game, 0), 0.0);
            compared +=
                usize::from(plywise::game::key_of(worlds[0]) != plywise::game::key_of(worlds[1]));
        }
        game.play(&mv);
    }
    assert!(compared > 3);
}

#[test]
fn a_learned_player_plays_alike_in_worlds_that_look_alike() {
    assert_never_peeks(Hearts::default(), stored());
    let (piles, splendor) = (piles::Piles::new(), splendor::Splendor::new(3, true));
    assert_never_peeks(piles.clone(), network(&piles, Senses::hashed().hidden(), 400, 0.02));
    assert_never_peeks(splendor.clone(), network(&splendor, Senses::hashed().hidden(), 100, 0.02));
}

#[test]
fn a_bot_plays_alike_in_worlds_that_look_alike_at_every_level() {
    let (mut game, mut rng) = (Hearts::default(), Lots::new(3));
    (0..56).for_each(|_| game.play(&random_move(&game, rng.fraction()).unwrap()));
    let other = game.deal(game.turn().player().unwrap(), &mut rng).unwrap();
    for level in 1..=6 {
        let [one, other] = [&game, &other].map(|world| {
            let mut bot =
                Bot::learned(STORED, &Hearts::default()).unwrap().hidden().level(level).seed(5);
            [(); 8].map(|()| bot.think(world, Limits::new().playouts(30)).wait().unwrap())
        });
        assert_eq!(one, other);
    }
}

#[test]
fn a_puzzle_is_rated_by_its_mean_score() {
    let (folder, start) = (tempdir().unwrap(), Draft::new(1, Pay::Shared, &[]));
    let plan = Learning::new(Duration::from_secs(3600)).games(200).jobs(1);
    let done =
        plan.run("it", &start, Senses::hashed(), folder.path().join("it"), |_| {}).unwrap().1;
    assert_eq!(done.mean_score, Some(17.0));
}

#[test]
fn a_hidden_game_is_told_how_to_be_learned() {
    let folder = tempdir().unwrap();
    let refusal = learn("hearts", &Hearts::default(), Duration::ZERO, folder.path().join("it"));
    assert!(refusal.unwrap_err().to_string().contains("learn_hidden"));
}

fn stored() -> SelfTaught<Hearts> {
    SelfTaught::from_bytes(STORED, &Hearts::default(), Senses::hashed()).unwrap()
}

#[test]
fn a_stored_player_still_foresees_the_end_of_a_hand() {
    let (mut player, mut rng, mut errors) = (stored(), Lots::new(2), Vec::new());
    for _ in 0..30 {
        let (mut game, mut values) = (Hearts::default(), [0.0; 4]);
        for step in 0..104 {
            if step == 100 {
                player.expectations(&game, &mut values);
            }
            game.play(&random_move(&game, rng.fraction()).unwrap());
        }
        let Turn::Over(outcome) = game.turn() else { panic!("a hand has 104 steps") };
        errors.extend((0..4).map(|it| (values[it] - outcome.payoff(it, 4)).abs()));
    }
    // Calling every hand even would be over five points out.
    assert!(errors.iter().sum::<f64>() / (errors.len() as f64) < 2.5);
}

#[test]
fn a_damaged_layout_or_head_is_refused_or_harmless() {
    let mut weights = Weights::from_bytes(STORED).unwrap();
    let (mut game, mut refused) = (Hearts::default(), 0);
    (0..60).for_each(|_| game.play(&random_move(&game, 0.5).unwrap()));
    for tensor in ["head", "layout"] {
        let words: Vec<u64> = weights.get(tensor, weights.shape(tensor)).unwrap();
        for index in 0..words.len().min(16) {
            for flipped in [1, 8, 1 << 24, 1 << 28, 1 << 32, 1 << 63] {
                let mut damaged = words.clone();
                damaged[index] ^= flipped;
                weights.insert_list(tensor, &damaged);
                match Parameters::from_weights(&weights) {
                    Ok(it) => assert!(it.player(Senses::hashed()).evaluate(&game, 3).is_finite()),
                    Err(_) => refused += 1,
                }
            }
        }
        weights.insert_list(tensor, &words);
    }
    assert!(refused > 20);
}
