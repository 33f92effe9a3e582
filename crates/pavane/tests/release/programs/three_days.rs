use pavane_dlx::Problem;

#[test]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut builder = Problem::builder();
    builder.primary(["Fri", "Sat", "Sun"])?;
    builder.option("the first two", ["Fri", "Sat"])?;
    builder.option("the weekend", ["Sat", "Sun"])?;
    builder.option("Friday alone", ["Fri"])?;
    let problem = builder.build();

    let solution = problem.first().ok_or("no solution")?;
    assert!(solution.values().eq(&["the weekend", "Friday alone"]));
    assert_eq!(problem.count(), 1);
    Ok(())
}
