//! The page's files, which are part of the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

use super::picture::Picture;

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$((concat!("/", $name), include_str!(concat!("../../page/", $name)))),*] };
}

const INDEX: &str = include_str!("../../page/index.html");
const FILES: &[(&str, &str)] = files![
    "address.js",
    "adviser.js",
    "api.js",
    "art.js",
    "assembly.js",
    "challenge.js",
    "colours.js",
    "controls.js",
    "dom.js",
    "fragments.js",
    "framing.js",
    "game.js",
    "geometry.js",
    "heat.js",
    "icon.svg",
    "jigsaw.js",
    "labels.js",
    "layout.js",
    "main.js",
    "model.js",
    "notice.js",
    "overlays.js",
    "page.css",
    "pointer.js",
    "preview.js",
    "solid.js",
    "spread.js",
    "stage.css",
    "steps.js",
    "surveyor.js",
    "timeline.js",
    "toolbar.js",
    "types.js",
    "view.js",
    "words.js",
];

pub fn routes(picture: Option<Picture>) -> Router {
    let mut routes = Router::new();
    for &(path, text) in FILES.iter().chain(&[("/", INDEX)]) {
        let kind = match path.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        routes = routes.route(path, get(([(CONTENT_TYPE, kind)], text)));
    }
    match picture {
        Some(Picture { kind, bytes }) => routes.route("/picture", get(([(CONTENT_TYPE, kind)], bytes))),
        None => routes,
    }
}
