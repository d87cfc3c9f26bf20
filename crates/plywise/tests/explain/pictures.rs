use plywise::explain::{Exercise, Explainer, Tree};
use plywise::search::Algorithm;
use roxmltree::{Document, Node};

use crate::{LECTURE, explained};

fn number(node: Node<'_, '_>, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// Left, right, top and bottom. Text is given the width of Helvetica's digits.
fn outline(node: Node<'_, '_>) -> Option<[f64; 4]> {
    let number = |name| number(node, name);
    Some(match node.tag_name().name() {
        "rect" => [
            number("x"),
            number("x") + number("width"),
            number("y"),
            number("y") + number("height"),
        ],
        "circle" => [
            number("cx") - number("r"),
            number("cx") + number("r"),
            number("cy") - number("r"),
            number("cy") + number("r"),
        ],
        "polygon" => {
            let corners =
                node.attribute("points")?.split(' ').map(|it| it.split_once(',').unwrap());
            corners.fold(
                [f64::MAX, f64::MIN, f64::MAX, f64::MIN],
                |[left, right, top, bottom], (x, y)| {
                    let (x, y): (f64, f64) = (x.parse().unwrap(), y.parse().unwrap());
                    [left.min(x), right.max(x), top.min(y), bottom.max(y)]
                },
            )
        }
        "text" => {
            let width = 0.556 * number("font-size") * node.text()?.chars().count() as f64;
            let share =
                node.attribute("text-anchor").map_or(0.5, |anchor| f64::from(anchor == "end"));
            let left = number("x") - share * width;
            [left, left + width, number("y") - 0.75 * number("font-size"), number("y")]
        }
        _ => return None,
    })
}

#[test]
fn nothing_of_one_node_overlaps_another() {
    for (seed, layers) in
        (0..).zip(["max,min", "max,chance,min", "p1,p2,p3", "chance,p2,p1"].repeat(4))
    {
        let exercise =
            Exercise::new(2 + seed % 3, 4).layers(layers.parse().unwrap()).leaves(-500..=9000);
        let text = exercise.text(seed.into()).unwrap().replace(" min", " \"a longer label\"=min");
        let tree = text.parse::<Tree>().unwrap().bounded(-500.0..=9000.0).unwrap();
        let algorithm = if layers.starts_with("max") { Algorithm::Star2 } else { Algorithm::MaxN };
        let svg =
            Explainer::new().algorithm(algorithm).max_nodes(100).explain(&tree).unwrap().svg();
        let document = Document::parse(&svg).unwrap();
        let nodes = document.descendants().filter(|node| node.has_attribute("id"));
        let parts: Vec<_> = nodes
            .flat_map(|node| node.children().filter_map(outline).map(move |it| (node.id(), it)))
            .collect();
        assert!(parts.len() > 60);
        for (one, a) in &parts {
            let overlaps = |b: &[f64; 4]| a[0] < b[1] && b[0] < a[1] && a[2] < b[3] && b[2] < a[3];
            assert!(parts.iter().all(|(other, b)| one == other || !overlaps(b)), "{seed}: {a:?}");
        }
    }
}

#[test]
fn each_cut_branch_is_struck_and_a_question_gives_nothing_away() {
    let explanation = explained(LECTURE, Explainer::new());
    // Four branches, and the legend.
    assert_eq!(explanation.svg().matches("class=\"strike\"").count(), 5);
    for question in [explanation.question_svg(), explanation.question_dot()] {
        assert!(["strike", "α", "dash", "≤", "Value"].iter().all(|it| !question.contains(it)));
    }
}

#[test]
fn a_label_stays_text() {
    let explanation =
        explained("(\"</text><script>\"=(1) \"a\\\"];&lt;\u{1b}\\\\\"=0)", Explainer::new());
    let svg = explanation.svg();
    let document = Document::parse(&svg).unwrap();
    for label in ["</text><script>", "a\"];&lt; \\"] {
        assert!(document.descendants().any(|node| node.text() == Some(label)), "{label}");
    }
    assert_eq!(explanation.html().matches("<script").count(), 1);
    assert!(explanation.dot().contains(r#"label="a\"];&amp;lt; \\""#));
    assert!(!explanation.to_string().contains('\u{1b}'));
}
