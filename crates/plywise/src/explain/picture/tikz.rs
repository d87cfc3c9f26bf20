//! A tree for LaTeX. It has the SVG's layout, with named nodes and styles that a lecturer can change.

use std::fmt::Write;

use super::Stage;
use super::canvas::{CELL, HALF, Key, SHAPE, board_size, cell_width};
use super::layout::{Row, text_width};
use super::svg::{LEAF, LINE, Picture, leaf_width};
use crate::explain::Explanation;
use crate::explain::tree::Board;
use crate::explain::view::{Figure, Spot};
use crate::explain::wording::{printable, typeset};
use crate::search::model::Role;

/// Points for each unit of the layout.
const POINT: f64 = 0.75;
/// TeX's lengths end at 16,383 points, and a PDF's pages sooner.
const LARGEST: f64 = 8000.0;

const STYLES: &str = r"  text height=1.5ex, text depth=0.25ex,
  every node/.append style={inner sep=0, outer sep=0, font=\sffamily\small},
  figure/.style={draw, text height=0, text depth=0},
  max/.style={figure, regular polygon, regular polygon sides=3, minimum size=36pt, fill=blue!12},
  min/.style={max, shape border rotate=180, fill=orange!20},
  chance/.style={figure, circle, minimum size=27pt, fill=yellow!25},
  player/.style={figure, diamond, minimum size=27pt, fill=green!12},
  leaf/.style={draw, minimum height=19.5pt, font=\sffamily},
  fold/.style={figure, dotted, rounded corners, minimum height=38pt},
  value/.style={font=\sffamily\bfseries},
  cell/.style={font=\sffamily\scriptsize},
  best/.style={blue!70!black, line width=2.4pt},
  pruned/.style={gray, dashed},
  beyond/.style={gray, very thin},
  unvisited/.style={draw=gray, fill=white, text=gray},
  cut/.style={sloped, font=\bfseries, text=red!70!black},
";

pub(super) fn write(explanation: &Explanation, stage: Stage) -> String {
    let (picture, view) = (Picture::new(explanation, stage), &explanation.view);
    let (notes, extents, layout) = picture.arrange();
    let (legend, captions) = (picture.legend(), picture.captions());
    let legend_width = legend.iter().map(|(_, text)| 44.0 + text_width(text, 12.0)).sum();
    let width = captions
        .iter()
        .map(|it| text_width(it, 12.0))
        .fold(layout.width.max(legend_width), f64::max);
    let footer = layout.height + 34.0;
    let height = footer + 20.0 * captions.len() as f64 + 12.0;
    let unit = POINT.min(LARGEST / width.max(height));
    let mut writer = Writer { picture: &picture, unit, out: String::new() };

    for (place, spot) in view.spots.iter().enumerate() {
        writer.spot(place, spot, layout.places[place], 2.0 * extents[place].left, &notes[place]);
    }
    let mut x = (layout.width - legend_width) / 2.0;
    for (key, text) in &legend {
        writer.key(*key, text, (x, footer));
        x += 44.0 + text_width(text, 12.0);
    }
    for (line, number) in captions.iter().zip(1..) {
        writer.text("", (layout.width / 2.0, footer + 20.0 * f64::from(number)), line);
    }
    let ([width, height], scale) =
        ([width, height].map(|it| (it * unit + 24.0).ceil()), unit / POINT);
    format!(
        r"\documentclass{{article}}
\usepackage[paperwidth={width}pt, paperheight={height}pt, margin=0pt]{{geometry}}
\pagestyle{{empty}}
% To use the picture in another document, copy these three lines and the tikzpicture.
\usepackage{{tikz}}
\usetikzlibrary{{shapes.geometric}}
\providecommand\unicodechar[2]{{\ifdefined\Umathchar#2\else{{\tiny[#1]}}\fi}}
\begin{{document}}
\noindent\parbox[c][\textheight][c]{{\textwidth}}{{\centering
\begin{{tikzpicture}}[x=1pt, y=-1pt, every node/.style={{scale={scale:.4}}},
{STYLES}]
{}\end{{tikzpicture}}}}
\end{{document}}
",
        writer.out
    )
}

struct Writer<'a> {
    picture: &'a Picture<'a>,
    unit: f64,
    out: String,
}

impl Writer<'_> {
    fn at(&self, (x, y): (f64, f64)) -> String {
        format!("({:.1},{:.1})", x * self.unit, y * self.unit)
    }

    /// `at` is its middle, unless the style has an anchor.
    fn text(&mut self, style: &str, at: (f64, f64), text: &str) {
        if !text.is_empty() {
            writeln!(self.out, r"\node[{style}] at {} {{{}}};", self.at(at), escaped(text)).ok();
        }
    }

    fn spot(
        &mut self,
        place: usize,
        spot: &Spot,
        (x, row): (f64, Row),
        width: f64,
        notes: &[String; 3],
    ) {
        let (style, heading) = (self.picture.style(spot), self.picture.heading(spot));
        let is_grey = matches!(style, Some(Key::Pruned | Key::Beyond));
        let (ink, paint) = if is_grey { ("gray", ", unvisited") } else { ("", "") };
        let y = row.bodies + board_size(&spot.board).1;
        let (shape, text) = match spot.figure {
            Figure::Inner(role, _) => (shape(role).into(), String::new()),
            Figure::Leaf(worth) => {
                let text = typeset(&worth.to_string());
                (format!("leaf, minimum width={:.1}pt", POINT * leaf_width(&text)), escaped(&text))
            }
            Figure::Fold { .. } => {
                (format!("fold, minimum width={:.1}pt", POINT * width), String::new())
            }
        };
        writeln!(
            self.out,
            r"\node[{shape}{paint}, anchor=north] (n{place}) at {} {{{text}}};",
            self.at((x, y))
        )
        .ok();
        let [value, alpha, beta] = notes;
        match spot.figure {
            Figure::Inner(role, _) => {
                let share = match role {
                    Role::Max => 0.7,
                    Role::Min => 0.3,
                    _ => 0.5,
                };
                self.text(ink, (x, y + share * SHAPE), &spot.name);
                self.text("value, left", (x - HALF - 2.0, y + SHAPE / 2.0), value);
                self.text("right", (x + HALF + 4.0, y + 11.0), alpha);
                self.text("right", (x + HALF + 4.0, y + 26.0), beta);
            }
            Figure::Leaf(_) => self.text("", (x, y + LEAF + 11.0), value),
            Figure::Fold { children, leaves, read } => {
                for (line, number) in
                    self.picture.fold_text([children, leaves, read]).iter().zip(0..)
                {
                    self.text(
                        &format!("cell, {ink}"),
                        (x, y + 11.0 + LINE * f64::from(number)),
                        line,
                    );
                }
            }
        }
        let top =
            row.bodies - if heading.is_empty() { 0.0 } else { LINE * heading.len() as f64 + 4.0 };
        for (line, number) in heading.iter().zip(0..) {
            self.text(ink, (x, top + 9.0 + LINE * f64::from(number)), line);
        }
        self.board(&spot.board, (x, row.bodies), ink);
        if let Some(parent) = spot.parent {
            let cut = if self.picture.is_struck(spot) { r" node[cut, pos=0.7] {//}" } else { "" };
            let stem =
                if top > row.top { format!(" -- {}", self.at((x, top))) } else { String::new() };
            let (line, end) = (line(style), self.at((x, row.top)));
            writeln!(self.out, r"\draw[{line}] (n{parent}.south) --{cut} {end}{stem};").ok();
        }
    }

    fn board(&mut self, board: &Board, (x, top): (f64, f64), ink: &str) {
        let ((width, _), cell) = (board_size(board), cell_width(board));
        if width == 0.0 {
            return;
        }
        let (left, bottom) = (x - width / 2.0, top + CELL * board.len() as f64);
        let across = (0..=board.len())
            .map(|row| top + CELL * row as f64)
            .map(|y| [(left, y), (left + width, y)]);
        let down =
            (0..=(width / cell).round() as u32).map(|column| left + cell * f64::from(column));
        let lines = across.chain(down.map(|x| [(x, top), (x, bottom)]));
        let lines: String =
            lines.map(|[from, to]| format!(" {} -- {}", self.at(from), self.at(to))).collect();
        writeln!(self.out, r"\draw[beyond]{lines};").ok();
        for (cells, row) in board.iter().zip(0..) {
            for (text, column) in cells.iter().zip(0..) {
                let at =
                    (left + cell * (f64::from(column) + 0.5), top + CELL * (f64::from(row) + 0.5));
                self.text(&format!("cell, {ink}"), at, &printable(text));
            }
        }
    }

    fn key(&mut self, key: Key, text: &str, (x, y): (f64, f64)) {
        let (from, middle, to) = (self.at((x, y)), self.at((x + 16.0, y)), self.at((x + 26.0, y)));
        let cut = if key == Key::Pruned { " node[cut] {//}" } else { "" };
        match key {
            Key::Shape(role) => {
                writeln!(self.out, r"\node[{}, scale=0.42] at {middle} {{}};", shape(role))
            }
            key => writeln!(self.out, r"\draw[{}] {from} --{cut} {to};", line(Some(key))),
        }
        .ok();
        self.text("right", (x + 31.0, y), text);
    }
}

fn shape(role: Role) -> &'static str {
    match role {
        Role::Max => "max",
        Role::Min => "min",
        Role::Average => "chance",
        Role::Selfish => "player",
    }
}

fn line(style: Option<Key>) -> &'static str {
    match style {
        Some(Key::Best) => "best",
        Some(Key::Pruned) => "pruned",
        Some(Key::Beyond) => "beyond",
        _ => "",
    }
}

/// Text that LaTeX sets as it stands. pdflatex has no letters for most scripts, so it shows their code
/// points, where XeLaTeX and LuaLaTeX take the letters themselves.
fn escaped(text: &str) -> String {
    const BEYOND_THE_BASIC_FONTS: &str = "ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";
    let escape = |c: char| match c {
        '−' => "$-$".into(),
        '≤' => r"$\le$".into(),
        '≥' => r"$\ge$".into(),
        '≈' => r"$\approx$".into(),
        '∞' => r"$\infty$".into(),
        'α' => r"$\alpha$".into(),
        'β' => r"$\beta$".into(),
        '×' => r"$\times$".into(),
        '÷' => r"$\div$".into(),
        '●' => r"$\bullet$".into(),
        '○' => r"$\circ$".into(),
        '…' => r"\dots{}".into(),
        // A group keeps these from joining the next into a ligature.
        '-' | '!' | '?' | '\'' | '`' => format!("{{{c}}}{{}}"),
        // Of the basic fonts, only the typewriter's has all of ASCII.
        '\\' | '{' | '}' | '$' | '&' | '#' | '%' | '^' | '_' | '~' | '<' | '>' | '|' | '"' => {
            format!(r"\texttt{{\char{}}}", u32::from(c))
        }
        ' '..='~' | 'À'..='ſ' if !BEYOND_THE_BASIC_FONTS.contains(c) => c.into(),
        _ => format!(r"\unicodechar{{{:04X}}}{{{c}}}", u32::from(c)),
    };
    text.chars().map(escape).collect::<Vec<String>>().concat()
}
