//! The Circle the Cat routes.

mod answers;
mod choose;
mod create;
mod examples;
mod game_body;
mod question;
mod search;
mod sessions;
mod setup;
mod views;

use super::api::Api;

const POSITIONS_TAG: &str = "Cat positions";

pub fn register(api: &mut Api) {
    create::register(api);
    sessions::register(api);
    question::of_session::<answers::Hint>(api);
    question::of_session::<answers::Analysis>(api);
    question::stateless::<answers::Verdict>(api);
    choose::register(api);
    question::stateless::<answers::Analysis>(api);
}
