use crate::named::named;

named! {
    /// A way to search.
    #[derive(Default)]
    pub enum Algorithm as "algorithm" {
        /// The strongest that suits the game.
        #[default]
        Auto = "auto",
        /// The engine: iterative deepening and principal-variation search.
        Pvs = "pvs",
        /// Textbook minimax.
        Minimax = "minimax",
        /// Textbook alpha-beta.
        AlphaBeta = "alphabeta",
        /// Textbook expectimax, which averages over chance.
        Expectimax = "expectimax",
        /// Expectimax that prunes by the bounds on values.
        Star1 = "star1",
        /// Star1 that probes first.
        Star2 = "star2",
        /// Every player maximises its own payoff.
        MaxN = "maxn",
        /// Alpha-beta against all the other players together.
        Paranoid = "paranoid",
        /// Monte Carlo tree search, by the evaluator or by random playouts.
        Mcts = "mcts",
        /// Minimax to the end, preferring moves with many winning paths and few losing ones.
        Paths = "paths",
        /// Monte Carlo search of what a player knows, for games with hidden information.
        Ismcts = "ismcts",
        /// Textbook alpha-beta, in which each side maximises its own value.
        Negamax = "negamax",
        /// Any legal move: the baseline.
        Random = "random",
    }
}

impl Algorithm {
    /// Whether it is one of the [`Textbook`](super::Textbook) searches, which can be explained.
    pub fn is_textbook(self) -> bool {
        !matches!(
            self,
            Algorithm::Auto
                | Algorithm::Pvs
                | Algorithm::Mcts
                | Algorithm::Paths
                | Algorithm::Ismcts
                | Algorithm::Random
        )
    }
}
