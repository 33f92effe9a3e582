//! A program that is named on the command line: `NAME=COMMAND`, or `NAME@FILTER,FILTER=COMMAND`.

use std::ffi::OsString;
use std::path::Path;
use std::str::FromStr;

#[derive(Clone)]
pub struct Peer {
    pub name: String,
    pub filters: Vec<String>,
    words: Vec<String>,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (head, command) = text.split_once('=').ok_or("expected NAME=COMMAND")?;
        let (name, filters) = head.split_once('@').unwrap_or((head, ""));
        let words = shlex::split(command).ok_or("the command has an open quote")?;
        if name.is_empty() || words.is_empty() {
            return Err("expected a name and a command");
        }
        Ok(Self {
            name: name.into(),
            filters: filters.split_terminator(',').map(String::from).collect(),
            words,
        })
    }
}

impl Peer {
    /// The command for a row, or `None` if it asks for a size and the row has none.
    pub fn command(&self, dlx: &Path, size: Option<&str>) -> Option<Vec<OsString>> {
        let fill = |word: &String| {
            let sized = if word.contains("{size}") { word.replace("{size}", size?) } else { word.clone() };
            Some(sized.replace("{dlx}", &dlx.to_string_lossy()).into())
        };
        self.words.iter().map(fill).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_gets_the_file_and_the_size() {
        let peer: Peer = "other@6x10,queens='my solver' --in={dlx} {size}".parse().unwrap();
        assert_eq!((&*peer.name, &peer.filters[..]), ("other", &["6x10".to_owned(), "queens".into()][..]));
        let file = Path::new("a b.dlx");
        assert_eq!(peer.command(file, Some("6x10")).unwrap(), ["my solver", "--in=a b.dlx", "6x10"]);
        assert_eq!(peer.command(file, None), None);
    }

    #[test]
    fn half_a_peer_is_refused() {
        for text in ["other", "other=", "=solver", "other='solver"] {
            assert!(text.parse::<Peer>().is_err(), "{text}");
        }
    }
}
