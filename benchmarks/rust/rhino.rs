//! GRhino as a contestant at Othello.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use plywise::Game;
use plywise_lab::matches::{Answer, Contestant, Question};

use crate::othello::Othello;

const PASS: u8 = 64;
const COLOURS: [&str; 2] = ["black", "white"];

pub struct Rhino {
    process: Child,
    answers: BufReader<ChildStdout>,
    /// How many of this game's moves it knows.
    told: usize,
}

impl Rhino {
    pub fn start(command: &str) -> Result<Rhino, String> {
        let mut words = command.split(' ');
        let mut program = Command::new(words.next().unwrap_or_default());
        let started = program.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.map_err(|error| error.to_string())?;
        let answers = BufReader::new(process.stdout.take().expect("a pipe"));
        Ok(Rhino { process, answers, told: 0 })
    }

    fn ask(&mut self, command: &str) -> Result<String, String> {
        let input = self.process.stdin.as_mut().expect("a pipe");
        writeln!(input, "{command}").map_err(|error| error.to_string())?;
        let mut lines = (&mut self.answers).lines().map_while(Result::ok);
        let answer = lines.find(|line| !line.is_empty()).unwrap_or_default();
        let said = answer.strip_prefix('=').ok_or(format!("{command}: {answer}"))?;
        Ok(said.trim().to_lowercase())
    }
}

fn name(square: u8) -> String {
    format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1)
}

impl Contestant<Othello> for Rhino {
    fn new_game(&mut self) -> Result<(), String> {
        self.told = 0;
        self.ask("clear_board").map(drop)
    }

    /// It passes by itself, and is neither told of a pass nor asked for one.
    fn choose(&mut self, question: &Question<'_, Othello>) -> Result<Answer<u8>, String> {
        let ply = question.moves.len();
        for (ply, &square) in question.moves.iter().enumerate().skip(self.told) {
            if square != PASS {
                self.ask(&format!("play {} {}", COLOURS[ply % 2], name(square)))?;
            }
        }
        self.told = ply + 1;
        let mut legal = Vec::new();
        question.game.moves(&mut legal);
        if legal != [PASS] {
            let said = self.ask(&format!("genmove {}", COLOURS[ply % 2]))?;
            legal.retain(|&square| name(square) == said);
        }
        Ok(Answer { mv: *legal.first().ok_or("an illegal move")?, value: None })
    }
}

impl Drop for Rhino {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
