//! Matrices of 0 and 1: as tables, in Matrix Market's format, and as rows in memory.

use pavane_dlx::text::{ReadError, read_matrix, read_mtx};
use pavane_dlx::{Error, Problem};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

const ROWS: &str = "1,1,0,0\n0,0,1,1\n1,0,1,0\n0,1,0,1\n";
const NAMED: &str = "shift,a,b,c,d\nearly,1,1,0,0\nlate,0,0,1,1\nodd,1,0,1,0\neven,0,1,0,1\n";

/// The matrix with `;` between its rows.
fn bits<I, T>(problem: &Problem<I, T>) -> String {
    let row = |(_, entries): (_, &[pavane_dlx::Entry])| {
        let has = |item| entries.iter().any(|entry| entry.item().index() == item);
        String::from_iter((0..problem.items().len()).map(|item| if has(item) { '1' } else { '0' }))
    };
    Vec::from_iter(problem.matrix().options().map(row)).join(";")
}

fn table(text: &str) -> Result<Problem<String, String>, ReadError> {
    read_matrix(text.as_bytes())
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| change(index, line) + "\n").collect()
}

#[test]
fn tables_read_as_spreadsheets_and_programs_save_them() {
    let pandas = format!(",0,1,2,3\n{}", each_line(ROWS, |index, row| format!("{index},{row}")));
    let r = format!(
        "\"V1\",\"V2\",\"V3\",\"V4\"\n{}",
        each_line(ROWS, |index, row| format!("\"{}\",{row}", index + 1))
    );
    let plain = [ROWS.into(), NAMED.into(), format!("a,b,c,d\n{ROWS}"), NAMED.replace("shift,a,b,c,d\n", "")];
    let spellings =
        [("1.0", "0.0"), ("TRUE", "False"), ("1.000000000000000000e+00", "-0.0"), ("\"1\"", " 0 ")];
    let spelt = |(one, zero): (&str, &str)| {
        each_line(ROWS, |_, row| {
            Vec::from_iter(row.split(',').map(|it| if it == "1" { one } else { zero })).join(",")
        })
    };
    let mut texts = Vec::from_iter(spellings.map(spelt));
    texts.extend([
        ROWS.replace(',', ""),
        format!("My matrix\n{}", ROWS.replace(',', "")),
        ROWS.replace(',', ";").replace('1', "1,00").replace(";0", ";0,00"),
        format!("F,I,0,1\n{ROWS}"),
        format!("1,2,3,4\n{ROWS}"),
        NAMED.replace("shift", "\"two\nlines, and a comma\""),
        NAMED.replace("early", "\"early,\nor not\""),
    ]);
    for clean in plain.into_iter().chain([pandas, r]) {
        texts.extend(
            [";", "\t", " ", "   ", ", "].map(|separator| clean.replace(',', separator)).into_iter().take(
                // With spaces, nothing shows that a corner is empty.
                if clean.starts_with(',') { 2 } else { 5 },
            ),
        );
        texts.extend(["\r\n", "\r", "\n\n", "\n,,,,\n", ",,\n"].map(|end| clean.replace('\n', end)));
        texts.extend([
            format!("\u{feff}{clean}\x1a"),
            format!("Rota for May,,,\n\"Saved 2026-05-01, by me\"\n\n{clean}"),
            format!("sep=;\n{}", clean.replace(',', ";")),
            each_line(&clean, |_, row| format!(",,{row}")),
            clean.trim_end().to_owned(),
        ]);
    }
    for text in texts {
        let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [text.as_bytes(), &utf16] {
            assert_eq!(read_matrix(bytes).map(|it| bits(&it)), Ok("1100;0011;1010;0101".into()), "{text}");
        }
    }
}

#[test]
fn names_are_kept_and_told_apart() {
    let problem = table(NAMED).unwrap();
    assert_eq!([problem.items(), problem.values()], [["a", "b", "c", "d"], ["early", "late", "odd", "even"]]);
    assert_eq!(table(ROWS).unwrap().values(), ["c1 c2", "c3 c4", "c1 c3", "c2 c4"]);

    let problem = table(",Mon 9:00,é,é\nF,1,0,0\nF,0,1,0\n,0,0,1\n").unwrap();
    assert_eq!(problem.items(), ["Mon_9_00", "é", "é_3"]);
    assert_eq!(problem.values(), ["F", "F (row 2)", "é_3"]);
}

#[test]
fn an_empty_column_must_be_covered_and_an_empty_row_is_never_chosen() {
    assert_eq!(table("1,0\n1,0\n").unwrap().count(), 0);
    assert_eq!(table("a,b\n0,0\n1,1\n").unwrap().count(), 1);
    assert_eq!(table("a\n1\n1\n0\n").unwrap().count(), 2);
}

#[test]
fn a_slip_is_an_error_at_its_cell() {
    let cases = [
        ("1,0/0,2", "row 2, column 2: expected 0 or 1, not `2`"),
        ("Title//a;b//1;0/0;0,5", "row 6, column 2: expected 0 or 1, not `0,5`"),
        ("\"a/b\",c/1,0/1,x", "row 3, column 2: expected 0 or 1, not `x`"),
        ("0,1,2/1,0,0", "row 1, column 3: expected 0 or 1, not `2`; if this row holds names"),
        ("a,b/2,1/1,0", "row 2, column 1: expected 0 or 1, not `2`; if this column holds names"),
        ("n,a,b/A,yes,no/B,1,0", "row 2, column 3: expected 0 or 1, not `no`"),
        ("a,b/yes,no", "row 2, column 2: expected 0 or 1, not `no`"),
        ("11x0/0011", "row 1, column 3: expected 0 or 1, not `x`"),
        ("1,0,1/0,,1", "row 2, column 2: the cell is empty"),
        ("a,b,c/1,0/0,1", "row 2, column 3: the cell is empty"),
        (",1,0/1,0,0/0,0,1", "row 1, column 1: the cell is empty"),
        ("1,0/0,1,1", "row 2, column 3: `1` is outside the table"),
        ("A,1,0/\",0,1/\",1,1", "row 2, column 1: this cell opens a quote"),
        ("a;b/1;\"x", "row 2, column 2: this cell opens a quote"),
        ("a,b", "row 1, column 1: there is no row of 0 and 1"),
    ];
    for (lines, start) in cases {
        let message = table(&lines.replace('/', "\n")).unwrap_err().to_string();
        assert!(message.starts_with(start), "{lines}: {message}");
    }
}

/// Whatever the layout, and wherever the slip, it never passes for a name or a title.
#[test]
fn no_single_slip_is_passed_over() {
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..3000 {
        let (height, width) = (random.random_range(2..6), random.random_range(2..6));
        let mut cells = vec![vec![""; width]; height];
        cells.iter_mut().flatten().for_each(|cell| *cell = ["0", "1"][random.random_range(0..2)]);
        let has_header = random.random();
        let has_names = random.random();
        let separator = [",", ";", "\t"][random.random_range(0..3)];
        let text = |cells: &[Vec<&str>]| {
            let header = Some(["a", "b", "c", "d", "e"][..width].to_vec()).filter(|_| has_header);
            let line = |(index, row): (usize, &Vec<&str>)| {
                let name = if has_names { format!("row{index}{separator}") } else { String::new() };
                name + &row.join(separator) + "\n"
            };
            header.iter().chain(cells).enumerate().map(line).collect::<String>()
        };
        let clean = Vec::from_iter(cells.iter().map(|row| row.concat())).join(";");
        assert_eq!(table(&text(&cells)).map(|it| bits(&it)), Ok(clean), "{}", text(&cells));

        let (row, column) = (random.random_range(0..height), random.random_range(0..width));
        cells[row][column] = ["2", "x", "-1", "0.5", "NaN", "10"][random.random_range(0..6)];
        let error = table(&text(&cells)).map(|it| bits(&it)).expect_err(&text(&cells));
        let place = (row + 1 + usize::from(has_header), column + 1 + usize::from(has_names));
        assert_eq!((error.line(), error.column()), place, "{}", text(&cells));
    }
}

#[test]
fn a_long_table_takes_memory_for_its_ones_and_none_for_its_zeros() {
    let (height, width) = (1 << 14, 500);
    let rows = (0..height)
        .map(|row| format!("{}1{}\n", "0,".repeat(row % width), ",0".repeat(width - 1 - row % width)));
    let text = String::from_iter(rows);
    let memory =
        allocation_counter::measure(|| assert_eq!(table(&text).unwrap().matrix().entry_count(), height));
    assert!(memory.bytes_max < text.len() as u64 / 6, "{} of {}", memory.bytes_max, text.len());
}

fn market(lines: &str) -> Result<String, String> {
    let text = format!("%%MatrixMarket matrix {}", lines.replace(';', "\r\n"));
    read_mtx(text.as_bytes()).map(|it| bits(&it)).map_err(|error| error.to_string())
}

#[test]
fn every_kind_of_matrix_market_file_is_read() {
    let cases = [
        ("coordinate pattern general;% a comment;;2 3 3;2 3;1 1;2 2;", "100;011"),
        ("Coordinate Real General;2 3 3;1 1 1.0e+00;2 2 0;  2\t3 1", "100;001"),
        ("coordinate integer symmetric;3 3 2;1 1 1;3 2 1", "100;001;010"),
        ("array integer general;2 3;1;0;0;1;1;1", "101;011"),
        ("array real symmetric;3 3;1;0;1;0;1;0", "101;001;110"),
        ("coordinate pattern general;2 2 0", "00;00"),
    ];
    for (lines, matrix) in cases {
        assert_eq!(market(lines), Ok(matrix.into()), "{lines}");
    }
}

#[test]
fn a_faulty_matrix_market_file_is_refused() {
    let cases = [
        ("coordinate pattern general;49000000 1 1;1 1", "more than 1000000 rows or columns without a 1"),
        ("coordinate complex general", "line 1, column 34: expected `pattern` or `integer`"),
        ("coordinate real skew-symmetric", "expected `general` or `symmetric`"),
        ("coordinate real general;2 2 1;1 1 2.5", "line 3, column 5: expected 0 or 1, not `2.5`"),
        ("coordinate real general;2 2 1;1 1", "line 3, column 4: the line ends where there should be 0 or 1"),
        ("coordinate pattern general;2 2 1;1 1 1", "expected the end of the line"),
        ("coordinate pattern general;2 2 1;0 1", "expected a row, from 1 to 2, not `0`"),
        ("coordinate pattern general;2 2 2;1 1", "the file ends where there should be a further entry"),
        ("coordinate pattern general;2 2 1;1 1;2 2", "line 4, column 1: expected the end of the file"),
        ("coordinate pattern general;2 2 2;2 1;2 1", "row 2, column 1: the file has two entries"),
        ("coordinate pattern symmetric;2 3 0", "the number of columns, from 2 to 2"),
        ("coordinate pattern general;50000001 2 0", "the number of rows, from 0 to 50000000"),
    ];
    for (lines, reason) in cases {
        assert!(market(lines).unwrap_err().contains(reason), "{lines}: {:?}", market(lines));
    }
}

#[test]
fn rows_in_memory_are_checked() {
    assert_eq!(bits(&Problem::from_rows(&[vec![true, false], vec![true, true]]).unwrap()), "10;11");
    assert_eq!(Problem::from_rows([[1, 0], [1, 0]]).unwrap().count(), 0);
    for (second, at) in [(&[0, 2][..], 1), (&[-1, 0], 0), (&[1], 1), (&[1, 0, 0], 2)] {
        let error = Problem::from_rows([&[1, 0], second]).unwrap_err();
        assert!(matches!(error, Error::BadCell { row: 1, column, .. } if column == at), "{error}");
    }
}
