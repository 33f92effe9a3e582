//! The overview of `pavane --help`, with the commands in groups.

use std::fmt::Write;

use clap::Command;

/// Each heading, and the command with which its group starts.
const HEADINGS: [(&str, &str); 5] = [
    ("Count", "count"),
    ("Count on many machines", "split"),
    ("Solve", "solve"),
    ("Look and convert", "show"),
    ("Set up", "completions"),
];

/// Clap has headings for flags only, so the list of commands goes into the template.
pub fn with_groups(command: Command) -> Command {
    let heading = command.get_styles().get_header();
    let literal = command.get_styles().get_literal();
    let width = command.get_subcommands().map(|it| it.get_name().len()).max().unwrap_or(0);
    let mut list = String::new();
    for subcommand in command.get_subcommands() {
        let name = subcommand.get_name();
        let about = subcommand.get_about().cloned().unwrap_or_default();
        if let Some((title, _)) = HEADINGS.iter().find(|(_, first)| *first == name) {
            _ = writeln!(list, "\n{heading}{title}:{heading:#}");
        }
        _ = writeln!(list, "  {literal}{name:width$}{literal:#}  {about}");
    }
    let options = format!("{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(format!("{{about-with-newline}}\n{{usage-heading}} {{usage}}\n{list}\n{options}"))
}
