//! A word that cannot be guessed.

use std::fmt;

use anyhow::{Context, Result};
use subtle::ConstantTimeEq;

const HEX_DIGITS: usize = 32;

pub struct Secret(String);

impl Secret {
    pub fn random() -> Result<Self> {
        let mut bytes = [0; HEX_DIGITS / 2];
        getrandom::fill(&mut bytes).context("the system gives no random numbers")?;
        Ok(Self(format!("{:0HEX_DIGITS$x}", u128::from_le_bytes(bytes))))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let is_whole = text.len() == HEX_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_whole.then(|| Self(text.to_owned()))
    }

    /// Its time does not tell how much of a guess is right.
    pub fn matches(&self, guess: &[u8]) -> bool {
        self.0.as_bytes().ct_eq(guess).into()
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
