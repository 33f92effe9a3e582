//! Opens the browser by way of a private file, since other users can read a command line.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

/// Time for a browser to start. If the run ends sooner the file stays, but its token is then void.
const FILE_LIFE: Duration = Duration::from_secs(60);

pub fn open_browser(address: &str) -> io::Result<()> {
    let mut file = tempfile::Builder::new().prefix("pavane-play-").suffix(".html").tempfile()?;
    writeln!(file, "<!doctype html><title>Pavane</title>")?;
    writeln!(file, r#"<meta http-equiv="refresh" content="0; url={address}">"#)?;
    writeln!(file, r#"<a href="{address}">Open the puzzle</a>"#)?;
    let path = file.into_temp_path();
    open::that_detached(&path)?;
    thread::Builder::new().spawn(move || {
        thread::sleep(FILE_LIFE);
        drop(path);
    })?;
    Ok(())
}
