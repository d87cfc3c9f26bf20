//! Random ways into endings, for self-play to learn them from.

use fastrand::Rng;
use plywise::Game;
use plywise::game::legal_moves;

use super::game::Xiangqi;
use super::movegen::Move;
use super::piece::{Piece, Role, Side};

/// The quiet moves that are tried, in search of one that gives a piece away.
const OFFERS: usize = 6;
/// The plies without a capture after which the pieces that are left will do.
const PATIENCE: u16 = 60;

/// How many of each piece are to stay.
struct Goal([usize; Piece::SLOTS]);

impl Goal {
    fn random(rng: &mut Rng) -> Goal {
        use Role::{Advisor, Cannon, Chariot, Elephant, Horse, Soldier};
        let most = [1, 1, 2, 2, 2, 3, 3, 4, 5][rng.usize(..9)];
        let mut attackers = [most, rng.usize(..=most).min(rng.usize(..=most))];
        rng.shuffle(&mut attackers);
        let mut kept = [0; Piece::SLOTS];
        for (side, attackers) in Side::BOTH.into_iter().zip(attackers) {
            for role in [Advisor, Elephant] {
                kept[Piece { side, role }.index()] = rng.usize(..4).min(2);
            }
            for _ in 0..attackers {
                let role = [Chariot, Cannon, Horse, Soldier, Soldier][rng.usize(..5)];
                kept[Piece { side, role }.index()] += 1;
            }
        }
        // A lone attacker's own defenders seldom count, and without them its ending has a small table.
        if attackers.iter().sum::<usize>() == 1 && rng.usize(..4) > 0 {
            let side = Side::BOTH[attackers[1]];
            let [cannon, advisor, elephant] =
                [Cannon, Advisor, Elephant].map(|role| Piece { side, role }.index());
            (kept[advisor], kept[elephant]) = (kept[cannon] * rng.usize(..2), 0);
        }
        Goal(kept)
    }

    fn is_spare(&self, game: &Xiangqi, piece: Piece) -> bool {
        piece.role != Role::General
            && game.now.armies[piece.side as usize].count(piece.role) > self.0[piece.index()]
    }

    fn has_spares(&self, game: &Xiangqi, side: Side, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.is_spare(game, Piece { side, role }))
    }

    /// A side keeps two long-range pieces for as long as it has slow ones to take.
    fn captures(&self, game: &Xiangqi) -> Vec<Move> {
        let (slow, mut moves) = ([Role::Soldier, Role::Advisor, Role::Elephant], Vec::new());
        let (prey, hunters) = (!game.board.to_move, [Role::Horse, Role::Cannon, Role::Chariot]);
        let count = |role| game.now.armies[prey as usize].count(role);
        let is_needed =
            hunters.map(count).iter().sum::<usize>() <= 2 && self.has_spares(game, !prey, &slow);
        game.noisy_moves(&mut moves);
        moves.retain(|mv| {
            game.board.at(mv.to()).is_some_and(|victim| {
                self.is_spare(game, victim) && !(is_needed && hunters.contains(&victim.role))
            })
        });
        moves
    }
}

impl Xiangqi {
    /// Legal moves, from here to a few pieces that `seed` picks. The last is a capture.
    pub fn way_to_an_ending(&self, seed: u64) -> Vec<Move> {
        let (mut rng, mut game) = (Rng::with_seed(seed), self.clone());
        let (goal, mut moves, mut last_capture) = (Goal::random(&mut rng), Vec::new(), 0);
        let is_reached = |game: &Xiangqi| {
            Side::BOTH.iter().all(|&side| !goal.has_spares(game, side, &Role::ALL))
        };
        while !is_reached(&game) && game.now.quiet_plies < PATIENCE {
            let mut legal = legal_moves(&game);
            rng.shuffle(&mut legal);
            let captures = goal.captures(&game);
            let capture = legal.iter().copied().find(|mv| captures.contains(mv));
            let mut quiet = legal.clone();
            quiet.retain(|mv| !game.is_noisy(mv));
            let mut offers = |mv: &Move| {
                game.play(mv);
                let is_offer = !goal.captures(&game).is_empty();
                game.undo(mv);
                is_offer
            };
            let offer = || quiet.iter().copied().take(OFFERS).find(&mut offers);
            let Some(mv) = capture.or_else(offer).or(quiet.first().or(legal.first()).copied())
            else {
                break;
            };
            moves.push(mv);
            last_capture = if game.is_noisy(&mv) { moves.len() } else { last_capture };
            game.play(&mv);
        }
        moves.truncate(last_capture);
        moves
    }
}
