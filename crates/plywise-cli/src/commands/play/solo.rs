//! `play` by single keys, for a game in which one person slides tiles.

use std::io;

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::{cursor, execute, terminal};
use plywise_app::Error;
use plywise_app::play::Dialogue;

use super::saving::Saver;
use crate::failure::Failure;
use crate::output::{DIM, say, say_inline};

const KEYS: &str = "arrows or w a s d: slide    h: hint    u: undo    q: quit";

/// Gives the terminal back however the game ends.
struct Screen;

impl Screen {
    fn take() -> io::Result<Screen> {
        terminal::enable_raw_mode()?;
        let screen = Screen;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    fn show(&self, text: &str) -> Result<(), Failure> {
        execute!(
            io::stdout(),
            cursor::MoveTo(0, 0),
            terminal::Clear(terminal::ClearType::FromCursorDown)
        )?;
        say_inline(text.replace('\n', "\r\n"))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen).ok();
        terminal::disable_raw_mode().ok();
    }
}

pub(super) fn play(game: &mut Dialogue, saver: &mut Saver) -> Result<(), Failure> {
    let screen = Screen::take()?;
    let mut news = game.advance()?;
    loop {
        saver.keep(&game.session)?;
        screen.show(&format!("{}\n{DIM}{KEYS}{DIM:#}\n{news}", game.board()))?;
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        let outcome = match key.code {
            KeyCode::Esc | KeyCode::Char('q') => break,
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => break,
            KeyCode::Up | KeyCode::Char('w') => slide(game, "up"),
            KeyCode::Down | KeyCode::Char('s') => slide(game, "down"),
            KeyCode::Left | KeyCode::Char('a') => slide(game, "left"),
            KeyCode::Right | KeyCode::Char('d') => slide(game, "right"),
            KeyCode::Char('h' | '?') => game.hint(),
            KeyCode::Char('u') => game.undo(),
            _ => continue,
        };
        news = match outcome.map_err(Failure::from) {
            Ok(news) | Err(Failure::Input(news)) => news,
            Err(failure) => return Err(failure),
        };
    }
    drop(screen);
    say(game.board())
}

fn slide(game: &mut Dialogue, direction: &str) -> Result<String, Error> {
    let moves = game.session.now().moves();
    if moves.is_empty() || moves.iter().any(|mv| mv == direction) {
        game.make_move(direction)
    } else {
        Ok(format!("Nothing slides {direction}."))
    }
}
