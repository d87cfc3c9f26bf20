//! Trees as text, their searches, and what is shown of them.

mod gambit;
mod lessons;
mod pictures;
mod searches;
mod text;

use plywise::explain::{Explainer, Explanation, Tree, Worth};

const LECTURE: &str = "((((3 17) (2 12)) ((15) (25 0))) (((2 5) (3)) ((2 14))))";

fn explained(text: &str, explainer: Explainer) -> Explanation {
    explainer.explain(&text.parse().unwrap()).unwrap()
}

fn refusal(text: &str) -> String {
    text.parse::<Tree>().unwrap_err().to_string()
}

fn points(worth: Worth) -> f64 {
    let Worth::One(value) = worth else { panic!("{worth} is not one number") };
    value.points().unwrap()
}
