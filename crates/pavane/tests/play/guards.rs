//! What the server refuses.

use crate::run::{folder_with, pavane, pavane_in};
use crate::served::Served;

#[test]
fn only_its_own_host_and_origin_are_served() {
    let served = Served::new("3x20");
    let port = served.host.strip_prefix("127.0.0.1:").unwrap();
    let get = |headers: &str| {
        served.send(&format!("GET /api/puzzle?token={} HTTP/1.1\r\n{headers}\r\n\r\n", served.token))
    };
    get(&format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}")).ok();
    for host in ["other.invalid:PORT", "127.0.0.1", "127.0.0.1:1", "localhost.invalid:PORT", ""] {
        get(&format!("Host: {}", host.replace("PORT", port))).failed(403, "Host");
    }
    get("Accept: */*").failed(403, "Host");
    get(&format!("Host: {}\r\nHost: other.invalid", served.host)).failed(403, "Host");
    for origin in ["http://other.invalid", "null", "http://127.0.0.1:1", &format!("https://{}", served.host)]
    {
        get(&format!("Host: {}\r\nOrigin: {origin}", served.host)).failed(403, "Origin");
        served.post_with("/api/solve", &format!("Origin: {origin}"), "").failed(403, "Origin");
    }
}

#[test]
fn every_response_has_the_policy() {
    let served = Served::new("3x20");
    for (path, status) in [("/", 200), ("/main.js", 200), ("/picture", 404), ("/../Cargo.toml", 404)] {
        let response = served.get(path);
        assert_eq!(response.status, status, "{path}");
        assert!(response.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
        assert!(response.head.contains("nosniff"));
    }
}

#[test]
fn a_bad_request_is_told_why() {
    let served = Served::new("3x20");
    let count = |placed: &str| served.post("/api/count", &format!(r#"{{"placed":[{placed}]}}"#));
    served.post("/api/count", "{").failed(400, "JSON");
    served.post("/api/count", "{}").failed(422, "placed");
    count(r#"{"piece":12,"pose":0,"at":[0,0,0]}"#).failed(400, "no piece 12");
    count(r#"{"piece":0,"pose":8,"at":[0,0,0]}"#).failed(400, "pose 8");
    count(r#"{"piece":0,"pose":0,"at":[2147483647,-2147483648,0]}"#).failed(400, "beyond any board");
    count(r#"{"piece":0,"pose":0,"at":[-268435456,268435456,1]}"#).failed(422, "off the board");
    served.get("/api/count").failed(405, "method");
    served.get("/api/nothing").failed(404, "nothing at this path");
    served
        .send(&format!("POST /api/count?token={} HTTP/1.1\r\nHost: {}\r\n\r\n", served.token, served.host))
        .failed(415, "Content-Type");
    assert_eq!(served.ask("check", &[])["refusal"], serde_json::Value::Null);
}

#[test]
fn a_request_is_bounded_in_size() {
    let served = Served::new("3x20");
    served.post_with("/api/count", "Content-Length: 262145", "").failed(413, "256 KiB");
    let chunk = format!("40001\r\n{}", " ".repeat(0x40001));
    served.post_with("/api/count", "Transfer-Encoding: chunked", &chunk).failed(413, "256 KiB");
    assert_eq!(served.send(&format!("GET / HTTP/1.1\r\nLong: {}", "a".repeat(65 << 10))).status, 431);
}

#[test]
fn a_request_that_stalls_is_ended_and_holds_up_no_other() {
    let served = Served::new("3x20");
    std::thread::scope(|scope| {
        scope.spawn(|| served.post_with("/api/count", "Content-Length: 9", "{").failed(408, "too long"));
        scope.spawn(|| assert_eq!(served.exchange("GET / HTTP/1.1\r\nHo"), ""));
        assert_eq!(served.get("/").status, 200);
    });
}

#[test]
fn what_cannot_be_played_is_refused() {
    pavane("play data/dlx/queens-8.dlx --no-open").refused(&["DLX text has no board"]);
    pavane("play 60x60 --pieces dominoes --copies any --no-open").refused(&["too large", "3600", "2500"]);
    let served = Served::new("3x20");
    let port = served.host.rsplit(':').next().unwrap();
    pavane(&format!("play 3x20 --no-open --port {port}")).refused(&[port, "--port"]);

    let folder = folder_with(&[
        ("a.png", b"<svg/>"),
        ("b.gif", b"GIF89a"),
        ("cut.png", b"\x89PNG\r\n"),
        ("cut.jpg", b"\xff\xd8\xff\xe0"),
        ("cut.webp", b"RIFF\x40\0\0\0WEBP"),
    ]);
    let play = |arguments| pavane_in(folder.path(), &format!("play --no-open {arguments}"));
    play("3x20 --picture a.png").refused(&["a.png", "not a PNG"]);
    for damaged in ["3x20 --picture cut.png", "3x20 --picture cut.jpg", "3x20 --picture cut.webp"] {
        play(damaged).refused(&["cut short"]);
    }
    play("3x20 --picture none.png").refused(&["none.png"]);
    play("3x4x5 --picture b.gif").refused(&["flat board"]);
    let unsolvable = play("2x30 --picture b.gif");
    assert!(unsolvable.status == 2 && unsolvable.err.contains("no solution to cut"), "{}", unsolvable.err);
}
