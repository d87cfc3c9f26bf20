/// A one-player game with chance, as `plywise-lab` learns it. An afterstate is a position in which
/// the player has moved and chance has not. Its value is the sum of a few weights.
///
/// `plywise_lab::afterstates::Lookups` makes one of any [`Game`](crate::Game). Implement it
/// yourself for a faster form of the rules, or to have milestones.
pub trait Afterstates: Sync {
    /// An afterstate.
    type State: Clone + Send + Sync;

    /// Names the game and the layout of the weights, so that no other's checkpoint is resumed.
    fn name(&self) -> String;

    /// How many weights there are.
    fn weights(&self) -> usize;

    /// How many of them make up one value.
    fn lookups(&self) -> usize;

    /// How many of those, from the first, are in tables too large for the processor's cache, and so
    /// are worth loading ahead.
    fn slow_lookups(&self) -> usize {
        self.lookups()
    }

    /// Fills `places`, which is [`lookups`](Self::lookups) long, with the numbers of the weights
    /// that make up the value of `state`.
    fn places(&self, state: &Self::State, places: &mut [u32]);

    /// What every state is thought to be worth at first. The learner always takes what looks best,
    /// so this is what makes it try a move that chance would never force on it.
    fn optimism(&self) -> f32 {
        0.0
    }

    /// Where a game starts. `luck` is 64 random bits.
    fn start(&self, luck: u64) -> Self::State;

    /// Lets chance act on `state`, and then calls `choice` with the afterstate and the reward of
    /// each of the player's moves. Returns whatever else was earned, such as the payoff if the game
    /// is over and there is no move.
    fn choices(&self, state: &Self::State, luck: u64, choice: impl FnMut(Self::State, f32)) -> f32;

    /// Whether a move that earned `reward` starts the game over in effect. Play then stops, and the value
    /// of `state` stands for the rest.
    fn starts_over(&self, _state: &Self::State, _reward: f32) -> bool {
        false
    }

    /// How often games begin at the start, and then at each milestone, in any unit. Late positions
    /// are seldom reached from the start, and so would otherwise be learned last.
    fn shares(&self) -> &[u32] {
        &[1]
    }

    /// If the move that earned `reward` and led to `state` passed a milestone: its place in
    /// [`shares`](Self::shares), and the state as words that a checkpoint can hold. A place of 0, or
    /// past the end, is ignored.
    fn milestone(&self, _state: &Self::State, _reward: f32) -> Option<(usize, Vec<u64>)> {
        None
    }

    /// The state that [`milestone`](Self::milestone) wrote as `words`, if it is one.
    fn restore(&self, _words: &[u64]) -> Option<Self::State> {
        None
    }
}
