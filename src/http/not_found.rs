//! The reply to a path that no route has, with advice on the routes near it.

use crate::service::problem::{Problem, ProblemCode};
use crate::wire::input::text::{excerpt, listed};

/// The 404 problem for `path`. It suggests the `routes` directly under the path, or else those under the path's parent.
pub(crate) fn not_found(path: &str, routes: &[String]) -> Problem {
    let path = printable(path);
    let mut detail = format!("There is no route `{path}`.");
    if path == "/cat" {
        detail += " A game starts with `POST /cat/sessions`.";
    }

    let own_folder = format!("{path}/");
    let parent_folder = path.trim_end_matches(|c| c != '/');
    if let Some(advice) = advice_under(&own_folder, routes).or_else(|| advice_under(parent_folder, routes)) {
        detail += &advice;
    }

    detail += " `/docs` lists every route.";
    Problem::new(ProblemCode::NotFound, detail)
}

/// The path, shortened if it is long. A session's id is replaced by `{id}`, as in the patterns of the routes.
fn printable(path: &str) -> String {
    let id_and_rest = path.strip_prefix("/cat/sessions/").and_then(|tail| tail.split_once('/'));
    match id_and_rest {
        Some((_, rest)) => format!("/cat/sessions/{{id}}/{}", excerpt(rest)),
        None => excerpt(path).into_owned(),
    }
}

/// A sentence that lists the routes directly under `folder`, which ends with a slash. `None` if there are none.
fn advice_under(folder: &str, routes: &[String]) -> Option<String> {
    let names: Vec<&str> = routes
        .iter()
        .filter_map(|route| route.strip_prefix(folder))
        .filter(|name| !name.is_empty() && !name.contains(['/', '{']))
        .collect();
    if names.is_empty() {
        return None;
    }
    Some(format!(" Under `{folder}`, try {}.", listed(&names, "or")))
}

#[cfg(test)]
mod tests {
    use super::not_found;

    fn detail(path: &str) -> String {
        let routes = [
            "/nim/classic",
            "/nim/sum",
            "/nim/sum/judge",
            "/cat/sessions",
            "/cat/sessions/{id}",
            "/cat/sessions/{id}/walls",
        ];
        let problem = not_found(path, &routes.map(String::from));
        let body = serde_json::to_value(problem).unwrap();
        body["detail"].as_str().unwrap().to_owned()
    }

    #[test]
    fn a_misspelt_route_gets_the_routes_beside_it() {
        assert_eq!(
            detail("/nim/clasic"),
            "There is no route `/nim/clasic`. Under `/nim/`, try `classic` or `sum`. `/docs` lists every route."
        );
    }

    #[test]
    fn a_folder_gets_the_routes_under_it() {
        assert!(detail("/cat").contains("Under `/cat/`, try `sessions`."));
    }

    #[test]
    fn a_sessions_id_is_not_repeated() {
        let detail = detail("/cat/sessions/secret/wall");
        assert!(detail.contains("Under `/cat/sessions/{id}/`, try `walls`."), "{detail}");
        assert!(!detail.contains("secret"), "{detail}");
    }

    #[test]
    fn a_path_far_from_every_route_gets_only_the_docs() {
        assert_eq!(detail("/a/b"), "There is no route `/a/b`. `/docs` lists every route.");
    }
}
