//! The web page at `/`, whose files are built into the binary.

use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use include_dir::{Dir, include_dir};

use crate::http::api::Api;

/// The page may load its own files and call its own server, and nothing else.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

static WEB: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/web");

pub fn register(api: &mut Api) {
    register_folder(api, &WEB);
}

fn register_folder(api: &mut Api, folder: &'static Dir<'static>) {
    folder.dirs().for_each(|inner| register_folder(api, inner));
    for file in folder.files() {
        let name = file.path().to_string_lossy();
        let path = if name == "index.html" { "/".to_owned() } else { format!("/web/{name}") };
        let headers = [
            (CONTENT_TYPE, media_type(&name)),
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (REFERRER_POLICY, "no-referrer"),
            // A new release must not meet the old one's scripts.
            (CACHE_CONTROL, "no-cache"),
        ];
        api.page(&path, async move || (headers, file.contents()));
    }
}

pub fn media_type(file_name: &str) -> &'static str {
    match file_name.rsplit_once('.') {
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "html")) => "text/html; charset=utf-8",
        Some((_, "js")) => "text/javascript; charset=utf-8",
        Some((_, "png")) => "image/png",
        Some((_, "svg")) => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
