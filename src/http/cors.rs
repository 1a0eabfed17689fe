//! Letting pages on other origins call the API.

use std::convert::Infallible;
use std::str::FromStr;
use std::time::Duration;

use axum::extract::Request;
use axum::http::header::{ACCESS_CONTROL_REQUEST_METHOD, ETAG, LOCATION, ORIGIN, RETRY_AFTER, VARY};
use axum::http::{HeaderValue, Method, Uri};
use axum::response::Response;
use tower::{Layer, ServiceExt};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::request_id::X_REQUEST_ID;

/// An origin as a browser sends it, or `*` for any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(HeaderValue);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "give an origin with its scheme and no path, such as https://example.com";
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let uri: Uri = text.parse().map_err(|_| FORM)?;
        if text != "*"
            && (uri.scheme().is_none() || uri.path() != "/" || uri.query().is_some() || text.contains('*'))
        {
            return Err(FORM);
        }
        // Browsers leave out a scheme's own port.
        let own_port = if uri.scheme_str() == Some("https") { ":443" } else { ":80" };
        text.strip_suffix(own_port).unwrap_or(&text).parse().map(Self).map_err(|_| FORM)
    }
}

/// Allows `origins`, or any origin if there are none.
pub fn layer(origins: &[Origin]) -> CorsLayer {
    let any = origins.is_empty() || origins.iter().any(|origin| origin.0 == "*");
    CorsLayer::new()
        .allow_origin(if any {
            AllowOrigin::any()
        } else {
            AllowOrigin::list(origins.iter().map(|origin| origin.0.clone()))
        })
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([ETAG, LOCATION, RETRY_AFTER, X_REQUEST_ID])
        .max_age(Duration::from_hours(2))
}

/// Applies `cors` to a request from a page. Any other is spared the work, as is an `OPTIONS` request that is no
/// preflight, which gets its 404 or 405.
pub async fn apply<F: Future<Output = Result<Response, Infallible>>>(
    cors: &CorsLayer,
    request: Request,
    answer: impl Fn(Request) -> F,
) -> Response {
    let headers = request.headers();
    if headers.contains_key(ORIGIN)
        && (request.method() != Method::OPTIONS || headers.contains_key(ACCESS_CONTROL_REQUEST_METHOD))
    {
        let Ok(response) = Box::pin(cors.layer(tower::service_fn(answer)).oneshot(request)).await;
        return response;
    }
    let Ok(mut response) = answer(request).await;
    // A cache must not hand this reply to a page.
    response.headers_mut().insert(VARY, HeaderValue::from_static("origin"));
    response
}
