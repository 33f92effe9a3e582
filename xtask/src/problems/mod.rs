//! The benchmark's inputs. They share no code with Pavane, and never change, so that figures stay comparable.

pub mod families;
mod sudokus;
mod tilings;

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, iproduct};

pub use tilings::domino_tilings;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    /// The twelve pentominoes in a box
    Box,
    /// The eighteen one-sided pentominoes on a rectangle
    OneSided,
    /// Any number of Y pentominoes in a box
    Y,
    /// Any number of dominoes in a box
    Dominoes,
    /// So many queens on a board of that side, none attacking another
    Queens,
    /// Langford pairs
    Langford,
    /// Colours: 3x4 grids of digits whose rows and columns are different primes, the rows below a bound
    Primes,
    /// Multiplicities: so many queens that together occupy or attack every square of a chessboard
    Dominate,
    /// So many hard sudokus, one a line. The kinds above are DLX text
    Sudokus,
    /// A problem of xtask/families, such as `family sudoku 4 140 1`. Alone, it lists them
    Family,
}

impl Kind {
    pub fn text(self, size: &str) -> Result<String> {
        let number = || {
            let number: u16 = size.parse().with_context(|| format!("{size} is not a number below 65536"))?;
            ensure!(number > 0, "the size must be at least 1");
            Ok(i32::from(number))
        };
        let lines = match self {
            Self::Box => tilings::pentominoes(size)?,
            Self::OneSided => tilings::one_sided_pentominoes(size)?,
            Self::Y => tilings::copies_of(tilings::Y, size)?,
            Self::Dominoes => tilings::copies_of("R", size)?,
            Self::Queens => queens(number()?),
            Self::Langford => langford(number()?),
            Self::Primes => primes(number()?),
            Self::Dominate => dominate(number()?),
            Self::Sudokus => sudokus::batch(number()? as usize),
            Self::Family => return families::text(size),
        };
        Ok(lines.join("\n") + "\n")
    }
}

fn with_header(header: String, options: impl Iterator<Item = String>) -> Vec<String> {
    std::iter::once(header).chain(options).collect()
}

fn queens(n: i32) -> Vec<String> {
    let from_centre = (0..n).sorted_by_key(|line| (2 * line - n + 1).abs());
    let lines = from_centre.map(|line| format!("r{line} c{line}")).join(" ");
    let diagonals = iproduct!(["a", "b"], 0..2 * n - 1).map(|(way, at)| format!("{way}{at}")).join(" ");
    let options = iproduct!(0..n, 0..n).map(|(r, c)| format!("r{r} c{c} a{} b{}", r + c, n - 1 + r - c));
    with_header(format!("{lines} | {diagonals}"), options)
}

fn langford(n: i32) -> Vec<String> {
    let digits = (1..=n).map(|digit| format!("d{digit}"));
    let header = digits.chain((0..2 * n).map(|slot| format!("s{slot}"))).join(" ");
    let options = (1..=n).flat_map(|digit| {
        (0..2 * n - digit - 1).map(move |slot| format!("d{digit} s{slot} s{}", slot + digit + 1))
    });
    with_header(header, options)
}

fn primes(below: i32) -> Vec<String> {
    let between =
        |low, high| (low..high).filter(|&n: &i32| (2..=n.isqrt()).all(|d| n % d != 0)).collect_vec();
    let (across, down) = (between(1000, below), between(100, 1000));
    let cells = iproduct!(0..3, 0..4).map(|(r, c)| format!("x{r}{c}"));
    let secondary = cells.chain(down.iter().chain(&across).map(|prime| format!("w{prime}"))).join(" ");
    let spell = |prime: &i32, cell: &dyn Fn(usize) -> String| {
        prime.to_string().char_indices().map(|(at, digit)| format!("{}:{digit}", cell(at))).join(" ")
    };
    let rows =
        iproduct!(0..3, &across).map(|(r, p)| format!("R{r} w{p} {}", spell(p, &|c| format!("x{r}{c}"))));
    let columns =
        iproduct!(0..4, &down).map(|(c, p)| format!("C{c} w{p} {}", spell(p, &|r| format!("x{r}{c}"))));
    with_header(format!("R0 R1 R2 C0 C1 C2 C3 | {secondary}"), rows.chain(columns))
}

fn dominate(queens: i32) -> Vec<String> {
    let squares = || iproduct!(0..8_i32, 0..8_i32);
    let items = squares().map(|(r, c)| format!("1:{queens}|{r}{c}")).join(" ");
    let options = squares().map(|(r, c)| {
        let reached = squares().filter(|&(y, x)| r == y || c == x || (r - y).abs() == (c - x).abs());
        format!("Q {}", reached.map(|(y, x)| format!("{y}{x}")).join(" "))
    });
    with_header(format!("{queens}|Q {items}"), options)
}

#[cfg(test)]
mod tests {
    use super::Kind;

    #[test]
    fn examples_are_what_the_generators_write() {
        for (kind, size, file) in [
            (Kind::Queens, "8", "queens-8"),
            (Kind::Langford, "7", "langford-7"),
            (Kind::Dominate, "5", "dominating-queens"),
        ] {
            let path = crate::workspace::root().join(format!("data/dlx/{file}.dlx"));
            let example = crate::workspace::read(&path).unwrap();
            assert!(
                kind.text(size).unwrap().lines().eq(example.lines().filter(|line| !line.starts_with('|')))
            );
        }
    }

    #[test]
    fn boxes_have_the_known_numbers_of_placements() {
        let options = |kind: Kind, size| kind.text(size).unwrap().lines().count() - 1;
        assert_eq!(options(Kind::Box, "6x10"), 2056);
        assert_eq!(options(Kind::OneSided, "6x10"), 2056);
        assert_eq!(options(Kind::Box, "3x4x5"), 2440);
        assert_eq!(options(Kind::Y, "15x15"), 1344);
        assert_eq!(options(Kind::Dominoes, "8x8"), 112);
    }

    #[test]
    fn bad_sizes_are_refused() {
        for size in ["", "6", "6x", "0x5", "37x5", "2x2x2x2"] {
            assert!(Kind::Box.text(size).is_err(), "{size}");
        }
        assert!(Kind::Queens.text("0").is_err());
    }
}
