//! The options in a Redis address.

use nimcat::service::sessions::RedisAddress;

#[test]
fn the_protocol_option_is_refused_like_any_other() {
    let refusal_of = |url: &str| url.parse::<RedisAddress>().unwrap_err();
    let unknown_option = refusal_of("redis://127.0.0.1/0?colour=red");

    for url in [
        "redis://127.0.0.1/0?protocol=resp2",
        "redis://127.0.0.1/0?protocol=resp3",
        "rediss://127.0.0.1?protocol=3",
        "redis+unix:///run/redis.sock?db=2&protocol=resp3",
    ] {
        assert_eq!(refusal_of(url), unknown_option, "{url}");
    }
}

#[test]
fn a_unix_socket_takes_its_database_and_user_as_options() {
    let address: RedisAddress = "redis+unix:///run/redis.sock?db=2&user=me&pass=word".parse().unwrap();
    assert_eq!(address.to_string(), "/run/redis.sock/2");
}
