//! A search, step by step.

use plywise::explain::{Explainer, Layers, Step, Tree, Window, Worth};
use plywise::search::{Model, Order};
use plywise_games::Style;
use plywise_games::diagram::Script;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};

use crate::board::Board;
use crate::custom::PendingException;
use crate::failure::{Result, refusal};
use crate::options::Options;
use crate::{Dict, dict};

/// The most that a game unfolds into. Ctrl-C cannot stop that, so it must take only seconds.
const MAX_NODES: usize = 10_000_000;

#[pyclass(frozen, module = "plywise._native")]
pub(crate) struct Explanation {
    found: plywise::explain::Explanation,
    is_from_gambit: bool,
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
        Ok(Explanation { found, is_from_gambit: tree.is_from_gambit() })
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
    let (position, mut settings) = (&board.position, options.settings(&board.position)?);
    // The order is for the search of the tree, which is unfolded as the game gives it.
    settings.order = Order::Given;
    settings.model = settings.model.banked(position.score().unwrap_or(0.0));
    let (model, searcher) = (settings.model, board.searcher(options, settings)?);
    let unfold = move || searcher.unfold(position, depth, MAX_NODES, Style::Usual, Script::Native);
    Ok((board.run(source.py(), &pending.signal, move || Ok(unfold()?))?, model))
}

#[pymethods]
impl Explanation {
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Dict<'py>> {
        let it = &self.found;
        let value = it.payoffs.filter(|_| self.is_from_gambit).map_or(it.value, Worth::Each);
        Ok(dict!(py,
            "algorithm": it.algorithm.name(),
            "value": worth(py, value)?,
            "bound": it.bound.name(),
            "best": it.best,
            "line": &it.line,
            "leaves_visited": it.leaves_visited,
            "leaves_total": it.leaves_total,
            "nodes_visited": it.nodes_visited,
            "nodes_total": it.nodes_total,
            "nodes_folded": it.nodes_folded,
            "steps": it.steps.iter().map(|it| step(py, it)).collect::<PyResult<Vec<_>>>()?,
        ))
    }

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

fn step<'py>(py: Python<'py>, step: &Step) -> PyResult<Dict<'py>> {
    let Window { alpha, beta } = step.window.unwrap_or(Window::OPEN);
    Ok(dict!(py,
        "event": step.event.name(),
        "path": &step.path,
        "value": step.value.map(|known| worth(py, known.1)).transpose()?,
        "bound": step.value.map(|known| known.0.name()),
        "alpha": (alpha != Window::OPEN.alpha).then(|| alpha.number()),
        "beta": (beta != Window::OPEN.beta).then(|| beta.number()),
        "text": &step.text,
    ))
}

fn worth(py: Python<'_>, worth: Worth) -> PyResult<Py<PyAny>> {
    match worth {
        Worth::One(value) => value.number().into_py_any(py),
        Worth::Each(payoffs) => PyTuple::new(py, payoffs.as_slice())?.into_py_any(py),
    }
}
