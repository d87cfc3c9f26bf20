//! Paints an SVG as a PNG, in the system's fonts.

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Group, Node, Options, Resolvers, Tree, fontdb};

use crate::failure::{Failure, Result};

/// Twice the SVG's size is sharp on a slide. A picture that would then be larger than this has the SVG's own.
const MOST_PIXELS: f32 = 64e6;
const SANS_SERIF: [&str; 3] = ["Liberation Sans", "Noto Sans", "DejaVu Sans"];

pub(super) fn paint(svg: &str) -> Result<Vec<u8>> {
    let tree = lay_out(svg)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = if 4.0 * width * height <= MOST_PIXELS { 2.0 } else { 1.0 };
    let image = (width * height <= MOST_PIXELS)
        .then(|| Pixmap::new((width * scale) as u32, (height * scale) as u32));
    let mut image = image.flatten().ok_or_else(|| {
        Failure::Input(format!(
            "a PNG of {width} by {height} is too large; lower --max-nodes, or write an .svg"
        ))
    })?;
    image.fill(Color::WHITE);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut image.as_mut());
    image.encode_png().map_err(|error| Failure::Other(error.to_string()))
}

fn lay_out(svg: &str) -> Result<Tree> {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    let families = || fonts.faces().flat_map(|face| &face.families).map(|it| it.0.clone());
    let usual = SANS_SERIF.into_iter().find_map(|name| families().find(|it| it == name));
    let family = usual.or(families().next());
    fonts.set_sans_serif_family(family.ok_or_else(|| no_font("any letter"))?);
    let resolvers = Resolvers { font: &FontdbResolver::new(|| fonts), ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers)
        .map_err(|error| Failure::Other(error.to_string()))?;
    require_glyphs(tree.root()).map(|()| tree)
}

/// A letter that no font has gets glyph 0, which is a box.
fn require_glyphs(group: &Group) -> Result {
    group.children().iter().try_for_each(|node| match node {
        Node::Group(inner) => require_glyphs(inner),
        Node::Text(text) => (text.layouted().iter().flat_map(|span| &span.positioned_glyphs))
            .find(|glyph| glyph.id.0 == 0)
            .map_or(Ok(()), |glyph| Err(no_font(&format!("{:?}", glyph.text)))),
        _ => Ok(()),
    })
}

fn no_font(letter: &str) -> Failure {
    Failure::Other(format!(
        "no font on this system has {letter}; install one that does, or write an .svg"
    ))
}
