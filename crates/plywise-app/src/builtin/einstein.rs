use plywise_games::einstein::{EinStein, Race};

use crate::entry::{Entry, Recipe, Trial};

pub(super) fn entries() -> Vec<Entry> {
    let entry = Entry::of::<EinStein>("einstein")
        .about("EinStein würfelt nicht!, a race with a die")
        .colours(&["#c8372d", "#2563b8"])
        .chance_words("The die shows")
        .evaluators(Recipe::new("race", "how near the goal each roll's cube is", Race::default), [])
        .features()
        .bench(&[Trial::Search("start", 6)]);
    vec![entry.build()]
}
