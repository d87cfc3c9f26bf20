//! Empty boards.

use plywise_games::layout::Surface;

use super::{CELL, Picture, escaped};

impl Picture {
    pub(super) fn surface(&self) -> String {
        let squares = |inset: i32, radius: i32, fill: &str| -> String {
            let (corners, side) =
                (self.layout.places().map(|it| self.centre(it)), CELL - 2 * inset);
            let square = |(x, y): (i32, i32)| {
                format!(
                    r#"<rect x="{}" y="{}" width="{side}" height="{side}" rx="{radius}"/>"#,
                    x - side / 2,
                    y - side / 2
                )
            };
            format!(r#"<g fill="{fill}">{}</g>"#, corners.map(square).collect::<String>())
        };
        let ((width, height), margin) = (self.size(), self.margin());
        let (ground, ink, pattern) = match self.layout.surface {
            _ if let Some(art) = self.presentation.art => {
                let (ground, ink) = art.ground_and_ink();
                (ground, ink, art.board(self.script))
            }
            Surface::Discs => ("#2c5a43", "#e4f1e8", squares(2, 4, "#4f9a72")),
            Surface::Checkered => {
                let light =
                    format!(r##"<rect width="{width}" height="{height}" fill="#f0dcb8"/>"##);
                ("#5b3a21", "#f0dcb8", light + &squares(0, 0, "#a8734a"))
            }
            Surface::Chessboard => {
                let dark = self.layout.places().filter(|(column, row)| (column ^ row) % 2 == 1);
                let dark = dark.map(|it| self.centre(it)).map(|(x, y)| {
                    format!("M{} {}h{CELL}v{CELL}h-{CELL}z", x - CELL / 2, y - CELL / 2)
                });
                let dark = format!(r##"<path d="{}" fill="#b58863"/>"##, String::from_iter(dark));
                ("#5b3a21", "#f0dcb8", squares(0, 0, "#f0dcb8") + &dark)
            }
            Surface::Columns => ("#2457c5", "#dfe9ff", squares(9, 41, "#e9effb")),
            Surface::Tiles => ("#8d99a8", "", squares(6, 8, "#aab4c0")),
            _ => ("#cdbfa5", "#4d4330", squares(3, 8, "#f8f3e8")),
        };
        format!(
            r#"<rect x="-{margin}" y="-{margin}" width="{}" height="{}" rx="{}" fill="{ground}"/>{pattern}<g fill="{ink}" font-size="{}">{}</g>"#,
            width + 2 * margin,
            height + 2 * margin,
            self.label_size() / 2,
            self.label_size() - 4,
            self.labels(),
        )
    }

    fn labels(&self) -> String {
        let text = |x: i32, y: i32, label: String| {
            format!(r#"<text x="{x}" y="{y}" dy=".35em">{label}</text>"#)
        };
        let ((columns, rows), inset) = (self.layout.size, self.margin() / 2);
        if self.layout.surface == Surface::Tiles {
            return String::new();
        } else if self.layout.is_numbered {
            let number = |place| {
                text(
                    self.centre(place).0 - 37,
                    self.centre(place).1 - 39,
                    self.layout.place_name(place),
                )
            };
            return format!(
                r#"<g font-size="19">{}</g>"#,
                self.layout.places().map(number).collect::<String>()
            );
        }
        let own_names = [0, 1].map(|player| self.presentation.art?.columns(self.style, player));
        if let [Some(first), Some(second)] = own_names {
            let is_first_below = (self.layout.bottom == Some(0)) != self.is_turned;
            let (below, above) = if is_first_below { (first, second) } else { (second, first) };
            let edge = |(names, y): (&'static [&'static str], i32)| {
                let named = (0..columns).zip(names);
                named.map(move |(column, name)| text(self.centre((column, 0)).0, y, escaped(name)))
            };
            let edges = [(below, self.size().1 + inset - 2), (above, 2 - inset)];
            return edges.into_iter().flat_map(edge).collect();
        }
        let below = (0..columns).map(|it| {
            text(self.centre((it, 0)).0, self.size().1 + inset - 2, self.layout.column_name(it))
        });
        below
            .chain(
                (0..rows)
                    .map(|it| text(1 - inset, self.centre((0, it)).1, self.layout.row_name(it))),
            )
            .collect()
    }
}
