//! `GET /cat/sessions/{id}/events`: a session's changes as server-sent events.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::stream;
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use super::examples;
use super::sessions::operation;
use crate::http::api::Api;
use crate::http::extract::{Query, SessionId, Switch};
use crate::http::problem::Problem;
use crate::http::state::AppState;
use crate::limits::{Caller, Client, Limit, Share};
use crate::service::sessions::{Session, Update, Watch, views};

/// Well inside the minute after which proxies commonly drop a silent connection.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(15);

#[derive(Deserialize, IntoParams)]
struct EventsParams {
    /// Sends an event named `heartbeat` in place of each comment, so that a script can tell when the stream has stalled.
    #[param(value_type = Option<bool>, default = false)]
    heartbeats: Option<Switch>,
}

pub fn register(api: &mut Api) {
    let description = "Events named `session`, with `version` as their id: the session now, then each change. A reader \
                       that falls behind skips to the latest. A last `closed` event gives the `reason`: `deleted`, \
                       `expired` or `shutdown`. A comment every 15 seconds keeps the connection alive.";
    let example = format!(
        "event: session\nid: 1\ndata: {}\n\nevent: closed\ndata: {{\"reason\":\"deleted\"}}\n\n",
        data(examples::ID, &examples::turn().session)
    );
    let operation = operation("watch_session", "Follow a game live", description).query::<EventsParams>();
    api.get(
        "/cat/sessions/{id}/events",
        events,
        operation.text_reply("text/event-stream", "The stream.", &example),
    );
}

async fn events(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    Query(EventsParams { heartbeats }): Query<EventsParams>,
) -> Result<impl IntoResponse, Problem> {
    // A stream whose reader has vanished is found out at its next heartbeat.
    let no_room = Limit::Streams.refuse_for(KEEP_ALIVE_INTERVAL);
    let permit = state.streams.take_one(caller.requester.client).ok_or(no_room)?;
    let watch = state.services.sessions.watch(&caller, id).await?;
    let requester = caller.requester;
    let events = stream::unfold(
        Some((watch, state, permit)),
        move |open: Option<(Watch, AppState, Share<Client>)>| async move {
            let (mut watch, state, permit) = open?;
            let reason = match state.stopping.run_until_cancelled(watch.next()).await {
                Some(Update::State(session)) => {
                    // One change can wake thousands of streams.
                    state.turns.wait(requester).await;
                    let event = Event::default()
                        .event("session")
                        .id(session.version().to_string())
                        .data(data(id, &session));
                    return Some((Ok::<_, Infallible>(event), Some((watch, state, permit))));
                }
                Some(Update::Deleted) => "deleted",
                Some(Update::Expired) => "expired",
                None => "shutdown",
            };
            Some((Ok(Event::default().event("closed").data(format!(r#"{{"reason":"{reason}"}}"#))), None))
        },
    );
    let mut keep_alive = KeepAlive::new().interval(KEEP_ALIVE_INTERVAL);
    if heartbeats == Some(Switch::On) {
        keep_alive = keep_alive.event(Event::default().event("heartbeat").data("{}"));
    }
    // The header asks nginx to pass each event on at once.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(keep_alive)))
}

fn data(id: Uuid, session: &Session) -> String {
    serde_json::to_string(&views::session(id, session)).expect("a session is plain data")
}
