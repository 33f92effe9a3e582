//! The colours of pieces.

use std::fmt;

/// An sRGB colour. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub(crate) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// With this share of another colour mixed in.
    pub(crate) fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
        Self([0, 1, 2].map(|channel| mix(self.0[channel], other.0[channel])))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

pub(crate) const INK: Rgb = Rgb::hex(0x1d222b);
pub(crate) const PAPER: Rgb = Rgb::hex(0xffffff);

/// A colour for a piece, with one for writing on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swatch {
    fill: Rgb,
    ink: Rgb,
    /// A similar colour among a terminal's 256.
    terminal: u8,
}

impl Swatch {
    const fn new(fill: u32, ink: Rgb, terminal: u8) -> Self {
        Self { fill: Rgb::hex(fill), ink, terminal }
    }

    /// The colour of the piece.
    pub const fn fill(self) -> Rgb {
        self.fill
    }

    /// The colour of its label.
    pub const fn ink(self) -> Rgb {
        self.ink
    }

    pub(crate) fn style(self) -> anstyle::Style {
        // Themes redefine the first 16 colours, so black and white come from the colour cube.
        let ink = if self.ink == PAPER { 231 } else { 16 };
        anstyle::Ansi256Color(ink).on(anstyle::Ansi256Color(self.terminal))
    }
}

/// The colours of pieces. Any two differ clearly, also under simulated protanopia, deuteranopia and
/// tritanopia.
pub const PALETTE: &[Swatch] = &[
    Swatch::new(0xe5724d, INK, 173),
    Swatch::new(0x2f8bd3, INK, 32),
    Swatch::new(0xf6da6c, INK, 221),
    Swatch::new(0x3a7f79, PAPER, 30),
    Swatch::new(0xe3acc9, INK, 218),
    Swatch::new(0x7a57a8, PAPER, 97),
    Swatch::new(0xaae4fc, INK, 153),
    Swatch::new(0xb8413e, PAPER, 124),
    Swatch::new(0xa5c882, INK, 150),
    Swatch::new(0x8ba3ed, INK, 111),
    Swatch::new(0xea9c14, INK, 214),
    Swatch::new(0x2d5874, PAPER, 24),
];
