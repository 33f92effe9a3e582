//! The groups of pieces that need not be parted.

use roxmltree::Node;

use super::xml;
use crate::LockGroup;
use crate::error::Result;

/// The groups of a problem's entry, ascending, each with its room. An attribute names one that has room for all the
/// copies, and elements name those that have a count. Group 0 is none.
pub(super) fn of_entry(entry: Node) -> Result<Vec<LockGroup>> {
    let mut groups = Vec::from_iter(
        xml::optional_number(entry, "group")?.map(|number| LockGroup { number, room: u32::MAX }),
    );
    for counted in entry.children().filter(|node| node.has_tag_name("group")) {
        groups
            .push(LockGroup { number: xml::number(counted, "group")?, room: xml::number(counted, "count")? });
    }
    groups.retain(|group| group.number != 0 && group.room != 0);
    groups.sort_unstable();
    Ok(groups)
}
