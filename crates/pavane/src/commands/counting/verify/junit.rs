//! The results as JUnit XML: a test case for each row.

use std::collections::HashMap;
use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::checked::{Checked, Verdict, rows_with};
use super::escape::printable;

/// A row that is unfinished is an error, and not skipped, since it fails the run. `list` names the suite.
pub fn report(list: &str, results: &[Checked]) -> io::Result<Vec<u8>> {
    let list = printable(list);
    let count = |verdict| rows_with(results, verdict);
    let totals = [
        ("name", list.clone()),
        ("tests", results.len().to_string()),
        ("failures", count(Verdict::Wrong).to_string()),
        ("errors", (count(Verdict::Unfinished) + count(Verdict::Error)).to_string()),
        ("time", format!("{:.3}", results.iter().map(|checked| checked.seconds).sum::<f64>())),
    ];
    let totals = || totals.iter().map(|(name, value)| (*name, value.as_str()));

    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals()).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attributes(totals());
        let mut cases = results.iter().zip(names(results));
        suite
            .write_inner_content(|xml| cases.try_for_each(|(checked, name)| case(xml, &list, &name, checked)))
            .map(drop)
    })?;
    writeln!(xml.get_mut())?;
    Ok(xml.into_inner())
}

/// Some services keep only one of the cases that share a name, so those get their lines.
fn names(results: &[Checked]) -> Vec<String> {
    let mut uses = HashMap::<&str, usize>::new();
    results.iter().for_each(|checked| *uses.entry(&checked.row.text).or_default() += 1);
    let name = |checked: &Checked| match uses[checked.row.text.as_str()] {
        1 => printable(&checked.row.text),
        _ => format!("{} (line {})", printable(&checked.row.text), checked.row.record.line),
    };
    results.iter().map(name).collect()
}

fn case(xml: &mut Writer<impl Write>, list: &str, name: &str, checked: &Checked) -> io::Result<()> {
    let time = format!("{:.3}", checked.seconds);
    let case = xml.create_element("testcase").with_attributes([
        ("name", name),
        ("classname", list),
        ("time", &time),
    ]);
    let element = match checked.verdict {
        Verdict::Right => return case.write_empty().map(drop),
        Verdict::Wrong => "failure",
        Verdict::Unfinished | Verdict::Error => "error",
    };
    let reason = printable(&checked.reason());
    let details = format!("{list}: line {}: {reason}", checked.row.record.line);
    case.write_inner_content(|xml| {
        let fault = xml
            .create_element(element)
            .with_attributes([("type", checked.verdict.word()), ("message", &reason)]);
        fault.write_text_content(BytesText::new(&details)).map(drop)
    })
    .map(drop)
}
