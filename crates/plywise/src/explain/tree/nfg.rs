//! Reads Gambit's strategic form: a table with payoffs for each way that the players can choose.

use super::efg::Input;
use super::sets::told_apart;
use super::source::{Fault, fault};
use super::tokens::number;
use crate::hidden::walk::{Occasion, Stand, Walk};
use crate::{Error, Player};

/// The players choose in turn, and see nothing.
pub(super) struct Matrix {
    players: Vec<String>,
    strategies: Vec<Vec<String>>,
    /// One for each player in each cell. The first player's choice changes fastest.
    payoffs: Vec<f64>,
    chosen: Vec<usize>,
}

pub(super) fn read(text: &str) -> Result<Matrix, Fault> {
    let mut input = Input::new(text);
    let players = input.header("NFG", "1")?;
    let strategies = strategies(&mut input, players.len(), text.len())?;
    input.name()?;
    let outcomes = input.list(|input| outcome(input, players.len()))?;
    let mut payoffs = Vec::new();
    for _ in 0..strategies.iter().map(Vec::len).product() {
        let Some(outcomes) = &outcomes else {
            for _ in &players {
                payoffs.push(input.word("a payoff", number)?);
            }
            continue;
        };
        let is_listed = |word: &str| word.parse().ok().filter(|&it: &usize| it <= outcomes.len());
        match input.word("the number of a listed outcome, or 0,", is_listed)? {
            0 => payoffs.extend(players.iter().map(|_| 0.0)),
            number => payoffs.extend(&outcomes[number - 1]),
        }
    }
    input.end("the table is already full, so a strategy is missing above")?;
    Ok(Matrix { players, strategies, payoffs, chosen: Vec::new() })
}

/// Each player's are given by their names, or only counted. `most_cells` is what the text has room for.
fn strategies(
    input: &mut Input<'_>,
    players: usize,
    most_cells: usize,
) -> Result<Vec<Vec<String>>, Fault> {
    let start = input.start();
    let lists = input.list(|input| match input.list(Input::listed_name)? {
        Some(names) => Ok((names.len(), names)),
        None => Ok((input.word("a number of strategies, or }", |it| it.parse().ok())?, Vec::new())),
    })?;
    let lists = lists.ok_or_else(|| input.missing("a list of strategies"))?;
    let cells = lists.iter().fold(1usize, |cells, list| cells.saturating_mul(list.0));
    let reason = if lists.len() != players {
        format!("there are strategies for {} players, not {players}", lists.len())
    } else if cells == 0 {
        "each player needs a strategy".into()
    } else if cells > most_cells {
        "the file is too short to hold the payoffs of so many strategies".into()
    } else {
        let named = |(count, names): &(usize, Vec<String>)| {
            let labels = (0..*count).map(|index| names.get(index).map_or("", String::as_str));
            told_apart(&Vec::from_iter((1..).zip(labels)))
        };
        return Ok(lists.iter().map(named).collect());
    };
    fault(start, reason)
}

fn outcome(input: &mut Input<'_>, players: usize) -> Result<Vec<f64>, Fault> {
    if !input.take('{') {
        return Err(input.missing("an outcome in braces, or }"));
    }
    input.name()?;
    let payoffs = (0..players).map(|_| input.word("a payoff", number)).collect::<Result<_, _>>()?;
    if input.take('}') { Ok(payoffs) } else { Err(input.missing("}")) }
}

impl Walk for Matrix {
    fn players(&self) -> &[String] {
        &self.players
    }

    fn stand(&mut self) -> Result<Stand, Error> {
        let (player, players) = (self.chosen.len(), self.players.len());
        if let Some(own) = self.strategies.get(player) {
            let count = own.len();
            return Ok(Stand::Choice(Occasion { player, count, information: 0, moves: 0 }));
        }
        let choices = self.chosen.iter().zip(&self.strategies).rev();
        let cell = choices.fold(0, |cell, (choice, own)| cell * own.len() + choice);
        let payoffs = &self.payoffs[cell * players..][..players];
        Ok(Stand::Over(std::array::from_fn(|player| payoffs.get(player).copied().unwrap_or(0.0))))
    }

    fn odds(&self, _: usize) -> f64 {
        0.0
    }

    fn information(&self, _: Player) -> String {
        String::new()
    }

    fn move_name(&self, index: usize) -> String {
        self.strategies[self.chosen.len()][index].clone()
    }

    fn enter(&mut self, index: usize) {
        self.chosen.push(index);
    }

    fn leave(&mut self) {
        self.chosen.pop();
    }
}
