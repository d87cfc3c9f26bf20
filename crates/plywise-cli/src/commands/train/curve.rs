//! The picture of how a run of training went.

use std::error::Error;

use plotters::prelude::{
    BLACK, ChartBuilder, Color, IntoDrawingArea, LineSeries, PathElement, RGBColor, SVGBackend,
    SeriesLabelPosition, WHITE,
};
use plywise_lab::Draft;

use crate::failure::{Failure, Result};
use crate::output::grouped;

const COLOURS: [RGBColor; 2] = [RGBColor(200, 80, 20), RGBColor(30, 90, 170)];
const FONT: &str = "sans-serif";

pub(crate) struct Curve {
    pub(crate) title: String,
    /// What lies along the bottom, and up the side.
    pub(crate) axes: (&'static str, &'static str),
    pub(crate) lines: Vec<(&'static str, Vec<(f64, f64)>)>,
}

impl Curve {
    pub(crate) fn save(&self, file: &mut Draft) -> Result {
        let svg = self.svg().map_err(Failure::Other)?;
        Ok(file.save(|out| out.write_all(svg.as_bytes()))?)
    }

    pub(crate) fn svg(&self) -> Result<String, String> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(|error| format!("cannot draw the curve: {error}"))?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn Error>> {
        let points = || self.lines.iter().flat_map(|(_, points)| points);
        let right = points().fold(1.0, |most, point| point.0.max(most));
        let low = points().fold(f64::INFINITY, |least, point| point.1.min(least));
        let high = points().fold(0.0, |most, point| point.1.max(most));
        let (low, margin) = (low.min(high), 0.05 * (high - low).max(0.01 * high).max(1e-6));
        let whole = |number: &f64| {
            if number.fract() == 0.0 { grouped(*number as u64) } else { String::new() }
        };
        let height = |number: &f64| {
            if high > 100.0 { grouped(*number as u64) } else { format!("{number:.5}") }
        };

        let canvas = SVGBackend::with_string(svg, (760, 420)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let mut chart = (ChartBuilder::on(&canvas).caption(&self.title, (FONT, 22)))
            .margin(20)
            .margin_right(40)
            .x_label_area_size(45)
            .y_label_area_size(85)
            .build_cartesian_2d(0.0..right, (low - margin).max(0.0)..high + margin)?;
        (chart.configure_mesh().max_light_lines(0).label_style((FONT, 15)))
            .x_desc(self.axes.0)
            .y_desc(self.axes.1)
            .x_labels(6)
            .x_label_formatter(&whole)
            .y_label_formatter(&height)
            .draw()?;
        for ((name, points), colour) in self.lines.iter().zip(COLOURS) {
            let line = LineSeries::new(points.iter().copied(), colour.filled().stroke_width(2));
            let sample =
                move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2));
            let dot = if points.len() < 50 { 3 } else { 0 };
            chart.draw_series(line.point_size(dot))?.label(*name).legend(sample);
        }
        if self.lines.len() > 1 {
            let mut legend = chart.configure_series_labels();
            legend.position(SeriesLabelPosition::UpperRight).label_font((FONT, 15));
            legend.background_style(WHITE).border_style(BLACK.mix(0.3)).draw()?;
        }
        Ok(canvas.present()?)
    }
}
