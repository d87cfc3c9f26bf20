//! One hand of Hearts for four, with no passing. Each heart costs a point and the queen of spades 13,
//! unless one player takes them all, when each of the others gets 26.

use std::fmt::{self, Display};
use std::hash::Hash;

use plywise::game::{Hidden, Kind, Lots, Payoffs};
use plywise::{Game, Outcome, Player, Turn};

/// 13 times the suit (clubs, diamonds, spades, hearts), plus the rank from the two.
pub type Card = u8;

const TWO_OF_CLUBS: Card = 0;
const QUEEN_OF_SPADES: Card = 36;
const HEARTS: u8 = 3;

pub const SEATS: [&str; 4] = ["South", "West", "North", "East"];

/// As `Ts`, the ten of spades.
pub fn name(card: Card) -> String {
    let (suit, rank) = (usize::from(card / 13), usize::from(card % 13));
    format!("{}{}", &"23456789TJQKA"[rank..=rank], &"cdsh"[suit..=suit])
}

fn cost(card: Card) -> u8 {
    if card == QUEEN_OF_SPADES { 13 } else { u8::from(card / 13 == HEARTS) }
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Hearts {
    hands: [Vec<Card>; 4],
    dealt: u8,
    played: Vec<(Player, Card)>,
    points: [u8; 4],
    mover: Player,
}

impl Hearts {
    /// Which of `hand` may be played after `played`.
    fn allowed(hand: &[Card], played: &[(Player, Card)]) -> Vec<Card> {
        let is_broken = played.iter().any(|it| it.1 / 13 == HEARTS);
        let fits = |card: &Card| match played.get(played.len() / 4 * 4) {
            None if played.is_empty() => *card == TWO_OF_CLUBS,
            None => is_broken || card / 13 != HEARTS,
            Some((_, led)) => card / 13 == led / 13,
        };
        let fitting: Vec<Card> = hand.iter().copied().filter(fits).collect();
        if fitting.is_empty() { hand.to_vec() } else { fitting }
    }

    /// Whether the play so far shows that `player` does not hold `card`.
    fn lacks(&self, player: Player, card: Card) -> bool {
        let rules_out = |(at, &(who, own)): (usize, &(Player, Card))| {
            who == player
                && at > 0
                && !Hearts::allowed(&[own, card], &self.played[..at]).contains(&own)
        };
        (card == TWO_OF_CLUBS && player != self.mover)
            || self.played.iter().enumerate().any(rules_out)
    }
}

impl Game for Hearts {
    type Move = Card;

    fn kind(&self) -> Kind {
        Kind::new().players(4).chance(true).hidden(true)
    }

    fn turn(&self) -> Turn {
        if self.dealt < 52 {
            return Turn::Chance;
        } else if self.played.len() < 52 {
            return Turn::Player(self.mover);
        }
        let points =
            if self.points.contains(&26) { self.points.map(|it| 26 - it) } else { self.points };
        let mean = f64::from(points.iter().sum::<u8>()) / 4.0;
        Turn::Over(Outcome::Points(Payoffs::new(&points.map(|it| mean - f64::from(it)))))
    }

    fn moves(&self, moves: &mut Vec<Card>) {
        if self.dealt < 52 {
            moves.extend((0..52).filter(|card| !self.hands.iter().any(|hand| hand.contains(card))));
        } else {
            moves.extend(Hearts::allowed(&self.hands[self.mover], &self.played));
        }
    }

    fn play(&mut self, &card: &Card) {
        if self.dealt < 52 {
            let player = usize::from(self.dealt % 4);
            self.hands[player].push(card);
            self.hands[player].sort();
            self.dealt += 1;
            if card == TWO_OF_CLUBS {
                self.mover = player;
            }
            return;
        }
        self.hands[self.mover].retain(|&it| it != card);
        self.played.push((self.mover, card));
        self.mover = (self.mover + 1) % 4;
        if self.played.len().is_multiple_of(4) {
            let trick = &self.played[self.played.len() - 4..];
            let following = trick.iter().filter(|it| it.1 / 13 == trick[0].1 / 13);
            self.mover = following.max_by_key(|it| it.1).map_or(0, |it| it.0);
            self.points[self.mover] += trick.iter().map(|it| cost(it.1)).sum::<u8>();
        }
    }
}

/// A player's own hand, and the play so far.
#[derive(Hash)]
struct View<'a>(&'a [Card], &'a [(Player, Card)]);

impl Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "holds {:?} after {:?}", self.0, self.1)
    }
}

impl Hidden for Hearts {
    fn information(&self, player: Player) -> impl Hash + Display {
        View(&self.hands[player], &self.played)
    }

    /// The points, the last trick and this one, and the player's hand. Brackets make a card on the page.
    fn describe(&self, player: Player) -> String {
        let points = SEATS.iter().zip(self.points).map(|(seat, it)| format!("{seat} {it}"));
        let mut lines = vec![format!("Points: {}", Vec::from_iter(points).join(", "))];
        let tricks = self.played[(self.played.len() / 4).saturating_sub(1) * 4..].chunks(4);
        for trick in tricks {
            let cards = trick.iter().map(|&(who, card)| format!("{} [{}]", SEATS[who], name(card)));
            let title = if trick.len() == 4 { "Last trick" } else { "This trick" };
            lines.push(format!("{title}: {}", Vec::from_iter(cards).join(" ")));
        }
        let hand = self.hands[player].iter().map(|&card| format!(" [{}]", name(card)));
        lines.push(format!("In hand:{}", String::from_iter(hand)));
        lines.join("\n")
    }

    /// Deals the unseen cards, those with the fewest possible holders first, and starts again at a dead end.
    fn deal(&self, player: Player, lots: &mut Lots) -> Option<Hearts> {
        let others = || (0..4).filter(move |&it| it != player);
        let holders = |card| Vec::from_iter(others().filter(|&it| !self.lacks(it, card)));
        let mut unseen =
            Vec::from_iter(others().flat_map(|it| &self.hands[it]).map(|&it| (holders(it), it)));
        unseen.sort_by_key(|(holders, card)| (holders.len(), *card));
        'again: loop {
            let mut world = self.clone();
            others().for_each(|it| world.hands[it].clear());
            for (holders, card) in &unseen {
                let room = |it: Player| self.hands[it].len() - world.hands[it].len();
                let places = Vec::from_iter(holders.iter().flat_map(|&it| vec![it; room(it)]));
                if places.is_empty() {
                    continue 'again;
                }
                world.hands[places[lots.below(places.len())]].push(*card);
            }
            world.hands.iter_mut().for_each(|hand| hand.sort());
            return Some(world);
        }
    }
}
