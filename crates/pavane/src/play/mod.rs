//! `pavane play`: a puzzle behind a page, served on loopback.
//!
//! The server keeps no game. Each request carries the whole position, and `pavane-solve` judges it.

mod access;
mod advice;
mod apart;
mod api;
mod assets;
mod cards;
mod count;
mod failure;
mod fault_line;
mod figure;
mod guard;
mod heat;
mod identity;
mod jigsaw;
mod key_file;
mod launcher;
mod motions;
mod no_answer;
mod picture;
mod question;
mod remark;
mod rules;
mod scene;
mod searches;
mod secret;
mod server;
mod table;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::input::InputArgs;
use crate::outcome::{Outcome, note};
use access::Access;
use jigsaw::Jigsaw;
use table::Table;

/// Play a puzzle in the browser
#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    input: InputArgs,

    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,

    /// Cut this picture (PNG, JPEG, GIF or WebP) along a solution, and play it as a jigsaw
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

impl Play {
    pub fn run(self) -> Result<Outcome> {
        let whole = self.input.open_whole()?;
        let input = self.input.narrow(whole.clone())?;
        input.notes().iter().for_each(note);
        let packings = whole.packing().zip(input.packing());
        let (whole, packing) =
            packings.context("DLX text has no board to play on: give a size or a puzzle")?;
        let mut table = Table::new(whole.puzzle().clone(), packing.puzzle().clone())?;
        let jigsaw = self.picture.map(|file| Jigsaw::cut(&file, packing)).transpose()?;
        if let Some(jigsaw) = &jigsaw {
            table.identity = identity::with_picture(&table.identity, &jigsaw.picture.bytes);
        }
        let name = self.input.input.file_stem().unwrap_or_default().to_string_lossy();
        let scene = scene::describe(&table, &name, packing.position(), jigsaw.as_ref())?;

        let port = self.port.unwrap_or(0);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
        let port = listener.local_addr()?.port();
        let routes = api::routes(table, &scene).merge(assets::routes(jigsaw.map(|jigsaw| jigsaw.picture)));

        let access = Access::new()?;
        let address = access.address(port);
        writeln!(io::stdout(), "{address}")?;
        note("the page is served until Ctrl-C");
        if !self.no_open && launcher::open_browser(&address).is_err() {
            note("no browser could be started: open the address yourself");
        }
        match server::serve(listener, guard::protect(routes, port, access))? {}
    }
}
