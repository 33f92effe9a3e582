//! Every link leads somewhere, wherever its page is shown.

use std::path::Path;

use super::Page;
use crate::run::repository;

/// The targets of a page's links and pictures, but for those on the web.
fn local_links(page: &Page) -> impl Iterator<Item = &str> {
    let targets = page.prose().flat_map(|line| line.split("](").skip(1));
    targets.map(|rest| rest.split(')').next().unwrap()).filter(|target| !target.starts_with("https://"))
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn leads_somewhere(page: &Page, link: &str) -> bool {
    let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
    let path = Path::new(&page.path);
    let target = if file.is_empty() { path.to_owned() } else { path.with_file_name(file) };
    let has_heading = || {
        let target = Page::read(target.to_str().unwrap());
        let mut headings = target.prose().filter(|line| line.starts_with('#'));
        headings.any(|heading| anchor(heading.trim_start_matches('#')) == fragment)
    };
    repository().join(&target).exists() && (fragment.is_empty() || has_heading())
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in Page::all() {
        let links = local_links(&page).filter(|link| !leads_somewhere(&page, link));
        broken.extend(links.map(|link| format!("{}: {link}", page.path)));
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn a_broken_link_is_caught() {
    let readme = Page::read("README.md");
    let links = ["#install", "docs/command.md#json", "#instal", "docs/none.md", "docs/command.md#none"];
    assert_eq!(links.map(|link| leads_somewhere(&readme, link)), [true, true, false, false, false]);
}

/// A registry shows the page without the files around it.
#[test]
fn the_readme_of_a_package_links_to_no_file() {
    for page in Page::all().filter(|page| page.path.starts_with("crates/")) {
        assert_eq!(local_links(&page).next(), None, "{}", page.path);
    }
}
