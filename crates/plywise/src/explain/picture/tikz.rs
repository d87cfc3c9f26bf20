//! A tree for LaTeX. It has the SVG's layout, with named nodes and styles that a lecturer can change.

use super::Stage;
use super::canvas::{HALF, Key, SHAPE};
use super::grid::{CELL, Grid};
use super::layout::{Point, text_width};
use super::scene::{CAPTION_LINE, LEAF, LINE, SMALL, Scene, key_width, leaf_width};
use crate::explain::Explanation;
use crate::explain::view::{Figure, Spot};
use crate::explain::wording::typeset;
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
    let scene = &Scene::new(explanation, stage);
    let (layout, legend, captions) = (&scene.layout, scene.legend(), scene.captions());
    let legend_width = legend.iter().map(|(_, text)| key_width(text)).sum();
    let caption_widths = captions.iter().map(|line| text_width(line, SMALL));
    let width = caption_widths.fold(layout.width.max(legend_width), f64::max);
    let footer = layout.height + 34.0;
    let height = footer + CAPTION_LINE * captions.len() as f64 + 12.0;
    let unit = POINT.min(LARGEST / width.max(height));
    let mut writer = Writer { scene, unit, out: String::new() };

    for (place, spot) in explanation.view.spots.iter().enumerate() {
        writer.spot(place, spot);
    }
    let mut x = (layout.width - legend_width) / 2.0;
    for (key, text) in &legend {
        writer.key(*key, text, (x, footer));
        x += key_width(text);
    }
    for (line, number) in captions.iter().zip(1..) {
        writer.text("", (layout.width / 2.0, footer + CAPTION_LINE * f64::from(number)), line);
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
    scene: &'a Scene<'a>,
    unit: f64,
    out: String,
}

impl Writer<'_> {
    fn at(&self, (x, y): Point) -> String {
        format!("({:.1},{:.1})", x * self.unit, y * self.unit)
    }

    fn command(&mut self, command: String) {
        self.out += &(command + ";\n");
    }

    /// `at` is its middle, unless the style has an anchor.
    fn text(&mut self, style: &str, at: Point, text: &str) {
        if !text.is_empty() {
            self.command(format!(r"\node[{style}] at {} {{{}}}", self.at(at), escaped(text)));
        }
    }

    fn spot(&mut self, place: usize, spot: &Spot) {
        let scene = self.scene;
        let ((x, row), extent) = (scene.layout.places[place], scene.extents[place]);
        let (style, top, y) =
            (scene.style(spot), row.bodies - extent.label, row.bodies + extent.board);
        let is_grey = matches!(style, Some(Key::Pruned | Key::Beyond));
        let (ink, paint) = if is_grey { ("gray", ", unvisited") } else { ("", "") };
        let (small, at) = (format!("cell, {ink}"), self.at((x, y)));
        let mut node = |shape: &str, text: &str| {
            self.command(format!(
                r"\node[{shape}{paint}, anchor=north] (n{place}) at {at} {{{text}}}"
            ))
        };
        let boxed = |shape, width| format!("{shape}, minimum width={:.1}pt", POINT * width);
        let [value, alpha, beta] = &scene.notes[place];
        match spot.figure {
            Figure::Inner(role, _) => {
                node(shape(role), "");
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
            Figure::Leaf(worth) => {
                let text = typeset(&worth.to_string());
                node(&boxed("leaf", leaf_width(&text)), &escaped(&text));
                self.text("", (x, y + LEAF + 11.0), value);
            }
            Figure::Fold(fold) => {
                node(&boxed("fold", 2.0 * extent.left), "");
                self.lines(&small, (x, y + 11.0), &fold.lines(scene.stage.is_question()));
            }
        }
        self.lines(ink, (x, top + 9.0), &scene.heading(spot));
        if let Some(grid) = Grid::new(&spot.board, (x, row.bodies)) {
            self.board(&grid, &small);
        }
        if let Some(parent) = spot.parent {
            let cut = if scene.is_struck(spot) { r" node[cut, pos=0.7] {//}" } else { "" };
            let stem =
                if top > row.top { format!(" -- {}", self.at((x, top))) } else { String::new() };
            let (line, end) = (line(style), self.at((x, row.top)));
            self.command(format!(r"\draw[{line}] (n{parent}.south) --{cut} {end}{stem}"));
        }
    }

    fn lines(&mut self, style: &str, (x, y): Point, lines: &[String]) {
        for (line, number) in lines.iter().zip(0..) {
            self.text(style, (x, y + LINE * f64::from(number)), line);
        }
    }

    fn board(&mut self, grid: &Grid, style: &str) {
        let Grid { corner: (left, top), width, height, .. } = *grid;
        let line = |from, to| format!(" {} -- {}", self.at(from), self.at(to));
        let across = grid.across.iter().map(|&y| line((left, y), (left + width, y)));
        let down = grid.down.iter().map(|&x| line((x, top), (x, top + height)));
        self.command(format!(r"\draw[beyond]{}", across.chain(down).collect::<String>()));
        for ((x, y), text) in &grid.cells {
            self.text(style, (*x, y + CELL / 2.0), text);
        }
    }

    fn key(&mut self, key: Key, text: &str, (x, y): Point) {
        let (from, middle, to) = (self.at((x, y)), self.at((x + 16.0, y)), self.at((x + 26.0, y)));
        let cut = if key == Key::Pruned { " node[cut] {//}" } else { "" };
        self.command(match key {
            Key::Shape(role) => format!(r"\node[{}, scale=0.42] at {middle} {{}}", shape(role)),
            key => format!(r"\draw[{}] {from} --{cut} {to}", line(Some(key))),
        });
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
