//! `GET /cat/sessions/{id}/events`: a session's changes as server-sent events.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::State;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use super::examples;
use super::sessions::operation;
use crate::http::api::Api;
use crate::http::extract::{Query, SessionId, Switch};
use crate::http::operation::Operation;
use crate::http::state::AppState;
use crate::limits::{Caller, Client, Limit, Requester, Share};
use crate::service::problem::Problem;
use crate::service::sessions::{Update, Watch, views};
use crate::wire::cat::SessionView;

/// This is well inside the minute after which proxies commonly drop a silent connection.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(15);

/// This header asks nginx to pass each event on at once.
const NO_PROXY_BUFFERING: (&str, &str) = ("x-accel-buffering", "no");

#[derive(Deserialize, IntoParams)]
struct EventsParams {
    /// Sends an event named `heartbeat` in place of each keep-alive comment. A script cannot see comments, and needs
    /// these events to tell when the stream has stalled.
    #[param(value_type = Option<bool>, default = false)]
    heartbeats: Option<Switch>,
}

pub(crate) fn register(api: &mut Api) {
    api.get("/cat/sessions/{id}/events", watch_session, describe_watch_session());
}

fn describe_watch_session() -> Operation {
    let description = "Sends the session as it is now, and again after each change, as events named `session` whose id \
                       is the `version`. A reader that falls behind skips to the latest state. The last event is named \
                       `closed`, and gives the `reason`: `deleted`, `expired` or `shutdown`. A comment every 15 \
                       seconds keeps the connection alive.";
    let example = format!(
        "event: session\nid: 1\ndata: {}\n\nevent: closed\ndata: {{\"reason\":\"deleted\"}}\n\n",
        session_json(&examples::view(&examples::turn().session))
    );
    operation("watch_session", "Follow a game live", description).query::<EventsParams>().text_reply(
        "text/event-stream",
        "The stream.",
        &example,
    )
}

async fn watch_session(
    State(state): State<AppState>,
    caller: Caller,
    SessionId(id): SessionId,
    Query(params): Query<EventsParams>,
) -> Result<impl IntoResponse, Problem> {
    // A stream whose reader has vanished ends at its next keep-alive, so a place may be free after one interval.
    let no_room = Limit::Streams.refuse_with_retry_after(KEEP_ALIVE_INTERVAL);
    let permit = state.streams.take_one(caller.requester.client).ok_or(no_room)?;
    let watch = state.services.sessions.watch(&caller, id).await?;

    let open_stream = OpenStream { id, watch, state, requester: caller.requester, _permit: permit };
    // After the `closed` event, `open_stream` is `None`, and the `?` ends the stream.
    let events = stream::unfold(Some(open_stream), async |open_stream| Some(open_stream?.next_event().await));

    let mut keep_alive = KeepAlive::new().interval(KEEP_ALIVE_INTERVAL);
    if params.heartbeats == Some(Switch::On) {
        keep_alive = keep_alive.event(Event::default().event("heartbeat").data("{}"));
    }
    let body = Sse::new(events.map(Ok::<Event, Infallible>)).keep_alive(keep_alive);
    Ok(([NO_PROXY_BUFFERING], body))
}

/// A stream of events that has not been closed.
struct OpenStream {
    id: Uuid,
    watch: Watch,
    state: AppState,
    requester: Requester,
    /// The stream's place within the limit on open streams.
    _permit: Share<Client>,
}

impl OpenStream {
    /// Waits for the next event. Also gives the stream back, unless that event closes it.
    async fn next_event(mut self) -> (Event, Option<Self>) {
        let update = self.state.stopping.run_until_cancelled(self.watch.next()).await;
        match update {
            Some(Update::State(session)) => {
                // One change can wake thousands of streams, so they take turns with other requesters' work.
                self.state.turns.wait(self.requester).await;
                let view = views::session(self.id, &session, self.state.services.sessions.now());
                (session_event(&view), Some(self))
            }
            Some(Update::Deleted) => (closed_event("deleted"), None),
            Some(Update::Expired) => (closed_event("expired"), None),
            None => (closed_event("shutdown"), None),
        }
    }
}

fn session_event(view: &SessionView) -> Event {
    Event::default().event("session").id(view.version.to_string()).data(session_json(view))
}

fn closed_event(reason: &str) -> Event {
    Event::default().event("closed").data(format!(r#"{{"reason":"{reason}"}}"#))
}

fn session_json(view: &SessionView) -> String {
    serde_json::to_string(view).expect("a session is plain data")
}
