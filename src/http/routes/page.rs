//! The web page at `/`, whose files are built into the binary.
//!
//! The page loads its files from `/web/{version}/`, where the version is a hash of all the files. So a browser may
//! cache them for ever, and the page of one release can never load a file of another.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::body::Bytes;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, REFERRER_POLICY,
    X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, File, include_dir};

use crate::http::api::Api;
use crate::http::reply_memory::SHARED_BODY;

/// The page may load its own files and call its own server, and nothing else.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

static WEB: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/web");

/// Whether this route is the page, or one of its files.
pub(crate) fn is_page(route: &str) -> bool {
    route == "/" || route.starts_with("/web/")
}

pub(crate) fn register(api: &mut Api) {
    let files = files_in(&WEB);
    let version = version_of(&files);
    for file in files {
        let name = file.path().to_string_lossy();
        let mut path = format!("/web/{version}/{name}");
        let mut page_file = PageFile {
            contents: Bytes::from(file.contents()),
            media_type: media_type(&name),
            caching: "max-age=31536000, immutable",
            version: version.clone(),
        };
        if name == "index.html" {
            path = "/".to_owned();
            page_file.contents = add_version_to_links(file.contents(), &version);
            page_file.caching = "no-cache";
        }
        api.page(&path, async move |headers: HeaderMap| page_file.reply(&headers));
    }
}

/// Points the links of `index.html` at the files of this version.
fn add_version_to_links(html: &[u8], version: &str) -> Bytes {
    String::from_utf8_lossy(html).replace("\"web/", &format!("\"web/{version}/")).into()
}

/// The files in `folder` and in all folders under it.
fn files_in(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_in)).collect()
}

fn version_of(files: &[&File<'_>]) -> String {
    let mut hasher = DefaultHasher::new();
    // Browsers cache the policy with the page, so a new policy must give a new version.
    POLICY.hash(&mut hasher);
    for file in files {
        file.path().hash(&mut hasher);
        file.contents().hash(&mut hasher);
    }
    format!("{:016x}", hasher.finish())
}

#[derive(Clone)]
struct PageFile {
    contents: Bytes,
    media_type: &'static str,
    /// The value of `Cache-Control`.
    caching: &'static str,
    version: String,
}

impl PageFile {
    fn reply(self, request_headers: &HeaderMap) -> Response {
        let cache_headers = [(CACHE_CONTROL, self.caching), (ETAG, &format!("\"{}\"", self.version))];
        // A proxy that compresses the file may have added a suffix to its `ETag`, so the tags are not compared whole.
        let mut known_tags =
            request_headers.get_all(IF_NONE_MATCH).iter().filter_map(|tags| tags.to_str().ok());
        if known_tags.any(|tags| tags.contains(&self.version)) {
            return (StatusCode::NOT_MODIFIED, cache_headers).into_response();
        }
        let content_headers = [
            (CONTENT_TYPE, self.media_type),
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (REFERRER_POLICY, "no-referrer"),
        ];
        (SHARED_BODY, cache_headers, content_headers, self.contents).into_response()
    }
}

pub(crate) fn media_type(file_name: &str) -> &'static str {
    match file_name.rsplit_once('.') {
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "html")) => "text/html; charset=utf-8",
        Some((_, "js")) => "text/javascript; charset=utf-8",
        Some((_, "png")) => "image/png",
        Some((_, "svg")) => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
