//! Depth limits, deepening, the history heuristic, Monte Carlo search, and exercises.

use plywise::explain::{Event, Exercise, Explainer, Explanation, Order, Tree};
use plywise::search::Algorithm;

use crate::{LECTURE, explained, points, refusal};

const ESTIMATED: &str = "max(min~2(max~9(3 4) max~1(12 0)) ~5(~6(2 1) ~7(8 5)))";

fn read(explanation: &Explanation) -> Vec<f64> {
    let leaves = explanation.steps.iter().filter(|step| step.event == Event::Leaf);
    leaves.map(|step| points(step.value.unwrap().1)).collect()
}

#[test]
fn negamax_takes_the_steps_of_alphabeta_with_the_minimisers_values_negated() {
    for (seed, layers) in (0..).zip(["max,min", "min,max", "max,max,min"].repeat(20)) {
        let text = Exercise::new(3, 4).layers(layers.parse().unwrap()).text(seed).unwrap();
        let [plain, negated] = [Algorithm::AlphaBeta, Algorithm::Negamax].map(|algorithm| {
            explained(&text, Explainer::new().algorithm(algorithm).fail_hard(seed % 2 == 0))
        });
        assert_eq!((plain.value, plain.best), (negated.value, negated.best));
        assert_eq!(plain.steps.len(), negated.steps.len());
        for (one, other) in plain.steps.iter().zip(&negated.steps) {
            assert_eq!((one.event, &one.path), (other.event, &other.path));
            let is_min = layers.split(',').cycle().nth(one.path.len()) == Some("min");
            if let (Event::Leave, Some(window)) = (one.event, one.window) {
                let sign = if is_min { -1.0 } else { 1.0 };
                assert_eq!(points(other.value.unwrap().1), sign * points(one.value.unwrap().1));
                assert_eq!(other.window, Some(if is_min { -window } else { window }));
            }
        }
    }
}

#[test]
fn a_depth_limit_reads_the_estimates_there() {
    for (depth, value, expected) in [
        (1, 5.0, &[2.0, 5.0][..]),
        (2, 6.0, &[9.0, 1.0, 6.0, 7.0]),
        (9, 4.0, &[3.0, 4.0, 12.0, 2.0, 1.0]),
    ] {
        let explanation = explained(ESTIMATED, Explainer::new().depth(depth));
        assert_eq!((points(explanation.value), &read(&explanation)[..]), (value, expected));
    }
    let limited = explained(ESTIMATED, Explainer::new().depth(2));
    assert!(!limited.svg().contains("pruned") && limited.svg().contains("past the limit"));
}

#[test]
fn a_missing_or_misplaced_estimate_is_named() {
    let tree: Tree = "(~1((1) (2)) left=((3) (4)))".parse().unwrap();
    let cause = |explainer: Explainer| explainer.explain(&tree).unwrap_err().to_string();
    assert!(cause(Explainer::new().deepen(true)).contains("at child 1 of child 1 of the root"));
    assert!(cause(Explainer::new().depth(1)).contains("at \"left\", which has no estimate"));
    assert!(refusal("(~3 4)").contains("column 2: only an inner node has an estimate"));
    assert!(refusal("(min~x(3))").contains("\"x\" is not a finite number"));
    assert!(refusal("(~3(<1,2>))").contains("the leaves must be too"));
}

#[test]
fn deepening_tries_the_last_best_line_first() {
    let deepened = |order| explained(ESTIMATED, Explainer::new().deepen(true).order(order));
    let previous = deepened(Order::Previous);
    assert_eq!(read(&previous), [2.0, 5.0, 6.0, 7.0, 9.0, 1.0, 2.0, 1.0, 8.0, 3.0, 4.0, 12.0]);
    let starts = previous.steps.iter().filter(|step| step.event == Event::Deepen);
    assert_eq!(starts.map(|step| step.depth.unwrap()).collect::<Vec<_>>(), [1, 2, 3]);
    assert!(previous.summary().contains("3 + 7 + 13 = 23 nodes"));
    assert_eq!(read(&deepened(Order::Given))[2..6], [9.0, 1.0, 6.0, 7.0]);
}

#[test]
fn a_move_that_has_cut_is_tried_first_elsewhere() {
    let text = "((a=5 b=3) (a=8 b=2) (c=7 a=9 b=1))";
    let explanation = explained(text, Explainer::new().order(Order::History));
    assert_eq!(read(&explanation), [5.0, 3.0, 8.0, 2.0, 1.0]);
    let table: Vec<_> = explanation.history().into_iter().map(|it| (it.mv, it.score)).collect();
    assert_eq!(table, [("b".into(), 160), ("a".into(), -80)]);
    assert!(explanation.to_string().contains("the order is b (80), c (0), a (-80)"));
}

#[test]
fn monte_carlo_counts_add_up_and_come_to_the_best_move() {
    let explainer = Explainer::new().algorithm(Algorithm::Mcts).playouts(200);
    let explanation = explained("((4 5 6) (0 20 20) (1 2 3))", explainer);
    let counts = |path: &[usize]| {
        let mut steps = explanation.steps.iter().rev().filter(|step| step.path == path);
        steps.find_map(|step| step.counts).map(|it| (it.visits, points(it.total))).unwrap()
    };
    let children = [0, 1, 2].map(|child| counts(&[child]));
    let sums = children.iter().fold((0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    assert_eq!((counts(&[]), sums.0), (sums, 200));
    assert_eq!(explanation.best, Some(0));
    assert_eq!(points(explanation.value), children[0].1 / f64::from(children[0].0));
}

#[test]
fn an_exercise_looks_the_same_whatever_its_answer() {
    let question = |order| {
        let practice = explained(LECTURE, Explainer::new().order(order)).practice().unwrap();
        practice[practice.find("<svg").unwrap()..practice.find("<ol").unwrap()].to_owned()
    };
    assert_eq!(question(Order::Given), question(Order::Reversed));
    let folded = explained(LECTURE, Explainer::new().max_nodes(10));
    assert!(folded.question_html().unwrap_err().to_string().contains("must show its whole tree"));
}

#[test]
fn a_label_stays_text_in_tikz_and_in_exercises() {
    let text = r#"("\\input{x}%"=(1) "</script>&#$_^~"=0 "é炮"=-1)"#;
    let explanation = explained(text, Explainer::new());
    let tikz = explanation.tikz();
    assert!(
        tikz.contains(
            r"{\texttt{\char92}input\texttt{\char123}x\texttt{\char125}\texttt{\char37}}"
        )
    );
    assert!(tikz.contains(r"{é\unicodechar{70AE}{炮}}") && !tikz.contains(['&', '_', '^', '~']));
    assert_eq!(explanation.question_html().unwrap().matches("</script>").count(), 1);
    assert!(!Explanation::sheet(&[explanation]).unwrap().contains("</script>"));
}
