use plywise::explain::{Exercise, Explainer, Tree};

use crate::{explained, points, refusal};

#[track_caller]
fn assert_same(clean: &str, others: &[&str]) {
    let expected = explained(clean, Explainer::new()).to_string();
    for text in others {
        assert_eq!(explained(text, Explainer::new()).to_string(), expected, "{text}");
    }
}

#[test]
fn a_tree_from_a_slide_reads_as_a_clean_one() {
    assert_same(
        "max(min(3 -17) min(2.5 12))",
        &[
            "((3 -17) (2.5 12))",
            "[[3, -17], [2.5, 12]]",
            "[[3,-17,],[2.5,12,],],",
            "\u{feff}（（３　−１７）（２．５，１２））\r\n",
            "【【3、–17】、【5/2、+12】】",
            "'((3\u{a0}-17) ; left\r (2.5 12)) ; right",
            "# a tree\nMAX( // the root\n\tMin (3; -17) /* ( */ {2.5 1.2e1})",
        ],
    );
    assert_same(
        "max(\"甲 a\"=chance(0.5: 2, 0.5: 4))",
        &["max(“甲 a”＝chance(2 4))", "('甲 a'=(50%: 2, ½: 4))", "(\"甲 a\"=chance(1/2:2,.5:4))"],
    );
    assert_same("p1(p2(<1,6> <7,1>) <2,2>)", &["((⟨1, 6⟩ ＜7 1＞) <2,2,>)"]);
}

#[test]
fn a_bracket_that_names_nobody_takes_the_next_turn_or_its_layer() {
    assert_same("min(max(1 2) chance(max(3 4)))", &["min((1 2) chance((3 4)))"]);
    let layers = "max, chance,min".parse().unwrap();
    let tree = Tree::with_layers("(((2 4) (7 4)) ((6 0) (5 -2)))", &layers).unwrap();
    assert_eq!(points(Explainer::new().explain(&tree).unwrap().value), 3.0);
}

#[test]
fn a_comma_that_could_be_a_decimal_one_is_refused() {
    for text in [
        "(1,5 2,5)",
        "(1,5, 2,5)",
        "(1,5; 2)",
        "(2 -1,5)",
        "(1,000)",
        "(a=1,5)",
        "chance(0,5: 2, 0,5: 4)",
        "(<1,5 2>)",
    ] {
        assert!(refusal(text).contains("decimal comma"), "{text}");
    }
    assert_same("((1 5) (2 5))", &["[[1,5], [2,5]]", "((1,5) (2,5))"]);
}

#[test]
fn an_error_points_at_its_line_and_column() {
    for (text, message) in [
        ("((3 17)\r\n (2 12)", "line 1, column 1: this bracket is never closed"),
        ("(3 17)\r\n  )", "line 2, column 3: this bracket closes nothing"),
        ("(3 17]", "line 1, column 6: the bracket that is open here needs )"),
        ("(1\r（２ ()))", "line 2, column 4: this node is empty"),
        ("max(chance(0.5: 1, 0.4: 2))", "line 1, column 11: the probabilities sum to 0.9"),
        ("chance(1.5: 1, -0.5: 2)", "column 8: \"1.5\" is not a probability"),
        ("chance(0.5: 1, 2)", "column 16: give every child"),
        ("max(0.5: 1, 0.5: 2)", "column 5: only the children of a chance node"),
        ("p1(<1,2> <1,2,3>)", "column 10: this leaf has 3 payoffs, but the first has 2"),
        ("p1(<1,2> 3)", "column 10: this leaf has a plain number"),
        ("p1(p3(<1,2>))", "column 4: the leaves have no payoff for p3"),
        ("(1,,2)", "column 4: a value is missing"),
        ("(1 nan)", "column 4: \"nan\" is not a finite number"),
        ("(1 2) (3 4)", "column 7: the tree has already ended"),
        ("(\"left=1)", "column 2: this quote is not closed"),
        (" # nothing", "there is no tree"),
    ] {
        assert!(refusal(text).contains(message), "{text}: {}", refusal(text));
    }
    assert!(refusal("（甲=1 x）").ends_with("\n  （甲=1 x）\n         ^"));
}

#[test]
fn nesting_is_followed_to_its_limit_and_refused_past_it() {
    let nested = |depth: usize| "chance(".repeat(depth) + "7" + &")".repeat(depth);
    let deepest = explained(&nested(Tree::MAX_DEPTH), Explainer::new());
    assert_eq!((points(deepest.value), deepest.payoffs.unwrap().of(0)), (7.0, 7.0));
    for depth in [Tree::MAX_DEPTH + 1, 1_000_000] {
        assert!(refusal(&nested(depth)).contains("nested at most 1000 deep"));
    }
}

#[test]
fn text_cut_or_garbled_anywhere_gives_a_tree_or_an_error() {
    let text: Vec<char> =
        "max(“左”=chance(½: 2, 0.5: (3,4)) /* c */ p1(<1,2>) 'x'=-5) ; end".chars().collect();
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let mut garbled = text[..rng.usize(1..=text.len())].to_vec();
        for _ in 0..rng.usize(..4) {
            let place = rng.usize(..garbled.len());
            garbled[place] = text[rng.usize(..text.len())];
        }
        match String::from_iter(garbled).parse() {
            Ok(tree) => assert!(Explainer::new().explain(&tree).unwrap().leaves_visited > 0),
            Err(error) => refused += u32::from(error.to_string().starts_with("line 1, column ")),
        }
    }
    assert!(refused > 15_000);
}

#[test]
fn an_exercise_follows_its_seed_and_refuses_to_be_huge() {
    let exercise = Exercise::new(3, 3).layers("p1,chance,p2".parse().unwrap());
    assert_eq!(exercise.text(1), exercise.text(1));
    assert_ne!(exercise.text(1), exercise.text(2));
    assert_eq!(exercise.text(1).unwrap().parse::<Tree>().unwrap().nodes(), 40);
    assert!(
        Exercise::new(u32::MAX, 900).text(1).is_err()
            && Exercise::new(1, u32::MAX).text(1).is_err()
    );
}
