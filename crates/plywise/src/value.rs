use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

/// What a position is worth to a player.
///
/// Any win outranks any number of points. A faster win outranks a slower one, and a slower loss a
/// faster one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// A forced loss, this many plies from now.
    Loss(u32),
    /// An estimate, or payoffs and rewards. A draw is 0.
    Points(f64),
    /// A forced win, this many plies from now.
    Win(u32),
}

impl Value {
    /// The value of a drawn game.
    pub const DRAW: Value = Value::Points(0.0);

    /// The number of points, unless the value is a forced win or loss.
    pub fn points(self) -> Option<f64> {
        if let Value::Points(points) = self { Some(points) } else { None }
    }

    /// The plies to the end of the game, if the value is a forced win or loss.
    pub fn plies(self) -> Option<u32> {
        match self {
            Value::Win(plies) | Value::Loss(plies) => Some(plies),
            Value::Points(_) => None,
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        match (self, other) {
            (Value::Points(a), Value::Points(b)) => a.partial_cmp(b),
            (Value::Win(a), Value::Win(b)) => Some(b.cmp(a)),
            (Value::Loss(a), Value::Loss(b)) => Some(a.cmp(b)),
            (Value::Win(_), _) | (_, Value::Loss(_)) => Some(Ordering::Greater),
            (Value::Loss(_), _) | (_, Value::Win(_)) => Some(Ordering::Less),
        }
    }
}

/// The same position from the opponent's side of a zero-sum game.
impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        match self {
            Value::Loss(plies) => Value::Win(plies),
            // Subtraction never gives -0.
            Value::Points(points) => Value::Points(0.0 - points),
            Value::Win(plies) => Value::Loss(plies),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (result, plies) = match *self {
            Value::Points(points) => return points.fmt(f),
            Value::Win(plies) => ("win", plies),
            Value::Loss(plies) => ("loss", plies),
        };
        write!(f, "{result} in {plies} {}", if plies == 1 { "ply" } else { "plies" })
    }
}
