//! The web page at `/`, whose files are built into the binary.

use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};

use super::api::Api;
use crate::games::cat::picture::CAT;

/// The page may load its own files and call its own server, and nothing else.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

macro_rules! files {
    ($($name:literal),+ $(,)?) => { [$((concat!("/web/", $name), include_str!(concat!("../web/", $name)))),+] };
}

pub fn register(api: &mut Api) {
    let files = files![
        "base.css",
        "cat.css",
        "nim.css",
        "main.js",
        "api.js",
        "dom.js",
        "cat/board.js",
        "cat/coach.js",
        "cat/game.js",
        "cat/links.js",
        "cat/live.js",
        "cat/review.js",
        "cat/setup.js",
        "cat/words.js",
        "nim/editor.js",
        "nim/judge.js",
        "nim/play.js",
        "nim/tab.js",
        "nim/verdict.js",
    ];
    for (path, text) in
        files.into_iter().chain([("/", include_str!("../web/index.html")), ("/web/cat.svg", CAT)])
    {
        let media_type = match path.rsplit_once('.') {
            Some((_, "css")) => "text/css; charset=utf-8",
            Some((_, "js")) => "text/javascript; charset=utf-8",
            Some((_, "svg")) => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        let headers = [
            (CONTENT_TYPE, media_type),
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (REFERRER_POLICY, "no-referrer"),
            // A new release must not meet the old one's scripts.
            (CACHE_CONTROL, "no-cache"),
        ];
        api.page(path, async move || (headers, text));
    }
}
