//! A tree as text, or a Gambit file, through every search and picture.

#![no_main]

use plywise::explain::{Explainer, Tree};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(tree) = text.parse::<Tree>() else { return };
    Explainer::new().compare(&tree).map(|table| table.to_string()).ok();
    if let Ok(found) = Explainer::new().max_nodes(12).explain(&tree) {
        assert!(found.leaves_visited <= found.leaves_total);
        let _ = (found.to_string(), found.svg(), found.dot(), found.html());
    }
});
