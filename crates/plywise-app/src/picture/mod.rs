//! Boards as SVG.

mod pieces;
mod surfaces;
mod text;

use plywise::Player;
use plywise::internal::escaped;
use plywise_games::Style;
use plywise_games::diagram::Script;
use plywise_games::layout::{Layout, Piece, Place, Surface};

use crate::Position;
use crate::position::Presentation;

/// The side of a square, in the picture's units.
const CELL: i32 = 100;

/// A position as a picture.
///
/// Each piece and each cell carries its [`Place`] as `data-place="column,row"`, for a page to act on.
///
/// ```
/// use plywise_app::picture::{Arrow, Picture};
/// use plywise_games::{Rules, diagram::Script};
///
/// let start = plywise_app::catalogue::find("xiangqi")?.position(&Rules::new(), None)?;
/// let picture = Picture::new(&start, 0, Script::Native).arrow(&start.routes("h2e2")?[0], Arrow::Best);
/// assert!(picture.svg().starts_with("<svg"));
/// # Ok::<(), plywise_app::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    layout: Layout,
    script: Script,
    sides: Vec<&'static str>,
    presentation: Presentation,
    /// What is shown of a game that has no board.
    text: Option<String>,
    is_turned: bool,
    style: Style,
    marked: Vec<Place>,
    ringed: Vec<Place>,
    arrows: Vec<(Vec<Place>, Arrow)>,
}

/// What an arrow says of its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrow {
    /// The best: green.
    Best,
    /// Another good one: faint.
    Other,
    /// An error: red and dashed.
    Bad,
}

impl Picture {
    /// Where players have sides, `viewer`'s is at the bottom.
    pub fn new(position: &Position, viewer: Player, script: Script) -> Picture {
        let layout = position.layout(script);
        let is_turned = layout.bottom.is_some_and(|bottom| bottom != viewer);
        let has_board = layout.surface != Surface::Text;
        Picture {
            presentation: **position.presentation(),
            text: (!has_board).then(|| position.diagram(viewer, script).to_string()),
            layout,
            script,
            sides: position.player_names(),
            is_turned,
            style: Style::Usual,
            marked: Vec::new(),
            ringed: Vec::new(),
            arrows: Vec::new(),
        }
    }

    /// Shows another layout of the same game, which need not be a legal position.
    pub fn layout(self, layout: Layout) -> Picture {
        Picture { layout, ..self }
    }

    /// Tints places, such as those of the last move.
    pub fn mark(mut self, places: &[Place]) -> Picture {
        self.marked.extend(places);
        self
    }

    /// Rings the pieces on these places, such as those of a winning line.
    pub(crate) fn ring(mut self, places: &[Place]) -> Picture {
        self.ringed.extend(places);
        self
    }

    /// Labels the board as this notation counts it.
    pub fn notation(self, style: Style) -> Picture {
        Picture { style, ..self }
    }

    /// Adds an arrow along one of a move's [routes](Position::routes).
    pub fn arrow(mut self, route: &[Place], kind: Arrow) -> Picture {
        self.arrows.push((route.to_vec(), kind));
        self
    }

    /// The picture, which takes the width that it is given.
    pub fn svg(&self) -> String {
        format!(
            r#"{}{}<g class="arrows">{}</g><g class="cells" fill="none">{}</g></svg>"#,
            self.opening_tag(),
            self.parts().concat(),
            self.arrows_svg(),
            self.layout.places().map(|place| self.cell(place)).collect::<String>(),
        )
    }

    pub(crate) fn opening_tag(&self) -> String {
        if let Some(text) = &self.text {
            return text::opening_tag(text);
        }
        let ((width, height), margin) = (self.size(), self.margin());
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{margin} -{margin} {} {}" text-anchor="middle" font-family="system-ui, sans-serif">"#,
            width + 2 * margin,
            height + 2 * margin,
        )
    }

    /// The board and what is on it, from the bottom up.
    pub(crate) fn parts(&self) -> Vec<String> {
        if let Some(text) = &self.text {
            return vec![text::sheet(text)];
        }
        let style = match self.layout.surface {
            _ if self.presentation.art.is_some() => {
                r##"rx="48" fill="#2d6cdf" fill-opacity=".2" stroke="#2d6cdf" stroke-width="4""##
            }
            Surface::Columns => r##"rx="48" fill="#fff""##,
            _ => r##"rx="8" fill="#ffd93b" opacity=".5""##,
        };
        let marks = self.marked.iter().map(|&place| {
            let (x, y) = self.centre(place);
            format!(r#"<rect x="{}" y="{}" width="96" height="96" {style}/>"#, x - 48, y - 48)
        });
        let rings = self.ringed.iter().map(|&place| {
            let (x, y) = self.centre(place);
            format!(
                r##"<circle class="ring" cx="{x}" cy="{y}" r="46" fill="none" stroke="#f26a00" stroke-width="8"/>"##
            )
        });
        let pieces = self.layout.pieces.iter().map(|piece| self.piece(piece));
        [self.surface()].into_iter().chain(marks).chain(pieces).chain(rings).collect()
    }

    /// The contents of the group `arrows` alone.
    pub fn arrows_svg(&self) -> String {
        self.arrows.iter().map(|(route, kind)| self.arrow_svg(route, *kind)).collect()
    }

    fn arrow_svg(&self, route: &[Place], kind: Arrow) -> String {
        let (colour, opacity, dashes) = match kind {
            Arrow::Best => ("#12924a", 0.85, "none"),
            Arrow::Other => ("#2d6cdf", 0.45, "none"),
            Arrow::Bad => ("#d92c2c", 0.85, "20 10"),
        };
        let mut points: Vec<_> = route
            .iter()
            .map(|&it| self.centre(it))
            .map(|(x, y)| (f64::from(x), f64::from(y)))
            .collect();
        let shapes = match points[..] {
            [] => return String::new(),
            [(x, y)] => {
                format!(r#"<circle cx="{x}" cy="{y}" r="30" fill="none" stroke-width="12"/>"#)
            }
            [.., before, (x, y)] => {
                let (angle, last) = ((y - before.1).atan2(x - before.0), points.len() - 1);
                points[last] = (x - 42.0 * angle.cos(), y - 42.0 * angle.sin());
                let shaft: String = points.iter().map(|(x, y)| format!("{x:.0},{y:.0} ")).collect();
                format!(
                    r#"<polyline points="{shaft}" fill="none" stroke-width="15" stroke-linejoin="round" stroke-dasharray="{dashes}"/><path d="M0 0l-44 -25v50z" stroke="none" transform="translate({x} {y}) rotate({:.1})"/>"#,
                    angle.to_degrees()
                )
            }
        };
        format!(r#"<g fill="{colour}" stroke="{colour}" opacity="{opacity}">{shapes}</g>"#)
    }

    fn cell(&self, place: Place) -> String {
        let (x, y) = self.centre(place);
        let piece =
            self.layout.at(place).map_or(String::new(), |it| format!(", {}", self.piece_name(it)));
        format!(
            r#"<rect x="{}" y="{}" width="{CELL}" height="{CELL}" data-place="{},{}" aria-label="{}{}"{}/>"#,
            x - CELL / 2,
            y - CELL / 2,
            place.0,
            place.1,
            self.layout.place_name(place),
            escaped(&piece),
            self.layout
                .at(place)
                .map_or(String::new(), |it| format!(r#" data-owner="{}""#, it.owner + 1)),
        )
    }

    /// What to call a piece of this game: "Red cannon".
    pub fn piece_name(&self, piece: &Piece) -> String {
        let side = self.sides.get(piece.owner).unwrap_or(&"Nobody's");
        match self.layout.surface {
            Surface::Tiles => piece.symbol.clone(),
            Surface::Cubes => format!("{side} {}", piece.symbol),
            _ => format!("{side} {}", piece.name),
        }
    }

    fn size(&self) -> (i32, i32) {
        (CELL * i32::from(self.layout.size.0), CELL * i32::from(self.layout.size.1))
    }

    fn margin(&self) -> i32 {
        match self.layout.surface {
            Surface::Tiles => 6,
            _ if self.layout.is_numbered => 14,
            _ => 8 + self.label_size(),
        }
    }

    /// Labels keep about their size on the screen, however many cells there are.
    fn label_size(&self) -> i32 {
        self.size().0.max(self.size().1) / 40 + 4
    }

    fn centre(&self, (column, row): Place) -> (i32, i32) {
        let (x, y) = (CELL * i32::from(column) + CELL / 2, CELL * i32::from(row) + CELL / 2);
        if self.is_turned { (self.size().0 - x, self.size().1 - y) } else { (x, y) }
    }
}
