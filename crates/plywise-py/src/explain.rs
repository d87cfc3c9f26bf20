//! A search, step by step.

use plywise::explain::{Explainer, Layers, Tree, Window};
use plywise::search::Model;
use plywise_app::{Settings, json};
use plywise_games::Style;
use plywise_games::diagram::Script;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use pythonize::pythonize;

use crate::board::Board;
use crate::custom::PendingException;
use crate::failure::{Result, refusal};
use crate::options::Options;

/// The most that a game unfolds into. Ctrl-C cannot stop that, so it must take only seconds.
const MAX_NODES: usize = 10_000_000;

#[pyclass(frozen, module = "plywise._native")]
pub(crate) struct Explanation {
    found: plywise::explain::Explanation,
    /// As the program's JSON has them.
    #[pyo3(get)]
    fields: Py<PyAny>,
}

/// `source` is a tree's text, the bytes of its file, or a game.
#[pyfunction]
pub(crate) fn explain(source: &Bound<'_, PyAny>, options: Options<'_>) -> Result<Explanation> {
    PendingException::catch(|pending| {
        let (mut tree, model) = match text_of(source)? {
            Some(text) => parse(&text, &options)?,
            None => unfold(source, &options, pending)?,
        };
        if let Some([least, most]) = options.get::<[f64; 2]>("bounds")? {
            tree = tree.bounded(least..=most)?;
        }
        let max_nodes = options.within("max_nodes", 2..=100_000)?;
        let mut explainer = Explainer::new()
            .model(model)
            .algorithm(options.named("algorithm")?)
            .order(options.named("order")?)
            .fail_hard(options.get("fail_hard")?.unwrap_or(false))
            .max_nodes(max_nodes.map_or(tree.legible_nodes(true), |nodes| nodes as usize));
        if let Some([alpha, beta]) = options.get::<[f64; 2]>("window")? {
            explainer = explainer.window(Window::new(alpha, beta));
        }
        let found = source.py().detach(|| explainer.explain(&tree))?;
        let fields = pythonize(source.py(), &json::explanation(&tree, &found));
        Ok(Explanation { fields: fields.map_err(PyErr::from)?.unbind(), found })
    })
}

/// Text as it is, or the bytes of a file as text.
pub(crate) fn text_of(source: &Bound<'_, PyAny>) -> Result<Option<String>> {
    if let Ok(bytes) = source.cast::<PyBytes>() {
        return Ok(Some(
            plywise_games::text::read_text(bytes.as_bytes(), usize::MAX).map_err(refusal)?,
        ));
    }
    Ok(source.is_instance_of::<PyString>().then(|| source.extract()).transpose()?)
}

fn parse(text: &str, options: &Options<'_>) -> Result<(Tree, Model)> {
    if options.object("depth")?.or(options.object("eval")?).is_some() {
        return Err(refusal("depth and eval are for a game, not for a tree"));
    }
    let tree = match options.get::<String>("layers")? {
        Some(layers) => Tree::with_layers(text, &layers.parse::<Layers>()?)?,
        None => text.parse()?,
    };
    let model = options.model(tree.players().len())?;
    Ok((tree, model))
}

fn unfold(
    source: &Bound<'_, PyAny>,
    options: &Options<'_>,
    pending: &PendingException,
) -> Result<(Tree, Model)> {
    if options.object("layers")?.is_some() {
        return Err(refusal("layers are for a tree, not for a game"));
    }
    let depth = options.within("depth", 1..=u32::MAX.into())?;
    let depth = depth.ok_or_else(|| refusal("say how far to look ahead, as depth=2"))? as u32;
    let board = Board::to_search(source, pending)?.banking(options)?;
    let (position, mut settings) = (&board.position, Settings::new());
    let model = options.model(position.kind().players)?.banked(position.score().unwrap_or(0.0));
    (settings.eval, settings.model) = (options.evaluator_name()?, model);
    settings.algorithm = options.named("algorithm")?;
    let searcher = board.searcher(options, settings)?;
    let unfold = move || searcher.unfold(position, depth, MAX_NODES, Style::Usual, Script::Native);
    Ok((board.run(source.py(), &pending.signal, move || Ok(unfold()?))?, model))
}

#[pymethods]
impl Explanation {
    fn text(&self) -> String {
        self.found.to_string()
    }

    fn svg(&self, question: bool) -> String {
        if question { self.found.question_svg() } else { self.found.svg() }
    }

    fn dot(&self, question: bool) -> String {
        if question { self.found.question_dot() } else { self.found.dot() }
    }

    fn html(&self) -> String {
        self.found.html()
    }
}
