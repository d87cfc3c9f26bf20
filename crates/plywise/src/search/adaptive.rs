use std::time::Duration;

/// A depth that follows the time that moves take, over a game.
///
/// ```
/// use std::time::Duration;
///
/// let ms = Duration::from_millis;
/// let mut depth = plywise::search::AdaptiveDepth::new(2, ms(30), ms(800));
/// depth.record(ms(5));
/// assert_eq!(depth.depth(), 3);
/// depth.record(ms(100));
/// depth.record(ms(900));
/// assert_eq!(depth.depth(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AdaptiveDepth {
    depth: u32,
    fast: Duration,
    slow: Duration,
}

impl AdaptiveDepth {
    /// Starts at `depth`. It goes one deeper after a move faster than `fast`, and one shallower
    /// after a move slower than `slow`.
    pub fn new(depth: u32, fast: Duration, slow: Duration) -> AdaptiveDepth {
        AdaptiveDepth { depth: depth.max(1), fast, slow }
    }

    /// The depth for the next move.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Notes how long a move took.
    pub fn record(&mut self, elapsed: Duration) {
        if elapsed < self.fast {
            self.depth = self.depth.saturating_add(1);
        } else if elapsed > self.slow {
            self.depth = (self.depth - 1).max(1);
        }
    }
}
