use pavane_dlx::{Problem, text};

#[test]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    assert_eq!(Problem::from_rows([[1, 1, 0], [0, 1, 1], [1, 0, 0]])?.count(), 1);
    // A CSV file, or anything else that is `Read`. `read_mtx` takes Matrix Market's format.
    assert_eq!(text::read_matrix("Fri,Sat,Sun\n1,1,0\n0,1,1\n1,0,0".as_bytes())?.count(), 1);
    Ok(())
}
