//! Pieces, each drawn about the origin.

use plywise_games::layout::{Piece, Surface};

use super::{Picture, escaped};

/// From 2 up, pale to strong.
const TILES: [&str; 13] = [
    "#f4f1ea", "#e3ecd9", "#b9dfc0", "#7fcbb1", "#3fa9a8", "#2f86b5", "#4666c2", "#6f55c0",
    "#a04bb0", "#cf4a86", "#e8632f", "#c23b22", "#26292e",
];

fn label(text: &str, size: usize, fill: &str) -> String {
    let text = escaped(text);
    format!(r#"<text dy=".36em" font-size="{size}" font-weight="700" fill="{fill}">{text}</text>"#)
}

/// As an image, an SVG file keeps its names and styles to itself, and runs no script.
fn image(svg: &str) -> String {
    let byte = |it: u8| match it.is_ascii_alphanumeric() || b"-.,/:=".contains(&it) {
        true => char::from(it).to_string(),
        false => format!("%{it:02X}"),
    };
    let data: String = svg.bytes().map(byte).collect();
    format!(r#"<image x="-46" y="-46" width="92" height="92" href="data:image/svg+xml,{data}"/>"#)
}

/// Of a colour that is written `#rrggbb`.
fn is_light(colour: &str) -> bool {
    let channel =
        |at: usize| colour.get(at..at + 2).and_then(|it| u32::from_str_radix(it, 16).ok());
    let brightness = [(1, 3), (3, 6), (5, 1)].map(|(at, weight)| weight * channel(at).unwrap_or(0));
    brightness.iter().sum::<u32>() > 1500
}

impl Picture {
    /// A piece of this game as a picture of its own.
    pub fn piece_svg(&self, piece: &Piece) -> String {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-48 -48 96 96" text-anchor="middle">{}</svg>"#,
            self.shape(piece)
        )
    }

    pub(super) fn piece(&self, piece: &Piece) -> String {
        let ((x, y), (column, row)) = (self.centre(piece.place), piece.place);
        format!(
            r#"<g transform="translate({x} {y})"><g class="piece" data-place="{column},{row}">{}</g></g>"#,
            self.shape(piece)
        )
    }

    fn shape(&self, piece @ Piece { owner, symbol, .. }: &Piece) -> String {
        let colour = escaped(self.presentation.colour(*owner));
        match self.layout.surface {
            _ if let Some(svg) = self.presentation.pictures.and_then(|it| it(piece)) => image(&svg),
            _ if let Some(art) = self.presentation.art => art.piece(piece, self.script),
            Surface::Discs | Surface::Chessboard => {
                let ink = if is_light(&colour) { "#1e1e1e" } else { "#fff" };
                let size = (110 / symbol.chars().count().max(1)).min(48);
                format!(
                    r#"<circle cy="3" r="40" opacity=".3"/><circle r="40" fill="{colour}"/>{}"#,
                    label(symbol, size, ink)
                )
            }
            Surface::Checkered => {
                let is_white = self.layout.bottom == Some(*owner);
                let (fill, edge) =
                    if is_white { ("#fbf7ee", "#b3a68c") } else { ("#2b2624", "#6b615c") };
                let top = match symbol.is_empty() {
                    true => format!(r#"<circle r="16" fill="none" stroke="{edge}" stroke-width="2"/>"#),
                    false if piece.name != "king" => {
                        label(symbol, (80 / symbol.chars().count()).min(36), edge)
                    }
                    false => r##"<path d="M-17 13l-4 -25 12 11 9 -16 9 16 12 -11 -4 25z" fill="#e0a81c" stroke="#8a6400" stroke-width="2" stroke-linejoin="round"/>"##.into(),
                };
                format!(
                    r#"<circle cy="4" r="38" opacity=".3"/><circle r="38" fill="{fill}"/><circle r="29" fill="none" stroke="{edge}" stroke-width="2.5"/>{top}"#
                )
            }
            Surface::Columns => {
                format!(
                    r#"<circle r="41" fill="{colour}"/><g opacity=".25"><circle r="30" fill="none" stroke="black" stroke-width="3"/>{}</g>"#,
                    label(symbol, 30, "black")
                )
            }
            Surface::Tiles => {
                let rank = symbol.parse::<u64>().unwrap_or(2).max(2).ilog2() as usize - 1;
                let text = label(
                    symbol,
                    (125 / symbol.len().max(1)).min(44),
                    if rank < 4 { "#33404d" } else { "#fff" },
                );
                format!(
                    r#"<rect x="-44" y="-44" width="88" height="88" rx="8" fill="{}"/>{text}"#,
                    TILES[rank.min(TILES.len() - 1)]
                )
            }
            Surface::Cubes => {
                format!(
                    r#"<rect x="-35" y="-35" width="70" height="70" rx="14" fill="{colour}"/>{}"#,
                    label(symbol, 44, "#fff")
                )
            }
            _ => {
                let marks = [
                    "M-25 -25l50 50m0 -50l-50 50",
                    "M-27 0a27 27 0 1 0 54 0a27 27 0 1 0 -54 0",
                    "M-23 -25h46l-46 50h46",
                ];
                format!(
                    r#"<path d="{}" fill="none" stroke="{colour}" stroke-width="10" stroke-linecap="round" stroke-linejoin="round"/>"#,
                    marks[owner % 3]
                )
            }
        }
    }
}
