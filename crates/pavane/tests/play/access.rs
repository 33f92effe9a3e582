//! Who is admitted: the token, the cookie and the file of its key.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use crate::run::folder_with;
use crate::served::{Served, play};

const JIGSAW: &str = "2x2 --pieces dominoes --copies 2 --picture picture.gif --no-open";
const PICTURE: &str = "GIF89a of a holiday";
const ADVICE: &str = "Open the whole address that pavane play printed";

fn new_home() -> tempfile::TempDir {
    folder_with(&[("picture.gif", PICTURE.as_bytes())])
}

fn serve(home: &Path) -> Served {
    Served::start(play(home, home, JIGSAW))
}

#[track_caller]
fn assert_shut_out(served: &Served, query: &str, cookie: &str) {
    for path in ["/", "/picture", "/main.js", "/nothing"] {
        let response = served.get_with_cookie(&format!("{path}{query}"), cookie);
        assert_eq!(response.status, 403, "{path}{query} with {cookie}");
        assert_eq!(response.header("content-type"), Some("text/plain; charset=utf-8"));
        assert_eq!(response.header("set-cookie"), None);
        assert!(response.body.starts_with(ADVICE) && !response.body.contains(&served.token));
    }
    served.get_with_cookie(&format!("/api/puzzle{query}"), cookie).failed(403, ADVICE);
    let post =
        format!("POST /api/solve{query} HTTP/1.1\r\nHost: {}\r\nCookie: {cookie}\r\n\r\n", served.host);
    served.send(&post).failed(403, ADVICE);
}

fn first_note(served: &mut Served) -> String {
    BufReader::new(served.child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

#[test]
fn nothing_is_served_without_a_secret() {
    let home = new_home();
    let served = serve(home.path());
    assert_shut_out(&served, "", "");
    assert_eq!(served.send(&format!("GET /picture HTTP/1.1\r\nHost: {}\r\n\r\n", served.host)).status, 403);
}

#[test]
fn nothing_is_served_for_a_wrong_secret() {
    let home = new_home();
    let served = serve(home.path());
    let near_misses = |right: &str| {
        let start = &right[..right.len() - 1];
        [String::new(), start.to_owned(), format!("{start}x"), format!("{right}0")]
    };
    for token in near_misses(&served.token) {
        assert_shut_out(&served, &format!("?token={token}"), "");
    }
    let (name, key) = served.cookie.split_once('=').unwrap();
    for key in near_misses(key) {
        assert_shut_out(&served, "", &format!("{name}={key}"));
    }
}

#[test]
fn the_token_opens_every_route_and_is_traded_for_a_cookie() {
    let home = new_home();
    let served = serve(home.path());
    let with_token = |path: &str| served.get_with_cookie(&format!("{path}?token={}", served.token), "");
    assert_eq!(with_token("/picture").body, PICTURE);
    assert_eq!(with_token("/api/puzzle").ok()["title"], "2x2");
    let welcome = with_token("/");
    assert_eq!((welcome.status, welcome.header("location")), (303, Some("/")));
    let cookie = welcome.header("set-cookie").unwrap();
    assert!(cookie.contains("; HttpOnly") && cookie.contains("; Max-Age="), "{cookie}");
    let among_others = format!("theme=crème; {}; last=1", served.cookie);
    assert_eq!(served.get_with_cookie("/picture", &among_others).body, PICTURE);
}

#[test]
fn a_bookmark_outlasts_its_run_and_its_token_does_not() {
    let home = new_home();
    let earlier = serve(home.path());
    let old_query = format!("?token={}", earlier.token);
    let cookie = earlier.cookie.clone();
    drop(earlier);
    let served = serve(home.path());
    assert_eq!(served.get_with_cookie("/", &cookie).status, 200);
    assert_eq!(served.get_with_cookie(&format!("/{old_query}"), &cookie).header("location"), Some("/"));
    assert_shut_out(&served, &old_query, "");
}

#[test]
fn another_user_has_another_cookie_which_opens_nothing() {
    let homes = [new_home(), new_home()];
    let [mine, theirs] = homes.each_ref().map(|home| serve(home.path()));
    let (my_name, _) = mine.cookie.split_once('=').unwrap();
    let (their_name, their_key) = theirs.cookie.split_once('=').unwrap();
    assert_ne!(my_name, their_name);
    assert_shut_out(&mine, "", &format!("{}; {my_name}={their_key}", theirs.cookie));
}

#[test]
fn a_key_that_is_damaged_or_cannot_be_kept_gives_way_to_one_for_the_run() {
    let damaged = new_home();
    drop(serve(damaged.path()));
    fs::write(damaged.path().join("pavane/play-key"), "").unwrap();
    let blocked = new_home();
    fs::write(blocked.path().join("pavane"), "a file where the folder should be").unwrap();
    for (home, words) in [(damaged, "damaged"), (blocked, "cannot write")] {
        let mut served = serve(home.path());
        assert!(first_note(&mut served).contains(words));
        assert_eq!(served.get("/picture").body, PICTURE);
        let (name, _) = served.cookie.split_once('=').unwrap();
        assert_shut_out(&served, "", &format!("{name}="));
    }
}

#[cfg(unix)]
#[test]
fn the_key_is_private_or_is_not_used() {
    use std::os::unix::fs::PermissionsExt;

    let home = new_home();
    let earlier = serve(home.path());
    let file = home.path().join("pavane/play-key");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    fs::set_permissions(&file, PermissionsExt::from_mode(0o644)).unwrap();
    let mut served = serve(home.path());
    assert!(first_note(&mut served).contains("open to other users"));
    assert_shut_out(&served, "", &earlier.cookie);
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_gets_the_token_in_a_private_file_and_not_in_its_command_line() {
    use std::os::unix::fs::PermissionsExt;
    use std::time::{Duration, Instant};

    let home = folder_with(&[("xdg-open", b"#!/bin/sh\necho \"$@\" > arguments\n")]);
    fs::set_permissions(home.path().join("xdg-open"), PermissionsExt::from_mode(0o700)).unwrap();
    let mut command = play(home.path(), home.path(), "3x20");
    command.env("PATH", home.path()).env("TMPDIR", home.path());
    let served = Served::start(command);
    let started = Instant::now();
    let arguments = loop {
        match fs::read_to_string(home.path().join("arguments")) {
            Ok(line) if line.ends_with('\n') => break line,
            _ => assert!(started.elapsed() < Duration::from_secs(20), "no browser was started"),
        }
        std::thread::sleep(Duration::from_millis(10));
    };
    assert!(!arguments.contains(&served.token), "{arguments}");
    let file = arguments.trim_end();
    assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600);
    let refresh = format!("url=http://{}/?token={}", served.host, served.token);
    assert!(fs::read_to_string(file).unwrap().contains(&refresh));
}
