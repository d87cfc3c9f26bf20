//! Searches to step through, trees to practise on, and what an estimate is made of.

use plywise::explain::{Exercise, Explainer, Explanation, Layers, Order, Tree};
use plywise::search::Algorithm;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Call, Scene, Single, reply, within};
use crate::{Breakdown, Error, Settings, json};

/// Unfolding cannot be stopped, so it is kept short.
const MAX_NODES: usize = 300_000;
const MOST_ON_A_SHEET: u64 = 50;

/// What an explanation is wanted as, if not to be stepped through.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Form {
    Practice,
    Html,
    QuestionHtml,
    Tikz,
    QuestionTikz,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Request {
    #[serde(flatten)]
    scene: Scene,
    tree: Option<String>,
    layers: Option<String>,
    /// Of the leaves, for Star1 and Star2.
    bounds: Option<(f64, f64)>,
    depth: Option<u32>,
    limit: Option<u32>,
    branching: Option<u32>,
    algorithm: Option<String>,
    order: Option<String>,
    playouts: Option<u32>,
    count: Option<u64>,
    form: Option<Form>,
    fail_hard: bool,
    deepen: bool,
    ask_window: bool,
    seed: u64,
}

impl Request {
    fn layers(&self) -> Result<Option<Layers>, Error> {
        let text = self.layers.as_deref().filter(|it| !it.trim().is_empty());
        text.map(str::parse)
            .transpose()
            .map_err(|error: plywise::Error| Error::from(error).at("layers"))
    }

    fn algorithm(&self) -> Result<Algorithm, Error> {
        Ok(self.algorithm.as_deref().unwrap_or("auto").parse()?)
    }

    fn unfolded(&self, call: &Call<'_>) -> Result<Tree, Error> {
        let (depth, mut settings) =
            (within("depth", self.depth.unwrap_or(2), 1..=12)?, Settings::new());
        settings.algorithm = self.algorithm()?;
        let (scene, position) = (&self.scene, self.scene.position(call)?);
        let searcher = scene.game(call)?.searcher(settings)?;
        searcher.unfold(&position, depth, MAX_NODES, scene.style()?, scene.script())
    }

    fn typed(&self, text: &str) -> Result<Tree, Error> {
        let tree =
            self.layers()?.map_or_else(|| text.parse(), |it| Tree::with_layers(text, &it))?;
        let leaves = self.bounds.map_or_else(|| tree.leaf_range(), |(least, most)| least..=most);
        let needs_bounds = matches!(self.algorithm()?, Algorithm::Star1 | Algorithm::Star2);
        Ok(if needs_bounds { tree.bounded(leaves)? } else { tree })
    }

    fn explained(&self, tree: &Tree, is_question: bool) -> Result<Explanation, Error> {
        let order: Order = self.order.as_deref().unwrap_or("given").parse()?;
        let shown =
            if is_question { Explainer::MAX_EXERCISE_NODES } else { tree.legible_nodes(true) };
        let mut explainer = Explainer::new()
            .algorithm(self.algorithm()?)
            .order(order)
            .fail_hard(self.fail_hard)
            .deepen(self.deepen)
            .seed(self.seed)
            .ask_window(self.ask_window)
            .max_nodes(shown);
        explainer = self.limit.map_or(explainer, |limit| explainer.depth(limit));
        explainer = self.playouts.map_or(explainer, |playouts| explainer.playouts(playouts));
        Ok(explainer.explain(tree)?)
    }

    fn random(&self, seed: u64) -> Result<String, Error> {
        let branching = within("branching", self.branching.unwrap_or(2), 1..=6)?;
        let depth = within("depth", self.depth.unwrap_or(3), 1..=6)?;
        let exercise = Exercise::new(branching, depth).layers(self.layers()?.unwrap_or_default());
        Ok(exercise.estimates(self.deepen || self.limit.is_some()).text(seed)?)
    }
}

#[derive(Serialize)]
struct Stepped<'a> {
    #[serde(flatten)]
    search: json::Explained<'a>,
    stepper: String,
    svg: String,
}

pub(super) fn explain(call: &Call<'_>, request: Request) -> Result<Value, Error> {
    let tree =
        request.tree.as_ref().map_or_else(|| request.unfolded(call), |it| request.typed(it))?;
    let is_question = !matches!(request.form, None | Some(Form::Html | Form::Tikz));
    let explanation = request.explained(&tree, is_question)?;
    let text = match request.form {
        Some(Form::Practice) => explanation.practice()?,
        Some(Form::Html) => explanation.html(),
        Some(Form::QuestionHtml) => explanation.question_html()?,
        Some(Form::Tikz) => explanation.tikz(),
        Some(Form::QuestionTikz) => explanation.question_tikz(),
        None => {
            let search = json::explanation(&tree, &explanation);
            return reply(Stepped {
                search,
                stepper: explanation.stepper(),
                svg: explanation.svg(),
            });
        }
    };
    reply(Single::Text(text))
}

pub(super) fn exercise(_: &Call<'_>, request: Request) -> Result<Single, Error> {
    request.random(request.seed).map(Single::Tree)
}

pub(super) fn sheet(_: &Call<'_>, request: Request) -> Result<Single, Error> {
    let count = within("count", request.count.unwrap_or(6), 1..=MOST_ON_A_SHEET)?;
    let exercise = |number| {
        let tree = request.typed(&request.random(request.seed.wrapping_add(number))?)?;
        request.explained(&tree, true)
    };
    let exercises = (0..count).map(exercise).collect::<Result<Vec<_>, _>>()?;
    Ok(Single::Text(Explanation::sheet(&exercises)?))
}

pub(super) fn why(call: &Call<'_>, scene: Scene) -> Result<Breakdown, Error> {
    let (game, position) = (scene.game(call)?, scene.position(call)?);
    let searcher = game.searcher(Settings::new())?;
    Breakdown::of(game, &scene.rules()?, &position, &searcher)
}
