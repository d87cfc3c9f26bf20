//! An opening book of Xiangqi. What is read must be written, and then read back the same.

#![no_main]

use plywise_app::catalogue;
use plywise_games::Rules;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (game, rules) = (catalogue::find("xiangqi").unwrap(), Rules::new());
    let Ok(book) = game.read_book(&rules, data) else { return };
    let (start, mut text) = (game.position(&rules, None).unwrap(), Vec::new());
    book.opening(&start, 1).expect("a line of a book that was read");
    book.write(&mut text).unwrap();
    let again = game.read_book(&rules, &text[..]).expect("its own text");
    assert_eq!(again.moves(&start), book.moves(&start));
});
