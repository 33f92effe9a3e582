//! Setting blocks of text side by side.

use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

/// The columns between two blocks.
pub(super) const GAP: usize = 4;

/// The text without ANSI control sequences such as colours.
pub(crate) fn without_escapes(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|character| matches!(character, '0'..='?'));
        plain += rest.strip_prefix(|last| matches!(last, '@'..='~')).unwrap_or(rest);
    }
    plain
}

/// Lines with their widths on screen.
struct Block<'a> {
    lines: Vec<(&'a str, usize)>,
    width: usize,
}

/// The blocks side by side, in rows no wider than `width` with a blank line between.
pub(super) fn side_by_side(texts: &[String], width: usize) -> String {
    let mut rows: Vec<Vec<Block>> = Vec::new();
    let mut used = 0;
    for text in texts {
        let lines: Vec<_> = text.lines().map(|line| (line, without_escapes(line).width())).collect();
        let block = Block { width: lines.iter().map(|line| line.1).max().unwrap_or(0), lines };
        used += GAP + block.width;
        match rows.last_mut() {
            Some(row) if used <= width => row.push(block),
            _ => {
                used = block.width;
                rows.push(vec![block]);
            }
        }
    }
    rows.iter().map(|row| join(row)).collect::<Vec<_>>().join("\n")
}

fn join(blocks: &[Block]) -> String {
    let mut text = String::new();
    for line in 0..blocks.iter().map(|block| block.lines.len()).max().unwrap_or(0) {
        let mut padding = 0;
        for block in blocks {
            let (part, width) = block.lines.get(line).copied().unwrap_or_default();
            if !part.is_empty() {
                text.extend(repeat_n(' ', std::mem::take(&mut padding)));
                text += part;
            }
            padding += block.width - width + GAP;
        }
        text.push('\n');
    }
    text
}
