//! Splitting text into lines and words.

use super::error::{Cause, Fault, is_control};

/// What separates words. Text pasted from a page or joined from several files holds the invisible ones.
pub(super) fn is_blank(c: char) -> bool {
    matches!(c, '\t' | '\x0b' | '\x0c' | '\u{200b}' | '\u{feff}') || (c.is_whitespace() && !is_control(c))
}

/// What no name of an item can hold.
pub(super) fn is_reserved(c: char) -> bool {
    is_blank(c) || is_control(c) || matches!(c, ':' | '|')
}

pub(super) fn starts_comment(word: &str) -> bool {
    word.starts_with('|') || word.starts_with("//")
}

/// A word, and its offset in bytes from the start of the text.
#[derive(Clone, Copy)]
pub(super) struct Word<'t> {
    pub text: &'t str,
    pub offset: usize,
}

impl Word<'_> {
    pub fn fault(self, cause: Cause) -> Fault {
        Fault { offset: self.offset, cause }
    }

    pub fn end(self) -> usize {
        self.offset + self.text.len()
    }
}

/// One pass over a text. Lines end in LF, CRLF or CR.
pub(super) struct Words<'t> {
    text: &'t str,
    offset: usize,
}

impl<'t> Words<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, offset: 0 }
    }

    /// The first word of the next line that is neither blank nor a comment. The current line must have
    /// been read to its end.
    pub fn next_line(&mut self) -> Result<Option<Word<'t>>, Fault> {
        loop {
            self.skip(|byte| byte == b' ', is_blank);
            if starts_comment(&self.text[self.offset..]) {
                // As in Knuth's programs it may hold anything, but for what could hide the end of its line.
                let ends = |c| matches!(c, '\0' | '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
                self.skip(|byte| byte.is_ascii_graphic(), |c| !ends(c));
            }
            match self.next_word()? {
                Some(word) => return Ok(Some(word)),
                None if self.offset == self.text.len() => return Ok(None),
                None => self.offset += 1,
            }
        }
    }

    /// The next word of the current line.
    #[inline]
    pub fn next_word(&mut self) -> Result<Option<Word<'t>>, Fault> {
        self.skip(|byte| byte == b' ', is_blank);
        let offset = self.offset;
        self.skip(|byte| byte.is_ascii_graphic(), |c| !is_blank(c) && !is_control(c));
        match self.peek() {
            Some(c) if is_control(c) && !is_blank(c) && !matches!(c, '\n' | '\r') => {
                Err(Fault { offset: self.offset, cause: Cause::Control(c) })
            }
            _ => Ok((self.offset > offset).then(|| Word { text: &self.text[offset..self.offset], offset })),
        }
    }

    /// Passes over the characters that `accepts`. `common` is a quick test for the usual ones among them.
    #[inline]
    fn skip(&mut self, common: impl Fn(u8) -> bool, accepts: impl Fn(char) -> bool) {
        loop {
            self.offset +=
                self.text.as_bytes()[self.offset..].iter().take_while(|&&byte| common(byte)).count();
            match self.peek() {
                Some(c) if accepts(c) => self.offset += c.len_utf8(),
                _ => return,
            }
        }
    }

    #[inline]
    fn peek(&self) -> Option<char> {
        self.text[self.offset..].chars().next()
    }
}
