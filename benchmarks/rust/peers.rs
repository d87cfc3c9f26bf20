//! Other programs that answer a line with a line, as opponents in backgammon and Hearts.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use plywise::Game;
use plywise::game::{key_of, legal_moves};
use plywise_lab::matches::{Answer, Contestant, Question};

use crate::backgammon::{Act, Backgammon};
use crate::hearts::{Card, Hearts};

pub struct Peer {
    child: Child,
    answers: BufReader<ChildStdout>,
    /// The rest of its turn at backgammon, the last step first.
    steps: Vec<Act>,
}

impl Peer {
    pub fn start(command: &str) -> Result<Peer, String> {
        let mut shell = Command::new("sh");
        let shell = shell.args(["-c", command]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = shell.spawn().map_err(|error| error.to_string())?;
        Ok(Peer {
            answers: BufReader::new(child.stdout.take().ok_or("it has no output")?),
            child,
            steps: Vec::new(),
        })
    }

    /// The answer is the next line that is `=` and a number.
    fn ask(&mut self, numbers: impl Iterator<Item = u8>) -> Result<usize, String> {
        let line = Vec::from_iter(numbers.map(|it| it.to_string())).join(" ");
        writeln!(self.child.stdin.as_mut().ok_or("it has no input")?, "{line}")
            .map_err(|it| it.to_string())?;
        let mut lines = (&mut self.answers).lines().map_while(Result::ok);
        lines.find_map(|it| it.strip_prefix('=')?.parse().ok()).ok_or("it has stopped".into())
    }
}

/// It is told every card as it was dealt and played, and must be trusted not to look.
impl Contestant<Hearts> for Peer {
    fn choose(&mut self, question: &Question<'_, Hearts>) -> Result<Answer<Card>, String> {
        Ok(Answer { mv: self.ask(question.moves.iter().copied())? as Card, value: None })
    }
}

/// It is told the dice, the position, and each that the turn can end in, and picks one of those.
impl Contestant<Backgammon> for Peer {
    fn choose(&mut self, question: &Question<'_, Backgammon>) -> Result<Answer<Act>, String> {
        let (now, mut ends) = (question.game, Vec::new());
        let (mut open, mut seen) = (vec![(now.clone(), Vec::new())], HashSet::new());
        while let Some((game, steps)) = open.pop().filter(|_| self.steps.is_empty()) {
            if !seen.insert(key_of(&game)) {
                continue;
            } else if game.turn() != now.turn() {
                ends.push(([game.checkers[now.mover], game.checkers[1 - now.mover]], steps));
                continue;
            }
            for step in legal_moves(&game) {
                let mut next = game.clone();
                next.play(&step);
                open.push((next, [&[step], &steps[..]].concat()));
            }
        }
        if self.steps.is_empty() {
            let boards = [now.sides()].into_iter().chain(ends.iter().map(|it| it.0));
            let best = self.ask(now.dice[..2].iter().copied().chain(boards.flatten().flatten()))?;
            self.steps = ends.into_iter().nth(best).ok_or("it picked no position")?.1;
        }
        Ok(Answer { mv: self.steps.pop().ok_or("it has no step")?, value: None })
    }
}
