//! The option of the commands that play from an opening book.

use std::io::BufReader;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use plywise_app::Book;
use plywise_app::entry::Entry;
use plywise_games::Rules;

use crate::args::record::open;
use crate::failure::{At, Result};

#[derive(Args)]
pub(crate) struct BookArgs {
    /// Play from this opening book while it has a move; `plywise book` makes one
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    book: Option<PathBuf>,
}

impl BookArgs {
    pub(crate) fn read(&self, game: &Entry, rules: &Rules) -> Result<Option<Arc<Book>>> {
        let Some(path) = &self.book else { return Ok(None) };
        let book = game.read_book(rules, BufReader::new(open(path)?));
        Ok(Some(Arc::new(book.at(format_args!("cannot use the book {}", path.display()))?)))
    }
}
