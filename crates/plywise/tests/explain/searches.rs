use fastrand::Rng;
use plywise::eval::Zero;
use plywise::explain::{Bound, Event, Exercise, Explainer, Order, Tree, Unfold, Window};
use plywise::game::Payoffs;
use plywise::search::{Algorithm, Behaviour, Model};
use plywise::{Game, Outcome, Turn};

use crate::{LECTURE, explained, points};

/// An uneven tree of max, min and chance, which knows its own values.
struct Sample {
    text: String,
    value: f64,
    children: Vec<Sample>,
}

impl Sample {
    fn new(rng: &mut Rng, depth: u32, kinds: usize) -> Sample {
        if depth == 0 || rng.u8(..8) == 0 {
            let value = f64::from(rng.u8(..10));
            return Sample { text: value.to_string(), value, children: Vec::new() };
        }
        let children: Vec<_> =
            (0..rng.u8(1..4)).map(|_| Sample::new(rng, depth - 1, kinds)).collect();
        let values = children.iter().map(|child| child.value);
        let (kind, value) = match rng.usize(..kinds) {
            0 => ("max", values.fold(f64::MIN, f64::max)),
            1 => ("min", values.fold(f64::MAX, f64::min)),
            _ => ("chance", values.sum::<f64>() / children.len() as f64),
        };
        let texts: Vec<_> = children.iter().map(|child| child.text.as_str()).collect();
        Sample { text: format!("{kind}({})", texts.join(" ")), value, children }
    }

    fn at(&self, path: &[usize]) -> f64 {
        path.iter().fold(self, |node, &index| &node.children[index]).value
    }
}

#[test]
fn alphabeta_reads_the_leaves_that_the_lecture_does() {
    let explanation = explained(LECTURE, Explainer::new());
    let leaves = explanation.steps.iter().filter(|step| step.event == Event::Leaf);
    let read: Vec<_> = leaves.map(|step| points(step.value.unwrap().1)).collect();
    assert_eq!(read, [3.0, 17.0, 2.0, 15.0, 2.0, 3.0]);
    assert_eq!((points(explanation.value), explanation.best), (3.0, Some(0)));
    assert_eq!((explanation.leaves_visited, explanation.leaves_total), (6, 12));
}

#[test]
fn every_value_and_bound_that_a_step_claims_is_true() {
    let orderings = [Order::Given, Order::Reversed, Order::BestFirst];
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let algorithm =
            [Algorithm::AlphaBeta, Algorithm::Star1, Algorithm::Star2, Algorithm::Paranoid]
                [seed as usize % 4];
        let sample = Sample::new(&mut rng, 5, if seed % 4 == 0 { 2 } else { 3 });
        let (alpha, fails_hard) = (f64::from(rng.i8(-3..8)), rng.bool());
        let window = if rng.bool() { Window::OPEN } else { Window::new(alpha, alpha + 3.0) };
        let explainer = Explainer::new().algorithm(algorithm).window(window).fail_hard(fails_hard);
        let explainer = explainer.order(orderings[rng.usize(..3)]).max_nodes(rng.usize(2..100));
        let tree = sample.text.parse::<Tree>().unwrap().bounded(0.0..=9.0).unwrap();
        let explanation = explainer.explain(&tree).unwrap();
        for step in &explanation.steps {
            let Some((bound, worth)) = step.value else { continue };
            let error = sample.at(&step.path) - points(worth);
            let (is_low, is_high) = (error < -1e-9, error > 1e-9);
            assert!(
                (!is_low || bound == Bound::Upper) && (!is_high || bound == Bound::Lower),
                "{seed}: {step:?}"
            );
        }
        assert!(window != Window::OPEN || explanation.bound == Bound::Exact);
        if let (Some(best), Bound::Exact) = (explanation.best, explanation.bound) {
            assert!((sample.at(&[best]) - sample.value).abs() < 1e-9, "{seed}");
        }
    }
}

#[test]
fn in_best_order_alphabeta_reads_the_fewest_leaves_possible() {
    for (branching, depth) in (1..=5u64).flat_map(|b| (1..=5).map(move |d| (b, d))) {
        let text = Exercise::new(branching as u32, depth).text(branching).unwrap();
        let fewest = branching.pow(depth.div_ceil(2)) + branching.pow(depth / 2) - 1;
        assert_eq!(
            explained(&text, Explainer::new().order(Order::BestFirst)).leaves_visited,
            fewest
        );
        let comparison = Explainer::new().compare(&text.parse().unwrap()).unwrap();
        let leaves: Vec<_> =
            comparison.searches.iter().map(|effort| effort.leaves_visited).collect();
        assert_eq!(
            (leaves[0], leaves[5], comparison.best_case),
            (branching.pow(depth), fewest, fewest as f64)
        );
    }
}

#[test]
fn fail_hard_stops_at_the_edge_of_the_window() {
    let search = Explainer::new().window(Window::new(5.0, 9.0));
    let [soft, hard] = [false, true].map(|hard| explained(LECTURE, search.fail_hard(hard)));
    assert_eq!((points(soft.value), soft.bound, soft.best), (3.0, Bound::Upper, None));
    assert_eq!((points(hard.value), hard.bound), (5.0, Bound::Upper));
}

#[test]
fn a_cut_names_who_is_sure_of_what() {
    let text = explained("max(min(3 12) min(2 \"far right\"=8))", Explainer::new()).to_string();
    assert!(
        text.contains("Min can hold C to 2 or less, and Max is already sure of 3 at A"),
        "{text}"
    );
    assert!(text.contains("Skip the leaf (far right)."), "{text}");
}

#[test]
fn values_are_for_max_whoever_is_at_the_root() {
    let explanation = explained("min(max(4 9) max(5 2))", Explainer::new());
    assert_eq!((points(explanation.value), explanation.best), (5.0, Some(1)));
}

#[test]
fn rounding_does_not_break_a_tie() {
    let tree = "max(3 chance(0.1: 3, 0.2: 3, 0.7: 3) chance(0.2: 3, 0.8: 3))";
    assert_eq!(explained(tree, Explainer::new()).best, Some(0));
}

#[test]
fn assumptions_and_utility_change_the_choice() {
    let choice = |text, model| {
        let explanation = explained(text, Explainer::new().model(model));
        (explanation.best.unwrap(), points(explanation.value))
    };
    let risk = "max(sure=400 gamble=chance(1/2: 0, 1/2: 1000))";
    assert_eq!(choice(risk, Model::new()), (1, 500.0));
    assert_eq!(choice(risk, Model::new().utility("sqrt".parse().unwrap())), (0, 20.0));
    assert_eq!(choice(risk, Model::new().chance(Behaviour::Adversary)), (0, 400.0));
    assert_eq!(choice("((3 4) (2 100))", Model::new().player(1, Behaviour::Random)), (1, 51.0));
}

#[test]
fn maxn_prunes_only_where_payoffs_are_bounded() {
    let tree = || "p1(p2(<3,3,3> <4,2,3>) p2(<1,7,1> <0,9,0>))".parse::<Tree>().unwrap();
    let [plain, pruned] = [tree(), tree().bounded(0.0..=9.0).unwrap()]
        .map(|it| Explainer::new().explain(&it).unwrap());
    assert_eq!((plain.leaves_visited, pruned.leaves_visited, pruned.value), (4, 3, plain.value));
    assert!(pruned.to_string().contains("at most 2 is left for P1, who is already sure of 3"));
}

#[test]
fn options_that_do_not_suit_the_tree_are_refused() {
    let tree = || "max(chance(1 5) 2)".parse::<Tree>().unwrap();
    for (explainer, message) in [
        (Explainer::new().algorithm(Algorithm::AlphaBeta), "it has chance"),
        (Explainer::new().algorithm(Algorithm::Star1), "needs bounds"),
        (Explainer::new().fail_hard(true), "expectimax has no window"),
        (Explainer::new().window(Window::new(2.0, 2.0)), "less than"),
    ] {
        assert!(explainer.explain(&tree()).unwrap_err().to_string().contains(message));
    }
    assert!(tree().bounded(0.0..=4.0).unwrap_err().to_string().contains("from 1 to 5"));
}

/// Tic-tac-toe for +1, 0 or -1, with the squares tried row by row.
#[derive(Clone, Default)]
struct Noughts([u16; 2]);

impl Game for Noughts {
    type Move = u16;

    fn turn(&self) -> Turn {
        const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];
        let [x, o] = self.0.map(|marks| f64::from(LINES.iter().any(|line| line & !marks == 0)));
        match (self.0[0] | self.0[1]).count_ones() as usize {
            filled @ ..9 if x == o => Turn::Player(filled % 2),
            _ => Turn::Over(Outcome::Points(Payoffs::new(&[x - o, o - x]))),
        }
    }

    fn moves(&self, moves: &mut Vec<u16>) {
        moves.extend((0..9).filter(|square| (self.0[0] | self.0[1]) >> square & 1 == 0));
    }

    fn play(&mut self, square: &u16) {
        self.0[(self.0[0] | self.0[1]).count_ones() as usize % 2] |= 1 << square;
    }
}

#[test]
fn a_users_game_is_searched_whole_and_shown_folded() {
    let tree = Unfold::new(&Noughts::default(), 9).tree(Zero).unwrap();
    let it = Explainer::new().max_nodes(50).explain(&tree).unwrap();
    assert_eq!((it.nodes_total, it.leaves_total, it.nodes_visited), (549_946, 255_168, 18_297));
    assert_eq!((it.nodes_folded, it.line.len(), it.line[1].as_str()), (549_896, 9, "4"));
    assert!(it.steps.len() < 300 && it.summary().contains("Folded away: 549,896"));
}
