//! Regret minimisation that soon forgets its early mistakes: discounted (Brown and Sandholm, 2019), or
//! predictive (Farina, Kroer and Sandholm, 2021). It works on slots, as `replies` does.

use super::ExtensiveForm;
use super::register::Profile;

/// A set that the average reaches less often than this has too little play of its own to go by.
const HARDLY_EVER: f64 = 1e-9;

pub(super) struct Discounted<'a> {
    form: &'a ExtensiveForm,
    /// Whether it plays as if the last iteration's regrets were about to come again.
    predicts: bool,
    iterations: f64,
    regrets: Profile,
    now: Profile,
    reaches: Profile,
    /// The sum of the reaches, in which later ones weigh more.
    played: Profile,
    worths: Profile,
}

impl<'a> Discounted<'a> {
    pub(super) fn new(form: &'a ExtensiveForm, predicts: bool) -> Discounted<'a> {
        let [regrets, played, worths] = [(); 3].map(|()| form.zeros());
        let now = form.in_proportion(&regrets);
        let reaches = form.reaches(&now);
        Discounted { form, predicts, iterations: 0.0, regrets, now, reaches, played, worths }
    }

    pub(super) fn iterate(&mut self) {
        self.iterations += 1.0;
        let (form, age) = (self.form, self.iterations * self.iterations.sqrt());
        let (keep_gains, keep_losses, foresight) =
            if self.predicts { (1.0, 0.0, 1.0) } else { (age / (age + 1.0), 0.5, 0.0) };
        let weight = age * age;
        for (player, seat) in form.seats.iter().enumerate() {
            let (regrets, now) = (&mut self.regrets[player][..], &mut self.now[player][..]);
            let worths = &mut self.worths[player][..];
            worths.fill(0.0);
            form.add_worths(player, &self.reaches, &form.stakes[player].weighted, worths);
            for set in seat.sets.iter().rev() {
                let (regrets, mix) = (&mut regrets[set.slots()], &mut now[set.slots()]);
                let moves = &worths[set.slots()];
                let value: f64 = mix.iter().zip(moves).map(|(share, worth)| share * worth).sum();
                let mut sum = 0.0;
                for ((regret, share), worth) in regrets.iter_mut().zip(&mut *mix).zip(moves) {
                    let total = *regret + (worth - value);
                    *regret = total * if total > 0.0 { keep_gains } else { keep_losses };
                    *share = (*regret + foresight * (worth - value)).max(0.0);
                    sum += *share;
                }
                if sum > 0.0 {
                    mix.iter_mut().for_each(|share| *share /= sum);
                } else {
                    mix.fill(1.0 / moves.len() as f64);
                }
                worths[set.parent as usize] += value;
            }
            seat.fill_reach(now, &mut self.reaches[player]);
            for (played, reach) in self.played[player].iter_mut().zip(&self.reaches[player]) {
                *played += weight * reach;
            }
        }
    }

    /// Off a player's own path it is the present play, which learns there too. A person may ask for a hint
    /// after any move.
    pub(super) fn average(&self) -> Profile {
        let mut average = self.form.in_proportion(&self.played);
        for (player, seat) in self.form.seats.iter().enumerate() {
            let played = &self.played[player];
            for set in
                seat.sets.iter().filter(|it| played[it.parent as usize] < HARDLY_EVER * played[0])
            {
                average[player][set.slots()].copy_from_slice(&self.now[player][set.slots()]);
            }
        }
        average
    }
}
