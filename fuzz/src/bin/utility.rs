//! Lotteries, utility functions and preferences.

#![no_main]

use plywise::utility::{Lottery, Preferences};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some((utility, lottery)) = text.split_once('\n')
        && let (Ok(utility), Ok(lottery)) = (utility.parse(), lottery.parse::<Lottery>())
    {
        lottery.judge(utility).ok();
    }
    if let Ok(preferences) = text.parse::<Preferences>() {
        preferences.check().ok();
    }
});
