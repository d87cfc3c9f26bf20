//! A search as an exercise: a page that checks its answers, and a sheet to print.

use super::scene::Scene;
use super::{Stage, escaped, html, svg};
use crate::Error;
use crate::explain::wording::{grouped, number, typeset};
use crate::explain::{Explainer, Explanation, Order, Window};
use crate::search::{Algorithm, Textbook};

/// In pixels. A wider picture is too much to scroll through, or would be printed in under 6 pt.
const WIDEST: f64 = 30_000.0;
const WIDEST_ON_PAPER: f64 = 1400.0;

impl Explanation {
    /// A JavaScript module whose `attachPractice(element)` brings a [`practice`](Explanation::practice)
    /// to life. It imports the [stepper's](Explanation::STEPPER_SCRIPT), as `./stepper.js`.
    pub const PRACTICE_SCRIPT: &str = include_str!("practice.js");

    /// A page on which a student fills in the values and marks the cuts, and which checks the answer.
    /// It needs no other file.
    ///
    /// Fails if any of the tree is [folded](Explainer::max_nodes), and for what cannot be worked by
    /// hand in one picture: Monte Carlo search, deepening and the history heuristic.
    pub fn question_html(&self) -> Result<String, Error> {
        let own = Explanation::PRACTICE_SCRIPT.lines().filter(|line| !line.starts_with("import "));
        let (stepper, own) = (Explanation::STEPPER_SCRIPT, own.collect::<Vec<_>>().join("\n"));
        let script = format!("{stepper}\n{own}\nattachPractice({});", html::ROOT);
        Ok(html::live_page(&format!("{}: an exercise", self.title()), &self.practice()?, &script))
    }

    /// The part of that page that goes inside an element of the class `stepper`, for a page of your own.
    pub fn practice(&self) -> Result<String, Error> {
        let (title, task) = (self.title(), escaped(&self.task()?));
        if Scene::new(self, Stage::Blanks).layout.width > WIDEST {
            let reason = "this tree is too wide to work by hand; choose a lower depth, or a position with fewer moves";
            return Err(Error::Request(reason.into()));
        }
        let Explainer { order, window, fails_hard, depth, .. } = self.explainer;
        let settings = format!(
            "{} {order} {window} {fails_hard} {depth:?} {:?}",
            self.algorithm,
            self.star_bounds()
        );
        let (frame, steps) = (html::frame(&svg::draw(self, Stage::Blanks), ""), html::items(self));
        let summary = escaped(&self.summary().replace('\n', " "));
        Ok(format!(
            r#"<h1>{title}: an exercise</h1>
<p class="task" data-settings="{settings}">{task} A click on a node marks it.</p>
{frame}
<nav><button name="check">Check my answer</button><button name="clear">Start again</button></nav>
<p class="feedback" aria-live="polite"></p>
<ol hidden data-summary="{summary}">
{steps}</ol>
"#
        ))
    }

    /// A page to print, with these as exercises and then their key, which starts a new sheet of paper.
    /// Fails as [`question_html`](Explanation::question_html) does.
    pub fn sheet(exercises: &[Explanation]) -> Result<String, Error> {
        let (mut questions, mut key) = (String::new(), String::new());
        for (exercise, number) in exercises.iter().zip(1..) {
            let task = escaped(&exercise.task()?);
            if Scene::new(exercise, Stage::Blanks).layout.width > WIDEST_ON_PAPER {
                let reason = "these trees are too wide to be read on paper; choose a lower depth, or fewer children";
                return Err(Error::Request(reason.into()));
            }
            // An id may stand only once in a page.
            let [question, answer] = [Stage::Blanks, Stage::Answer]
                .map(|stage| svg::draw(exercise, stage).replace("<g id=", "<g data-id="));
            questions +=
                &format!("<section>\n<p><b>{number}.</b> {task}</p>\n{question}</section>\n");
            key += &format!("<section>\n<p><b>{number}.</b></p>\n{answer}</section>\n");
        }
        let body = format!(
            "<main>\n<h1>Game trees</h1>\n<p class=\"name\">Name</p>\n{questions}</main>\n<aside>\n<h1>Key</h1>\n{key}</aside>\n"
        );
        Ok(html::document("Game trees", include_str!("sheet.css"), &body))
    }

    fn prunes_by_window(&self) -> bool {
        self.algorithm.is_textbook() && Textbook::new(self.algorithm).has_window()
    }

    fn star_bounds(&self) -> Option<(f64, f64)> {
        self.bounds.filter(|_| matches!(self.algorithm, Algorithm::Star1 | Algorithm::Star2))
    }

    pub(super) fn asks_window(&self) -> bool {
        self.explainer.asks_window && self.prunes_by_window()
    }

    /// What the student is to do. It tells of the settings, and nothing of the search.
    fn task(&self) -> Result<String, Error> {
        let Explainer { order, window, fails_hard, depth, deepens, .. } = self.explainer;
        if self.algorithm == Algorithm::Mcts || deepens || order == Order::History {
            return Err(Error::Request(
                "an exercise is one search that can be worked by hand, so not Monte Carlo search, deepening or the history heuristic".into(),
            ));
        } else if self.nodes_folded > 0 {
            let (nodes, most) =
                (grouped(self.nodes_total), grouped(self.explainer.max_nodes as u64));
            return Err(Error::Request(format!(
                "an exercise must show its whole tree, and this one has {nodes} nodes where at most {most} are shown"
            )));
        }
        let order = match order {
            Order::Reversed => "from right to left",
            Order::BestFirst => "taking the best child first",
            _ => "from left to right",
        };
        let mut settings =
            vec![format!("Search this tree with {}", self.title().to_lowercase()), order.into()];
        settings.extend(depth.map(|depth| format!("to depth {depth}")));
        settings.extend(
            self.is_utility.then(|| format!("under the utility {}", self.explainer.model.utility)),
        );
        settings.extend(
            (window != Window::OPEN)
                .then(|| format!("from the window {}", typeset(&window.to_string()))),
        );
        settings.extend(self.star_bounds().map(|(least, most)| {
            format!("knowing that each leaf is from {} to {}", number(least), number(most))
        }));
        if self.prunes_by_window() {
            settings.push(format!(
                "fail-{}, cutting when α ≥ β",
                if fails_hard { "hard" } else { "soft" }
            ));
        }
        let whose =
            if self.algorithm == Algorithm::Negamax { " for whoever moves there" } else { "" };
        let ends =
            if self.asks_window() { ", and its α and β as the search leaves it" } else { "" };
        Ok(format!(
            "{}. Fill in the value of each node that is searched{whose}{ends}, and mark each branch that is pruned.",
            settings.join(", ")
        ))
    }
}
