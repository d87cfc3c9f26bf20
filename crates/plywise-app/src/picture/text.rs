//! The picture of a game that has no board.

use super::escaped;

/// A character of a monospaced font of size 20.
const CHARACTER: (usize, usize) = (12, 26);
const MARGIN: usize = 20;
const LEAST_COLUMNS: usize = 40;

fn size(text: &str) -> (usize, usize) {
    let columns = text.lines().map(|line| line.chars().count()).fold(LEAST_COLUMNS, usize::max);
    (CHARACTER.0 * columns + 2 * MARGIN, CHARACTER.1 * text.lines().count() + 2 * MARGIN)
}

pub(super) fn opening_tag(text: &str) -> String {
    let (width, height) = size(text);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="ui-monospace, monospace" font-size="20">"#
    )
}

pub(super) fn sheet(text: &str) -> String {
    let (width, height) = size(text);
    let lines = (1..).zip(text.lines()).map(|(number, line)| {
        let y = MARGIN + CHARACTER.1 * number - 7;
        format!(r#"<text x="{MARGIN}" y="{y}" xml:space="preserve">{}</text>"#, escaped(line))
    });
    format!(
        r##"<rect width="{width}" height="{height}" rx="10" fill="#f8f3e8"/><g fill="#1e2227">{}</g>"##,
        lines.collect::<String>()
    )
}
