//! Paints the SVG that `plywise::explain` writes. It knows the few elements that those pictures have, and
//! takes its letters from the system's fonts.

use std::collections::HashMap;

use fontdb::{Database, Family, Query, Weight};
use roxmltree::{Document, Node};
use ttf_parser::{Face, OutlineBuilder};
use zeno::{Command, Fill, Mask, PathBuilder, PathData, Stroke, Style, Transform};

use crate::failure::Failure;

/// Twice the SVG's size is sharp on a slide. A picture that would then be larger than this has the SVG's own.
const MOST_PIXELS: f32 = 64e6;
const FAMILIES: [&str; 5] = ["Helvetica", "Arial", "Liberation Sans", "Noto Sans", "DejaVu Sans"];

pub(super) fn paint(svg: &str) -> Result<Vec<u8>, Failure> {
    let document = Document::parse(svg).map_err(|error| Failure::Other(error.to_string()))?;
    let root = document.root_element();
    let (width, height) = (number(root, "width"), number(root, "height"));
    let fits = |scale: &f32| width * height * scale * scale <= MOST_PIXELS;
    let scale = [2.0, 1.0].into_iter().find(fits).ok_or_else(|| {
        Failure::Input(format!(
            "a PNG of {width} by {height} is too large; lower --max-nodes, or write an .svg"
        ))
    })?;
    let [width, height] = [width, height].map(|it| (it * scale) as usize);
    let mut image =
        Image { width, height, pixels: vec![[255; 3]; width * height], fonts: Fonts::new() };
    image.element(root, Transform::scale(scale, scale))?;
    Ok(image.file())
}

fn numbers(text: &str) -> Vec<f32> {
    text.split([' ', ',', '(', ')']).filter_map(|word| word.parse().ok()).collect()
}

fn number(node: Node<'_, '_>, name: &str) -> f32 {
    node.attribute(name).and_then(|text| text.parse().ok()).unwrap_or(0.0)
}

fn colour(node: Node<'_, '_>, name: &str) -> Option<[u8; 3]> {
    let text = node.attribute(name).map(|it| if it == "white" { "#ffffff" } else { it })?;
    let [_, red, green, blue] =
        u32::from_str_radix(text.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

struct Image {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
    fonts: Fonts,
}

impl Image {
    /// With 8 bits for each of red, green and blue, and no filter.
    fn file(&self) -> Vec<u8> {
        let size = [self.width, self.height].map(|it| (it as u32).to_be_bytes());
        let mut rows = Vec::with_capacity(3 * self.pixels.len() + self.height);
        for row in self.pixels.chunks(self.width) {
            rows.push(0);
            rows.extend_from_slice(row.as_flattened());
        }
        let chunks = [
            [b"IHDR", size.as_flattened(), &[8, 2, 0, 0, 0]].concat(),
            [b"IDAT", &miniz_oxide::deflate::compress_to_vec_zlib(&rows, 6)[..]].concat(),
            b"IEND".to_vec(),
        ];
        let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
        for chunk in chunks {
            file.extend((chunk.len() as u32 - 4).to_be_bytes());
            file.extend(&chunk);
            file.extend(crc32fast::hash(&chunk).to_be_bytes());
        }
        file
    }

    fn element(&mut self, node: Node<'_, '_>, outer: Transform) -> Result<(), Failure> {
        let transform = match numbers(node.attribute("transform").unwrap_or_default())[..] {
            [x, y] => outer.pre_translate(x, y),
            _ => outer,
        };
        let (at, mut path) = (|name| number(node, name), Vec::<Command>::new());
        let points = node.attribute("points").unwrap_or_default();
        match node.tag_name().name() {
            // The white ground is there already.
            "rect" if !node.has_attribute("x") => {}
            "rect" => {
                path.add_round_rect(
                    [at("x"), at("y")],
                    at("width"),
                    at("height"),
                    at("rx"),
                    at("rx"),
                );
            }
            "circle" => {
                path.add_circle([at("cx"), at("cy")], at("r"));
            }
            "polygon" => path.extend(format!("M{points}Z").as_str().commands()),
            "polyline" => path.extend(format!("M{points}").as_str().commands()),
            "path" => path.extend(node.attribute("d").unwrap_or_default().commands()),
            "text" => path = self.fonts.outline(node)?,
            _ => return node.children().try_for_each(|child| self.element(child, transform)),
        }
        if let Some(colour) = colour(node, "fill") {
            self.cover(&path, Fill::NonZero.into(), transform, colour);
        }
        if let Some(colour) = colour(node, "stroke") {
            let dashes = numbers(node.attribute("stroke-dasharray").unwrap_or_default());
            let width = if node.has_attribute("stroke-width") { at("stroke-width") } else { 1.0 };
            let mut stroke = Stroke::new(width);
            self.cover(&path, (*stroke.dash(&dashes, 0.0)).into(), transform, colour);
        }
        Ok(())
    }

    fn cover(&mut self, path: &[Command], style: Style<'_>, transform: Transform, colour: [u8; 3]) {
        let (mask, place) = Mask::new(path).style(style).transform(Some(transform)).render();
        for (row, y) in mask.chunks(place.width.max(1) as usize).zip(place.top..) {
            for (&share, x) in row.iter().zip(place.left..).filter(|it| *it.0 > 0) {
                if (0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y) {
                    let (pixel, share) =
                        (&mut self.pixels[y as usize * self.width + x as usize], u16::from(share));
                    for (old, new) in pixel.iter_mut().zip(colour) {
                        *old = ((u16::from(*old) * (255 - share) + u16::from(new) * share) / 255)
                            as u8;
                    }
                }
            }
        }
    }
}

/// A letter's outline and its width, in ems.
struct Letter(Vec<Command>, f32);

struct Fonts {
    database: Database,
    /// By whether they are bold.
    letters: HashMap<(char, bool), Letter>,
}

impl Fonts {
    fn new() -> Fonts {
        let mut database = Database::new();
        database.load_system_fonts();
        Fonts { database, letters: HashMap::new() }
    }

    /// From a common sans-serif font, or else from any that has it.
    fn find(&self, letter: char, is_bold: bool) -> Option<Letter> {
        let weight = if is_bold { Weight::BOLD } else { Weight::NORMAL };
        let named = |&name| {
            self.database.query(&Query {
                families: &[Family::Name(name)],
                weight,
                ..Query::default()
            })
        };
        let mut others: Vec<_> = self.database.faces().collect();
        others.sort_by_key(|face| {
            (
                face.style != fontdb::Style::Normal,
                face.weight != weight,
                !face.post_script_name.contains("Sans"),
                &face.post_script_name,
            )
        });
        let read = |bytes: &[u8], index| {
            let face = Face::parse(bytes, index).ok()?;
            let (glyph, mut pen) = (face.glyph_index(letter)?, Pen(Vec::new()));
            face.outline_glyph(glyph, &mut pen)
                .map(drop)
                .or(letter.is_whitespace().then_some(()))?;
            let unit = 1.0 / f32::from(face.units_per_em());
            let outline = pen.0.iter().map(|it| it.transform(&Transform::scale(unit, -unit)));
            Some(Letter(outline.collect(), f32::from(face.glyph_hor_advance(glyph)?) * unit))
        };
        let mut faces = FAMILIES.iter().filter_map(named).chain(others.iter().map(|face| face.id));
        faces.find_map(|id| self.database.with_face_data(id, read)?)
    }

    fn outline(&mut self, text: Node<'_, '_>) -> Result<Vec<Command>, Failure> {
        let (is_bold, size) = (text.has_attribute("font-weight"), number(text, "font-size"));
        let (mut path, mut width) = (Vec::new(), 0.0);
        for letter in text.text().unwrap_or_default().chars() {
            if !self.letters.contains_key(&(letter, is_bold)) {
                let found = self.find(letter, is_bold).ok_or_else(|| {
                    Failure::Other(format!("no font on this system has {letter:?}; install one that does, or write an .svg"))
                })?;
                self.letters.insert((letter, is_bold), found);
            }
            let Letter(outline, advance) = &self.letters[&(letter, is_bold)];
            path.extend(outline.iter().map(|it| it.transform(&Transform::translation(width, 0.0))));
            width += advance;
        }
        let share = match text.attribute("text-anchor") {
            Some("start") => 0.0,
            Some("end") => 1.0,
            _ => 0.5,
        };
        let place = Transform::scale(size, size)
            .then_translate(number(text, "x") - share * width * size, number(text, "y"));
        Ok(path.iter().map(|it| it.transform(&place)).collect())
    }
}

struct Pen(Vec<Command>);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to([x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to([x, y]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to([x1, y1], [x, y]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to([x1, y1], [x2, y2], [x, y]);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
