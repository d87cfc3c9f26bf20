//! Searches to step through, and trees to practise on.

use plywise::explain::{Exercise, Explainer, Layers, Order, Tree};
use plywise::search::Algorithm;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, Scene, within};
use crate::{Error, Settings, json};

/// Unfolding cannot be stopped, so it is kept short.
const MAX_NODES: usize = 300_000;

#[derive(Deserialize)]
struct Request {
    #[serde(flatten)]
    scene: Scene,
    tree: Option<String>,
    layers: Option<String>,
    depth: Option<u32>,
    branching: Option<u32>,
    algorithm: Option<String>,
    order: Option<String>,
    #[serde(default)]
    fail_hard: bool,
    #[serde(default)]
    seed: u64,
}

impl Request {
    fn layers(&self) -> Result<Option<Layers>, Error> {
        let text = self.layers.as_deref().filter(|it| !it.trim().is_empty());
        text.map(str::parse)
            .transpose()
            .map_err(|error: plywise::Error| Error::from(error).at("layers"))
    }

    fn tree(&self, call: &Call<'_>) -> Result<Tree, Error> {
        let Some(text) = &self.tree else {
            let depth = within("depth", self.depth.unwrap_or(2), 1..=12)?;
            return self.scene.game(call)?.searcher(Settings::new())?.unfold(
                &self.scene.position(call)?,
                depth,
                MAX_NODES,
            );
        };
        Ok(self
            .layers()?
            .map_or_else(|| text.parse(), |layers| Tree::with_layers(text, &layers))?)
    }
}

pub(super) fn explain(call: &Call<'_>) -> Result<Value, Error> {
    let request: Request = call.request()?;
    let algorithm: Algorithm = request.algorithm.as_deref().unwrap_or("auto").parse()?;
    let order: Order = request.order.as_deref().unwrap_or("given").parse()?;
    let mut tree = request.tree(call)?;
    if matches!(algorithm, Algorithm::Star1 | Algorithm::Star2) && request.tree.is_some() {
        let leaves = tree.leaf_range();
        tree = tree.bounded(leaves)?;
    }
    let explainer = Explainer::new()
        .algorithm(algorithm)
        .order(order)
        .fail_hard(request.fail_hard)
        .max_nodes(tree.legible_nodes(true));
    let explanation = explainer.explain(&tree)?;
    let mut answer = json::explanation(&tree, &explanation);
    (answer["stepper"], answer["svg"], answer["done"]) =
        (json!(explanation.stepper()), json!(explanation.svg()), json!(true));
    Ok(answer)
}

pub(super) fn exercise(call: &Call<'_>) -> Result<Value, Error> {
    let request: Request = call.request()?;
    let (branching, depth) = (
        within("branching", request.branching.unwrap_or(2), 1..=6)?,
        within("depth", request.depth.unwrap_or(3), 1..=6)?,
    );
    Ok(
        json!({ "tree": Exercise::new(branching, depth).layers(request.layers()?.unwrap_or_default()).text(request.seed)? }),
    )
}
