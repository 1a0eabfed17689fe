//! `GET /cat/sessions/{id}/events`: a session's changes as server-sent events.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::stream;
use uuid::Uuid;

use super::examples;
use super::sessions::operation;
use super::views::SessionView;
use crate::http::Shared;
use crate::http::allowance::Share;
use crate::http::api::Api;
use crate::http::extract::{Nothing, Query, SessionId};
use crate::http::problem::{Code, Problem};
use crate::service::sessions::{Session, Update, Watch};

/// Well inside the minute after which proxies commonly drop a silent connection.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

pub fn register(api: &mut Api) {
    let description = "Events named `session`, with `version` as their id: the session now, then each change. A reader \
                       that falls behind skips to the latest. A last `closed` event gives the `reason`: `deleted`, \
                       `expired` or `shutdown`. A comment every 15 seconds keeps the connection alive.";
    let example = format!(
        "event: session\nid: 1\ndata: {}\n\nevent: closed\ndata: {{\"reason\":\"deleted\"}}\n\n",
        data(examples::ID, &examples::turn().session)
    );
    let operation = operation("watch_session", "Follow a game live", description);
    api.get(
        "/cat/sessions/{id}/events",
        events,
        operation.text_reply("text/event-stream", "The stream.", &example),
    );
}

async fn events(
    State(services): State<Shared>,
    SessionId(id): SessionId,
    _: Query<Nothing>,
) -> Result<impl IntoResponse, Problem> {
    let mut place = services.streams.share();
    place.resize(1).map_err(|_| {
        Problem::new(
            Code::Busy,
            "The server has as many event streams as it may. Try again, or poll the session.",
        )
    })?;
    let watch = services.sessions.watch(id).await?;
    let events = stream::unfold(
        Some((watch, services, place)),
        move |open: Option<(Watch, Shared, Share)>| async move {
            let (mut watch, services, place) = open?;
            let reason = match services.stopping.run_until_cancelled(watch.next()).await {
                Some(Update::State(session)) => {
                    let event = Event::default()
                        .event("session")
                        .id(session.version.to_string())
                        .data(data(id, &session));
                    return Some((Ok::<_, Infallible>(event), Some((watch, services, place))));
                }
                Some(Update::Deleted) => "deleted",
                Some(Update::Expired) => "expired",
                None => "shutdown",
            };
            Some((Ok(Event::default().event("closed").data(format!(r#"{{"reason":"{reason}"}}"#))), None))
        },
    );
    // The header asks nginx to pass each event on at once.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::new().interval(KEEP_ALIVE))))
}

fn data(id: Uuid, session: &Session) -> String {
    serde_json::to_string(&SessionView::new(id, session)).expect("a session is plain data")
}
