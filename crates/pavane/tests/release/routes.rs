//! `pavane play` still answers the release's requests, in the same shapes.

use serde::Deserialize;
use serde_json::Value;

use crate::files::unpacked;
use crate::served::Served;
use crate::shape::fits;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    play: String,
    path: String,
    /// The body, unless the request is a GET.
    post: Option<Value>,
    status: u16,
    #[serde(rename = "type")]
    media_type: String,
    /// The shape of a reply in JSON.
    reply: Option<Value>,
}

#[test]
fn every_route_keeps_its_shape() {
    let folder = unpacked();
    for line in include_str!("recorded/routes.jsonl").lines() {
        let Case { play, path, post, status, media_type, reply } = serde_json::from_str(line).unwrap();
        // The release had to give this count up. With trominoes it is still too long.
        let play = play.replace("30x30 --pieces dominoes", "30x30 --pieces trominoes");
        let served = Served::in_folder(folder.path(), &play);
        let response = match post {
            Some(body) => served.post(&path, &body.to_string()),
            None => served.get(&path),
        };
        let request = format!("{path} of pavane play {play}");
        assert_eq!(response.status, status, "{request}: {}", response.body);
        let head = response.head.to_lowercase();
        assert!(head.contains(&format!("content-type: {media_type}")), "{request}: {head}");
        if let Some(shape) = reply {
            let answer = serde_json::from_str(&response.body).expect(&request);
            assert!(fits(&answer, &shape), "{request}\nanswered {answer}\npromised {shape}");
        }
    }
}
