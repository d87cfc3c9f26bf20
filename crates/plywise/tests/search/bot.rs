use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use plywise::eval::Zero;
use plywise::search::{Algorithm, Options};
use plywise::{Bot, Game, Limits, Player, Searcher, Turn};

use crate::games::Nim;

const HOUR: Duration = Duration::from_secs(3600);

/// A game that no search finishes. The channel closes when its last copy is dropped.
#[derive(Clone)]
struct Endless(Player, mpsc::Sender<()>);

impl Game for Endless {
    type Move = u8;

    fn turn(&self) -> Turn {
        Turn::Player(self.0)
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(0..9);
    }

    fn play(&mut self, _: &u8) {
        self.0 = 1 - self.0;
    }
}

fn endless() -> (Endless, mpsc::Receiver<()>) {
    let (sender, receiver) = mpsc::channel();
    (Endless(0, sender), receiver)
}

fn reporting(game: &Endless, _: Player) -> f64 {
    game.1.send(()).map_or(0.0, |()| game.0 as f64)
}

fn both_ways<E: Clone>(evaluator: E) -> [Bot<E>; 2] {
    [Bot::new(evaluator.clone()), Bot::new(evaluator).slice(Duration::from_millis(2))]
}

#[test]
fn a_thought_is_polled_once_waited_for_or_awaited() {
    struct Bell(mpsc::Sender<()>);
    impl Wake for Bell {
        fn wake(self: Arc<Self>) {
            self.0.send(()).ok();
        }
    }
    for mut bot in both_ways(Zero) {
        let mut thought = bot.think(&Nim(14, 0), HOUR);
        let polled = std::iter::repeat_with(|| thought.poll()).flatten().next();
        assert_eq!((polled, thought.poll()), (Some(Ok(2)), None));
        assert_eq!(bot.think(&Nim(11, 1), HOUR).wait(), Ok(3));

        let (bell, rung) = mpsc::channel();
        let waker = Waker::from(Arc::new(Bell(bell)));
        let mut thought = pin!(bot.think(&Nim(21, 0), HOUR));
        let awaited = loop {
            match Future::poll(thought.as_mut(), &mut Context::from_waker(&waker)) {
                Poll::Ready(mv) => break mv,
                Poll::Pending => rung.recv().unwrap(),
            }
        };
        assert_eq!(awaited, Ok(1));
    }
}

#[test]
fn a_long_thought_goes_on_until_it_is_stopped() {
    for mut bot in both_ways(reporting) {
        let (game, _judged) = endless();
        let mut thought = bot.think(&game, HOUR);
        assert_eq!([thought.poll(), thought.poll()], [None, None]);
        thought.stop();
        assert!(thought.wait().unwrap() < 9);
    }
}

#[test]
fn dropping_a_thought_or_its_bot_ends_the_search() {
    for drops_bot in [false, true] {
        let (mut bot, (game, judged)) = (Bot::new(reporting), endless());
        let thought = bot.think(&game, HOUR);
        judged.recv().unwrap();
        let _kept = if drops_bot {
            (drop(bot), None, Some(thought))
        } else {
            (drop(thought), Some(bot), None)
        };
        drop(game);
        judged.iter().for_each(drop);
    }
}

#[test]
fn slices_share_one_limit_on_nodes() {
    let (mut bot, (game, judged)) =
        (Bot::new(reporting).slice(Duration::from_millis(1)), endless());
    bot.think(&game, Limits::new().nodes(200_000)).wait().unwrap();
    assert!((1..=200_000).contains(&judged.try_iter().count()));
}

#[test]
fn a_bad_level_a_finished_game_and_a_panic_come_out_with_the_move() {
    let refusal = |mut bot: Bot<Zero>, sticks| bot.think(&Nim(sticks, 0), HOUR).wait().unwrap_err();
    assert!(refusal(Bot::new(Zero).level(7), 5).to_string().contains("1 to 6, not 7"));
    assert!(refusal(Bot::new(Zero), 0).to_string().contains("the game is over"));
    let thought = Bot::new(|_: &Nim, _| -> f64 { panic!("in the evaluator") });
    let mut bot = thought.options(Options::new().hash_bytes(1 << 16));
    let panic = catch_unwind(AssertUnwindSafe(|| bot.think(&Nim(99, 0), HOUR).wait())).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"in the evaluator"));
}

#[test]
fn higher_levels_err_less_and_all_take_a_win_at_hand() {
    let moves = |level, sticks| {
        let options = Options::new().hash_bytes(1 << 16);
        let mut bot = Bot::new(Zero).level(level).seed(1).options(options);
        Vec::from_iter(
            (0..200).map(|_| bot.think(&Nim(sticks, 0), Limits::new().nodes(9999)).wait().unwrap()),
        )
    };
    let errors = [1, 2, 3, 4, 5, 6].map(|it| moves(it, 9).iter().filter(|&&mv| mv != 1).count());
    assert!(errors.is_sorted_by(|a, b| a > b) && errors[0] > 100 && errors[5] == 0, "{errors:?}");
    assert_eq!(moves(1, 3), [3; 200]);
    assert_eq!(moves(2, 9), moves(2, 9));
}

#[test]
fn the_random_algorithm_plays_every_move() {
    let mut searcher = Searcher::new(Zero).algorithm(Algorithm::Random);
    let mut mv = || searcher.search(&Nim(3, 0), &Limits::new()).unwrap().line()[0];
    assert_eq!(HashSet::from_iter((0..50).map(|_| mv())), HashSet::from([1, 2, 3]));
}
