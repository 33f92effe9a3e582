use pavane_drive::Driver;
use pavane_solve::{Input, Reading};

#[test]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = Input::open("3x20", &Reading::default())?;
    let counts = Driver::new().count(input.question()?)?.counts;
    assert_eq!(counts.total, 8);
    assert_eq!(counts.distinct, Some(2_u128.into()));
    Ok(())
}
