//! `POST` and `DELETE /cat/sessions/{id}/rematch`: agreeing on another game, with the sides swapped.

use super::change_request::ChangeRequest;
use super::conditions::Versioned;
use super::examples;
use super::sessions::operation;
use crate::http::api::Api;
use crate::http::extract::{NoFields, Query, SmallJson};
use crate::http::operation::Operation;
use crate::service::problem::{Problem, ProblemCode};
use crate::service::sessions::Change;
use crate::wire::cat::SessionView;

pub(crate) fn register(api: &mut Api) {
    api.post("/cat/sessions/{id}/rematch", offer_rematch, describe_offer_rematch());
    api.delete("/cat/sessions/{id}/rematch", withdraw_rematch, describe_withdraw_rematch());
}

fn describe_offer_rematch() -> Operation {
    let description = "Offers a rematch of a finished, keyed game of two people, or accepts the other side's offer. \
                       It needs a side's key. Once both sides have agreed, `rematch.id` names a new session with the \
                       same start and options, in which each key plays the other side. Repeating an offer or an \
                       acceptance changes nothing.";
    operation("offer_rematch", "Offer or accept a rematch", description)
        .reply::<SessionView>("The finished session.", examples::view(&examples::rematch_offered()))
        .changes_session()
        .refuses_body_fields()
        .errors(&[ProblemCode::GameNotOver, ProblemCode::TooManySessions])
}

async fn offer_rematch(
    request: ChangeRequest,
    _: Query<NoFields>,
    _: SmallJson<NoFields>,
) -> Result<Versioned<SessionView>, Problem> {
    request.change(Change::OfferRematch).await
}

fn describe_withdraw_rematch() -> Operation {
    let description = "Withdraws your offer of a rematch, or declines the other side's. It needs a side's key. If \
                       there is no offer, the session stays as it was. An agreed rematch cannot be withdrawn.";
    operation("withdraw_rematch", "Withdraw or decline a rematch", description)
        .reply::<SessionView>("The finished session.", examples::view(&examples::rematch_withdrawn()))
        .changes_session()
        .errors(&[ProblemCode::GameNotOver, ProblemCode::GameOver])
}

async fn withdraw_rematch(
    request: ChangeRequest,
    _: Query<NoFields>,
) -> Result<Versioned<SessionView>, Problem> {
    request.change(Change::WithdrawRematch).await
}
