//! Counterfactual regret minimisation as it is taught. It is the oracle for the faster kinds.

use super::ExtensiveForm;
use super::form::Content;
use super::register::Profile;
use crate::Player;

pub(super) struct Vanilla<'a> {
    form: &'a ExtensiveForm,
    /// How much better each move would have done than the play so far.
    regrets: Profile,
    /// How often each move has been played. This average is what approaches an equilibrium.
    played: Profile,
}

impl<'a> Vanilla<'a> {
    pub(super) fn new(form: &'a ExtensiveForm) -> Vanilla<'a> {
        Vanilla { form, regrets: form.zeros(), played: form.zeros() }
    }

    /// Each player in turn learns against the others' present play.
    pub(super) fn iterate(&mut self) {
        for learner in 0..self.regrets.len() {
            let now = self.form.in_proportion(&self.regrets);
            self.visit(0, learner, &now, 1.0, 1.0);
        }
    }

    pub(super) fn average(&self) -> Profile {
        self.form.in_proportion(&self.played)
    }

    /// The node's value to the learner. `own` is the odds that the learner's moves lead there, and
    /// `others` the odds that everyone else's do, chance's included.
    fn visit(&mut self, node: usize, learner: Player, now: &Profile, own: f64, others: f64) -> f64 {
        let form = self.form;
        let (actor, slots) = match form.nodes[node].content {
            Content::Leaf(leaf) => return form.stakes[learner].payoffs[leaf as usize],
            Content::Chance => (None, 0..0),
            Content::Choice(player, set) => {
                let player = Player::from(player);
                (Some(player), form.seats[player].sets[set as usize].slots())
            }
        };
        let (mut value, mut worths) = (0.0, Vec::new());
        for (child, slot) in form.children(node).zip(slots.start..) {
            let odds = actor.map_or(form.nodes[child].odds, |player| now[player][slot]);
            let worth = match actor == Some(learner) {
                true => self.visit(child, learner, now, own * odds, others),
                false => self.visit(child, learner, now, own, others * odds),
            };
            value += odds * worth;
            worths.push(worth);
        }
        if actor == Some(learner) {
            for (slot, worth) in slots.zip(worths) {
                self.regrets[learner][slot] += others * (worth - value);
                self.played[learner][slot] += own * now[learner][slot];
            }
        }
        value
    }
}
