//! Printing, and the wording and colours that commands share.

use std::fmt::{self, Display, Write as _};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anstyle::{Ansi256Color, AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use plywise::{Player, Value};
use plywise_app::Position;
use plywise_app::json::Refusal;
use plywise_app::wording::score;
pub(crate) use plywise_app::wording::{ending, grouped, rounded, worth};
use plywise_games::diagram::{Diagram, Ink, Script};
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::waiting;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const ERROR: Style = AnsiColor::Red.on_default().bold();
/// Readable on light and dark backgrounds alike, as black is not.
const PLAYERS: [Style; 3] = [
    AnsiColor::Red.on_default().bold(),
    AnsiColor::Cyan.on_default().bold(),
    AnsiColor::Magenta.on_default().bold(),
];
/// Backgrounds from the 256-colour palette, pale for small tiles and ever stronger after.
const TILES: [u8; 12] = [255, 230, 223, 216, 209, 203, 229, 227, 220, 214, 118, 81];

static HAS_FILE_TO_FINISH: AtomicBool = AtomicBool::new(false);
static IS_STANDARD_OUTPUT_TAKEN: AtomicBool = AtomicBool::new(false);

/// The command is to write `file`, which matters more than what it prints. So a closed pipe no longer
/// ends it, and if `file` is standard output, it prints to standard error.
pub(crate) fn give_way_to(file: &Path) {
    HAS_FILE_TO_FINISH.store(true, Relaxed);
    IS_STANDARD_OUTPUT_TAKEN.fetch_or(is_standard_output(file), Relaxed);
}

#[cfg(unix)]
fn is_standard_output(file: &Path) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let out = same_file::Handle::stdout().and_then(|it| it.as_file().metadata());
    let (Ok(out), Ok(file)) = (out, file.metadata()) else { return false };
    // A terminal or /dev/null can take both.
    (out.dev(), out.ino()) == (file.dev(), file.ino()) && !out.file_type().is_char_device()
}

#[cfg(not(unix))]
fn is_standard_output(_: &Path) -> bool {
    false
}

/// Prints a line at once. Colours are dropped unless a terminal wants them.
pub(crate) fn say(text: impl Display) -> Result {
    say_inline(format_args!("{text}\n"))
}

/// Prints a result as JSON or as text.
pub(crate) fn say_as(json: bool, result: impl Serialize + Display) -> Result {
    if json { say_json(result) } else { say(result) }
}

pub(crate) fn say_json(result: impl Serialize) -> Result {
    say(to_json(result)?)
}

pub(crate) fn to_json(result: impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&result).map_err(io::Error::from)?)
}

/// Reports a game or a line of a file that gets no answer.
pub(crate) fn say_failure(
    failure: Failure,
    game: Option<u64>,
    input_line: Option<u64>,
    json: bool,
) -> Result {
    #[derive(Serialize)]
    struct Placed {
        #[serde(flatten)]
        refusal: Refusal,
        input_line: Option<u64>,
    }
    if !json {
        failure.print();
        return Ok(());
    }
    say_json(Placed { refusal: Refusal { error: failure.to_string(), number: game }, input_line })
}

pub(crate) fn say_written<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result {
    paths.into_iter().try_for_each(|it| say(format_args!("Wrote {}", printable(it.display()))))
}

pub(crate) fn say_inline(text: impl Display) -> Result {
    waiting::make_way();
    let print = |out: &mut dyn Write| {
        out.write_all(with_only_colours(&text.to_string()).as_bytes())?;
        out.flush()
    };
    let printed: io::Result<()> = match IS_STANDARD_OUTPUT_TAKEN.load(Relaxed) {
        true => print(&mut anstream::stderr().lock()),
        false => print(&mut anstream::stdout().lock()),
    };
    match printed {
        Err(error) if error.kind() == ErrorKind::BrokenPipe && HAS_FILE_TO_FINISH.load(Relaxed) => {
            Ok(())
        }
        other => Ok(other?),
    }
}

/// The board in colour, with the score if there is one.
pub(crate) fn board(position: &Position, viewer: Player, script: Script) -> String {
    let total = position.score().map(|points| format!("Score {}\n", score(points)));
    paint(&position.diagram(viewer, script)) + &total.unwrap_or_default()
}

fn paint(diagram: &Diagram) -> String {
    let mut text = String::new();
    for line in diagram.lines() {
        for (ink, run) in line {
            let style = match ink {
                Ink::Board => DIM,
                Ink::Piece(player) => PLAYERS[player % PLAYERS.len()],
                Ink::Moved(player) => PLAYERS[player % PLAYERS.len()].invert(),
                Ink::Tile(rank) => {
                    let shade = TILES[usize::from(rank.saturating_sub(1)).min(TILES.len() - 1)];
                    Ansi256Color(16).on(Ansi256Color(shade)).bold()
                }
                _ => Style::new(),
            };
            write!(text, "{style}{run}{style:#}").ok();
        }
        text.push('\n');
    }
    text
}

/// For a position in which no player is to move.
pub(crate) fn without_move(position: &Position, value: Value) -> String {
    let player = position.player_name(position.side_to_move());
    let value = value.points().map_or(value.to_string(), |points| rounded(points).to_string());
    match position.verdict() {
        Some(verdict) => format!("The game is over. {}", ending(position, &verdict)),
        None => format!("Chance is to act. Value for {player}: {value}"),
    }
}

/// A bar on standard error, which shows only on a terminal.
pub(crate) fn progress_bar(length: u64, things: &str) -> ProgressBar {
    let template =
        format!("{{bar:30}} {{human_pos}}/{{human_len}} {things}, {{eta}} left  {{msg}}");
    ProgressBar::new(length)
        .with_style(ProgressStyle::with_template(&template).expect("a valid template"))
        .with_finish(ProgressFinish::AndClear)
}

/// It displays as "1,234 nodes in 0.002 s (0.6M a second)".
#[derive(Serialize)]
pub(crate) struct Effort {
    nodes: u64,
    seconds: f64,
}

pub(crate) fn effort(nodes: u64, elapsed: Duration) -> Effort {
    Effort { nodes, seconds: elapsed.as_secs_f64() }
}

impl Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (nodes, seconds) = (grouped(self.nodes), self.seconds);
        let speed = self.nodes as f64 / seconds.max(1e-9) / 1e6;
        write!(f, "{nodes} nodes in {seconds:.3} s ({speed:.1}M a second)")
    }
}

/// "1 game" or "1,000 games".
pub(crate) fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Users' text, without the characters that would steer a terminal.
pub(crate) fn printable(text: impl Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

/// Spells out the control characters that plywise itself never prints. JSON may hold some raw, and
/// means the same by this spelling.
fn with_only_colours(text: &str) -> String {
    let is_colour = |rest: &str| {
        let numbers = rest.strip_prefix("\x1b[");
        numbers.is_some_and(|it| {
            it.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m')
        })
    };
    let mut shown = String::with_capacity(text.len());
    for (at, symbol) in text.char_indices() {
        match symbol.is_control() && !"\n\r\t".contains(symbol) && !is_colour(&text[at..]) {
            true => shown += &format!("\\u{:04x}", u32::from(symbol)),
            false => shown.push(symbol),
        }
    }
    shown
}

/// Prints a line of plain text to standard error.
pub(crate) fn remark(text: impl Display) {
    waiting::make_way();
    writeln!(io::stderr(), "{}", printable(text)).ok();
}
