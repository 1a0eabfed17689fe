//! The keys to a session, and what each of them may do.

use ring::digest::{SHA256, digest};
use subtle::ConstantTimeEq;

use super::{Change, SessionError};
use crate::games::cat::Side;
use crate::wire::input::InputError;

/// How many random bytes a key has. Each byte is written as two hexadecimal digits.
const KEY_BYTES: usize = 16;

/// The role that a key gives to a request. In a session without keys, every request is the owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    Owner,
    Catcher,
    Cat,
    /// The role of an invitation, which may only join the game as this side.
    Invited(Side),
}

impl Seat {
    pub(crate) fn of(side: Side) -> Self {
        match side {
            Side::Catcher => Self::Catcher,
            Side::Cat => Self::Cat,
        }
    }

    pub(crate) fn is_owner(self) -> bool {
        self == Self::Owner
    }

    /// The side of a seat that plays only one.
    pub(crate) fn side(self) -> Option<Side> {
        match self {
            Self::Catcher => Some(Side::Catcher),
            Self::Cat => Some(Side::Cat),
            Self::Owner | Self::Invited(_) => None,
        }
    }

    /// Whether this seat may make the moves of `side`.
    pub(crate) fn plays(self, side: Side) -> bool {
        self.is_owner() || self.side() == Some(side)
    }

    /// Refuses a change that this seat may never ask for. The session's own rules may still refuse the others.
    pub(crate) fn check_may_ask(self, change: Change) -> Result<(), SessionError> {
        if let Self::Invited(_) = self {
            return Err(SessionError::InvitationOnlyJoins);
        }
        let is_allowed = match change {
            Change::Play { side, .. } | Change::Resign { side: Some(side) } => self.plays(side),
            Change::Undo | Change::Resign { side: None } | Change::OfferRematch | Change::WithdrawRematch => {
                true
            }
            Change::Restart => self.is_owner(),
        };
        if is_allowed { Ok(()) } else { Err(SessionError::NotYourSeat) }
    }
}

/// A key or an invitation, as a client holds it. The server keeps only its hash. This type has no `Debug`, so that it
/// cannot be logged by mistake.
#[derive(Clone)]
pub struct Key(String);

impl Key {
    pub fn random() -> Self {
        let mut bytes = [0; KEY_BYTES];
        getrandom::fill(&mut bytes).expect("the system gives random numbers");
        Self(hex::encode(bytes))
    }

    /// Accepts a key that a client has chosen, if it has the form of a random one.
    pub(crate) fn chosen(text: String) -> Result<Self, InputError> {
        const DIGITS: usize = 2 * KEY_BYTES;
        if text.len() != DIGITS || !text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let detail =
                format!("A key is {DIGITS} random hexadecimal digits, such as a UUID without its hyphens.");
            return Err(InputError::invalid(detail));
        }
        Ok(Self(text))
    }

    pub fn hash(&self) -> KeyHash {
        KeyHash::of(self.0.as_bytes())
    }

    pub(crate) fn into_text(self) -> String {
        self.0
    }
}

/// The SHA-256 of a key. Keys are random and long, so a salt or a slow hash would add nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyHash(pub(super) [u8; 32]);

impl KeyHash {
    pub fn of(key: &[u8]) -> Self {
        Self(digest(&SHA256, key).as_ref().try_into().expect("SHA-256 has 32 bytes"))
    }

    /// Compares in constant time, so that timing gives nothing away.
    pub(super) fn matches(self, other: Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}
