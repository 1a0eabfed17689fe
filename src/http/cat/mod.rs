//! The Circle the Cat routes.

mod choose;
mod create;
mod examples;
mod game_body;
mod sessions;
mod setup;
mod views;

use super::api::Api;

pub fn register(api: &mut Api) {
    create::register(api);
    sessions::register(api);
    choose::register(api);
}
