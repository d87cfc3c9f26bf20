use derive_setters::Setters;

use super::{Board, Content, Tree, too_deep};
use crate::game::{Step, legal_moves};
use crate::search::model::{Cast, Role, Vector, fill_odds};
use crate::search::{Behaviour, Model};
use crate::{Error, Evaluator, Game, Outcome, Player, Turn};

type MoveNames<G> = Box<dyn Fn(&G, &<G as Game>::Move) -> String + Send + Sync>;

/// Writes out a game's tree to some depth, so that its search can be explained.
///
/// A leaf holds what a [`Textbook`](crate::search::Textbook) search finds there, with the rewards on
/// the way. Where values are averaged or players are selfish, that is a payoff or the evaluator's
/// [expectation](Evaluator::expectation). The [module](crate::explain) has an example.
#[derive(Setters)]
#[setters(generate = false)]
pub struct Unfold<G: Game> {
    game: G,
    depth: u32,
    max_nodes: usize,
    /// The model that the tree will be searched under, which decides the scale of its leaves.
    #[setters(generate)]
    model: Model,
    /// Puts payoffs and expectations in the leaves under any model, as Monte Carlo search needs.
    #[setters(generate, rename = "payoffs")]
    pays: bool,
    players: Vec<String>,
    move_names: MoveNames<G>,
    boards: Box<dyn Fn(&G) -> Board + Send + Sync>,
}

impl<G: Game + Send + Sync + 'static> Unfold<G> {
    /// `depth` counts players' moves, not chance events. Moves are named by their `Debug` form.
    pub fn new(game: &G, depth: u32) -> Unfold<G> {
        Unfold {
            game: game.clone(),
            depth,
            max_nodes: 10_000_000,
            model: Model::new(),
            pays: false,
            players: Vec::new(),
            move_names: Box::new(|_, mv| format!("{mv:?}")),
            boards: Box::new(|_| Board::new()),
        }
    }

    /// Sets the most nodes that the tree may have; 10 million by default.
    pub fn max_nodes(self, max_nodes: usize) -> Unfold<G> {
        Unfold { max_nodes: max_nodes.min(Tree::MAX_NODES), ..self }
    }

    /// Names the players, in order.
    pub fn players(self, names: impl IntoIterator<Item = impl Into<String>>) -> Unfold<G> {
        Unfold { players: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Names a move, given the position before it.
    pub fn move_names(
        self,
        name: impl Fn(&G, &G::Move) -> String + Send + Sync + 'static,
    ) -> Unfold<G> {
        Unfold { move_names: Box::new(name), ..self }
    }

    /// Draws a position in each node of a picture.
    pub fn boards(self, draw: impl Fn(&G) -> Board + Send + Sync + 'static) -> Unfold<G> {
        Unfold { boards: Box::new(draw), ..self }
    }

    /// Fails if the tree has more than [`max_nodes`](Unfold::max_nodes).
    pub fn tree(self, mut evaluator: impl Evaluator<G>) -> Result<Tree, Error> {
        let Unfold { game, depth, max_nodes, model, pays, mut players, move_names, boards } = self;
        let cast = model.cast(&game, Behaviour::Selfish);
        cast.require("explain", &[])?;
        evaluator.reset(&game);
        let tree = Tree::empty((!cast.has(Role::Selfish)).then_some(cast.root));
        let pays = pays || cast.averages() || tree.viewpoint.is_none();
        let mut grower =
            Grower { game: game.clone(), evaluator, cast, pays, depth, max_nodes, tree };
        grower.tree.codes.push(0);
        grower.grow(0, 0, Vector::default(), 1.0)?;

        players.extend((players.len()..cast.kind.players).map(|player| format!("P{}", player + 1)));
        let (bounds, sum_bound) = (game.payoff_range(), game.payoff_sum_bound());
        let captions = move |path: &[usize]| {
            let (mut game, mut name) = (game.clone(), String::new());
            for mv in path {
                let mv = &legal_moves(&game)[*mv];
                name = move_names(&game, mv);
                game.play(mv);
            }
            (name, boards(&game))
        };
        let captions = Some(Box::new(captions) as _);
        Ok(Tree { captions, players, kind: cast.kind, bounds, sum_bound, ..grower.tree })
    }
}

struct Grower<G, E> {
    game: G,
    evaluator: E,
    cast: Cast,
    pays: bool,
    depth: u32,
    max_nodes: usize,
    tree: Tree,
}

impl<G: Game + Send + Sync + 'static, E: Evaluator<G>> Grower<G, E> {
    /// `height` counts chance events too, and `earned` is the rewards on the way.
    fn grow(&mut self, ply: u32, height: usize, earned: Vector, odds: f64) -> Result<(), Error> {
        if self.tree.nodes.len() >= self.max_nodes {
            let (depth, most) = (self.depth, self.max_nodes);
            return Err(Error::Request(format!(
                "to depth {depth} the tree has more than {most} nodes; choose a lower depth"
            )));
        }
        let actor = match self.game.turn() {
            Turn::Over(outcome) => return self.leaf(Some(outcome), earned, odds),
            _ if ply == self.depth => return self.leaf(None, earned, odds),
            _ if height == Tree::MAX_DEPTH => return Err(Error::Request(too_deep())),
            turn => turn.player(),
        };
        let (moves, mut all_odds) = (legal_moves(&self.game), Vec::new());
        if moves.is_empty() {
            return Err(Error::Contract("`turn` names a player, but no move is listed"));
        }
        let checked =
            self.cast.role(actor).and_then(|_| fill_odds(&self.game, actor, &moves, &mut all_odds));
        checked.map_err(|halt| halt.into_error(0))?;
        let content = actor.map_or(Content::Chance, |player| Content::Player(player as u8));
        let id = self.tree.add(content, odds, "").map_err(Error::Request)?;
        if let Some(player) = self.tree.viewpoint.filter(|_| ply > 0) {
            let estimate = earned[player] + self.estimate(player);
            self.tree.estimates.push((id, estimate));
        }
        for (mv, odds) in moves.iter().zip(all_odds) {
            self.tree.codes.push(if actor.is_some() { self.game.move_code(mv) } else { 0 });
            let (cast, reward) = (self.cast, self.game.reward(mv));
            let earned = cast.vector(|player| earned[player] + cast.share(player, actor, reward));
            self.evaluator.push(&self.game, mv);
            let step = Step::play(&mut self.game, mv);
            self.grow(ply + u32::from(actor.is_some()), height + 1, earned, odds)?;
            step.undo(&mut self.game, mv);
            self.evaluator.pop();
        }
        self.tree.close(id);
        Ok(())
    }

    fn estimate(&mut self, player: Player) -> f64 {
        match self.pays {
            true => self.evaluator.expectation(&self.game, player),
            false => self.evaluator.evaluate(&self.game, player),
        }
    }

    fn leaf(&mut self, outcome: Option<Outcome>, earned: Vector, odds: f64) -> Result<(), Error> {
        let (cast, viewpoint, pays) = (self.cast, self.tree.viewpoint, self.pays);
        let mut total = |player: Player| {
            earned[player]
                + match outcome {
                    Some(outcome) => outcome.payoff(player, cast.kind.players),
                    None => self.estimate(player),
                }
        };
        let added = match (outcome, viewpoint) {
            (Some(Outcome::Win(winner)), _) if !pays => {
                self.tree.add(Content::Win(winner as u8), odds, "")
            }
            (_, Some(player)) => {
                let points = total(player);
                self.tree.add_points(&[points], odds, "")
            }
            (_, None) => {
                let payoffs = cast.vector(total);
                self.tree.add_points(&payoffs[..cast.kind.players], odds, "")
            }
        };
        added.map(drop).map_err(Error::Request)
    }
}
