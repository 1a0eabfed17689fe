//! The Circle the Cat routes.

mod answers;
mod choose;
mod conditions;
mod create;
mod enclosure;
mod events;
mod examples;
mod game_body;
mod no_deal;
mod pictures;
mod question;
mod review;
mod search;
mod sessions;
mod setup;
mod views;

use super::api::Api;

const POSITIONS_TAG: &str = "Cat positions";

pub fn register(api: &mut Api) {
    create::register(api);
    sessions::register(api);
    events::register(api);
    pictures::register(api);
    question::of_session::<answers::Hint>(api);
    question::of_session::<answers::Analysis>(api);
    question::of_session::<enclosure::Enclosure>(api);
    question::of_session::<review::Review>(api);
    question::stateless::<answers::Verdict>(api);
    choose::register(api);
    question::stateless::<answers::Analysis>(api);
    enclosure::register(api);
    question::stateless::<review::Review>(api);
}
