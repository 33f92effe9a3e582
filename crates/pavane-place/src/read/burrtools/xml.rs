//! From the bytes of a file to XML, and from XML to numbers.

use std::io::Read;

use flate2::read::MultiGzDecoder;
use roxmltree::{Document, Node, ParsingOptions};

use crate::error::{Result, error};
use crate::read::text::{refuse_lossy, tidy};
use crate::spelling::excerpt;
use crate::{Error, Position, limits};

/// Bounds the memory that the tree takes.
const MOST_NODES: u32 = 4_000_000;

/// The file's text, inflated if need be.
pub(super) fn text(bytes: &[u8]) -> Result<String> {
    let mut inflated = Vec::new();
    let bytes = if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut reader = MultiGzDecoder::new(bytes).take(limits::FILE_BYTES as u64 + 1);
        reader
            .read_to_end(&mut inflated)
            .map_err(|cause| error!(Syntax, "the gzip data is damaged: {cause}"))?;
        &inflated
    } else {
        bytes
    };
    limits::check(bytes.len(), limits::FILE_BYTES, "bytes of XML")?;
    // Comments typed into BurrTools can hold control characters, which XML forbids.
    let mut text = tidy(&pavane_text::decode(bytes).0)?.replace(|c: char| c.is_control() && c != '\n', " ");
    // The declaration says nothing that is needed, and XML would forbid a blank line before it.
    let start = text.len() - text.trim_start().len();
    if text[start..].starts_with("<?xml ") {
        text.replace_range(start..start + 5, "<?xm_");
    }
    Ok(text)
}

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    let options = ParsingOptions { nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|cause| match cause {
        roxmltree::Error::NodesLimitReached => error!(Limit, "too many XML nodes: the limit is {MOST_NODES}"),
        _ => error!(Syntax, "not a BurrTools file: the XML is malformed: {cause}"),
    })
}

pub(super) fn child<'a, 't>(parent: Node<'a, 't>, name: &str) -> Option<Node<'a, 't>> {
    parent.children().find(|node| node.has_tag_name(name))
}

/// The `item` elements in the parent's `list` element.
pub(super) fn items<'a, 't>(parent: Node<'a, 't>, list: &str, item: &str) -> Vec<Node<'a, 't>> {
    child(parent, list).iter().flat_map(Node::children).filter(|node| node.has_tag_name(item)).collect()
}

pub(super) fn blame(node: Node, error: Error) -> Error {
    error.at(Position::in_text(node.document().input_text(), node.range().start))
}

pub(super) fn optional_number(node: Node, attribute: &str) -> Result<Option<u32>> {
    let parse = |text: &str| {
        refuse_lossy(text).map_err(|error| blame(node, error))?;
        let refuse = |_| error!(Key, "`{attribute}` should be a whole number, not `{}`", excerpt(text));
        text.trim().parse().map_err(refuse).map_err(|error| blame(node, error))
    };
    node.attribute(attribute).map(parse).transpose()
}

pub(super) fn number(node: Node, attribute: &str) -> Result<u32> {
    let missing = || blame(node, error!(Key, "<{}> has no `{attribute}`", node.tag_name().name()));
    optional_number(node, attribute)?.ok_or_else(missing)
}
