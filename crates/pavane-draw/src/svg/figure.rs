//! Boxes of SVG, the text in them, and their layout on the page.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::path::{Number, Point};
use crate::Rgb;
use crate::palette::INK;

pub(super) const GREY: Rgb = Rgb::hex(0x5d6470);
/// The width of the faint line between two cells of one piece.
pub(super) const SEAM: f64 = 0.02;
/// A generous mean width of a character, as a share of the font's size.
pub(super) const CHARACTER_WIDTH: f64 = 0.62;

/// The user's text as XML character data, without the characters that XML forbids.
pub(super) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '\t' | '\n' | '\r' => f.write_char(' '),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => Ok(()),
            _ => f.write_char(character),
        })
    }
}

fn paint(fill: Option<Rgb>, stroke: Option<(Rgb, f64)>) -> String {
    let fill = fill.map_or("none".into(), |fill| fill.to_string());
    let stroke =
        stroke.map(|(colour, width)| format!(" stroke=\"{colour}\" stroke-width=\"{}\"", Number(width)));
    format!("fill=\"{fill}\"{}", stroke.unwrap_or_default())
}

/// SVG elements within a box whose top left corner is the origin.
#[derive(Default)]
pub(super) struct Figure {
    pub body: String,
    pub width: f64,
    pub height: f64,
}

impl Figure {
    pub fn new([width, height]: [f64; 2]) -> Self {
        Self { body: String::new(), width, height }
    }

    /// Adds a path, unless it is empty. A stroke is a colour and a width.
    pub fn path(&mut self, data: &str, fill: Option<Rgb>, stroke: Option<(Rgb, f64)>) {
        if !data.is_empty() {
            self.body += &format!("<path {} d=\"{data}\"/>\n", paint(fill, stroke));
        }
    }

    pub fn circle(&mut self, [x, y]: Point, radius: f64, fill: Option<Rgb>, stroke: Option<(Rgb, f64)>) {
        let x = Number(x);
        let y = Number(y);
        let radius = Number(radius);
        self.body += &format!("<circle {} cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>\n", paint(fill, stroke));
    }

    /// Adds a small name on a disc of its own.
    pub fn badge(&mut self, name: &str, at: Point, disc: Rgb, ink: Rgb) {
        self.circle(at, 0.14, Some(disc), Some((INK, SEAM / 2.0)));
        self.text(name, at, 0.2, ink, 600);
    }

    /// Adds faint lines, which vanish where they run into a dark one.
    pub fn seams(&mut self, data: &str) {
        if !data.is_empty() {
            let width = Number(SEAM);
            self.body += &format!(
                "<path stroke=\"{INK}\" stroke-opacity=\"0.16\" stroke-width=\"{width}\" d=\"{data}\"/>\n"
            );
        }
    }

    /// Adds text around a point. It is centred by its baseline, on which all renderers agree.
    fn text(&mut self, text: &str, [x, y]: Point, size: f64, colour: Rgb, weight: u32) {
        let x = Number(x);
        let y = Number(y + 0.35 * size);
        let size = Number(size);
        let text = Escaped(text);
        self.body += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" font-weight=\"{weight}\" fill=\"{colour}\">{text}</text>\n"
        );
    }

    /// Adds text that is small enough for a cell.
    pub fn label(&mut self, text: &str, at: Point, colour: Rgb) {
        self.text(text, at, (0.66 / (CHARACTER_WIDTH * text.width() as f64)).min(0.44), colour, 600);
    }

    /// Adds up to three characters that fit any cell, all of one size.
    pub fn note(&mut self, text: &str, at: Point, colour: Rgb) {
        self.text(text, at, 0.36, colour, 400);
    }

    fn line(text: &str, size: f64, colour: Rgb, weight: u32) -> Self {
        let mut figure = Self::new([text.width() as f64 * CHARACTER_WIDTH * size, size]);
        figure.text(text, [figure.width / 2.0, size / 2.0], size, colour, weight);
        figure
    }

    pub fn caption(text: &str, size: f64) -> Self {
        Self::line(text, size, GREY, 400)
    }

    /// A title in proportion to what it stands over, and wrapped to that width or a legible one.
    pub fn heading(text: &str, width: f64) -> Self {
        let size = (width / 40.0).max(0.5);
        let room = ((width / (CHARACTER_WIDTH * size)) as usize).max(32);
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if line.width() + word.width() < room => line.extend([" ", word]),
                _ => lines.push(word.into()),
            }
        }
        Self::column(lines.iter().map(|line| Self::line(line, size, INK, 600)).collect(), 0.3 * size)
    }

    fn place(&mut self, part: &Self, [x, y]: Point) {
        if (x, y) == (0.0, 0.0) {
            self.body += &part.body;
        } else {
            self.body += &format!("<g transform=\"translate({} {})\">\n", Number(x), Number(y));
            self.body.extend([&part.body, "</g>\n"]);
        }
        self.width = self.width.max(x + part.width);
        self.height = self.height.max(y + part.height);
    }

    /// The width of the widest and the height of the tallest.
    pub fn room_for(parts: &[Self]) -> [f64; 2] {
        parts.iter().fold([0.0; 2], |[width, height], part| [part.width.max(width), part.height.max(height)])
    }

    /// One below another, centred.
    pub fn column(parts: Vec<Self>, gap: f64) -> Self {
        let [width, _] = Self::room_for(&parts);
        let mut figure = Self::default();
        let mut y = 0.0;
        for part in parts {
            figure.place(&part, [(width - part.width) / 2.0, y]);
            y += part.height + gap;
        }
        figure
    }

    /// Two side by side, centred.
    pub fn pair(left: &Self, right: &Self, gap: f64) -> Self {
        let height = left.height.max(right.height);
        let mut figure = Self::default();
        figure.place(left, [0.0, (height - left.height) / 2.0]);
        figure.place(right, [left.width + gap, (height - right.height) / 2.0]);
        figure
    }

    /// In rows and columns that are nearly full, and about `aspect` times as wide as high.
    pub fn grid(parts: Vec<Self>, gap: f64, aspect: f64) -> Self {
        let [across, down] = Self::room_for(&parts).map(|length| length + gap);
        let badness = |&columns: &usize| {
            let rows = parts.len().div_ceil(columns);
            let stretch = (columns as f64 * across / (rows as f64 * down * aspect)).ln().abs();
            let waste = (rows * columns - parts.len()) as f64 / parts.len() as f64;
            (1000.0 * (stretch + 3.0 * waste)) as u64
        };
        let columns = (1..=parts.len()).min_by_key(badness).unwrap_or(1);
        let mut figure = Self::default();
        for (index, part) in parts.iter().enumerate() {
            let centring = (across - gap - part.width) / 2.0;
            figure
                .place(part, [(index % columns) as f64 * across + centring, (index / columns) as f64 * down]);
        }
        figure
    }
}
