//! The keys to a session, and what each of them may do.

use ring::digest::{SHA256, digest};
use subtle::ConstantTimeEq;

use super::Change;
use crate::games::cat::Side;
use crate::wire::cat::{Keys, PlayAs};

/// How many random bytes a key has. Each byte is written as two hexadecimal digits.
const KEY_BYTES: usize = 16;

/// The role that a key gives to a request. In a session without keys, every request is the owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    Owner,
    Catcher,
    Cat,
}

impl Seat {
    pub(crate) fn is_owner(self) -> bool {
        self == Self::Owner
    }

    /// The side of a seat that plays only one.
    pub(crate) fn side(self) -> Option<Side> {
        match self {
            Self::Catcher => Some(Side::Catcher),
            Self::Cat => Some(Side::Cat),
            Self::Owner => None,
        }
    }

    /// Whether this seat may make the moves of `side`.
    pub(crate) fn plays(self, side: Side) -> bool {
        self.is_owner() || self.side() == Some(side)
    }

    /// Whether this seat may ever ask for `change`. An undo also depends on whose move it would take back.
    pub(crate) fn may_ask(self, change: Change) -> bool {
        match change {
            Change::Play { side, .. } | Change::Resign { side: Some(side) } => self.plays(side),
            Change::Undo | Change::Resign { side: None } => true,
            Change::Restart => self.is_owner(),
        }
    }
}

/// How a new session is protected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protection {
    /// Whoever has the id may do everything.
    #[default]
    None,
    /// A change needs one of the session's keys.
    Keys,
    /// As with `Keys`, and also no move can be taken back, and the solver gives no help until the game is over.
    Ranked,
}

/// The SHA-256 of a key. Keys are random and long, so a salt or a slow hash would add nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyHash(pub(super) [u8; 32]);

impl KeyHash {
    pub fn of(key: &[u8]) -> Self {
        Self(digest(&SHA256, key).as_ref().try_into().expect("SHA-256 has 32 bytes"))
    }
}

/// Who may do what in a keyed session. It holds only the hashes of the keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Access {
    pub ranked: bool,
    pub key_hashes: Vec<(Seat, KeyHash)>,
}

impl Access {
    /// Makes new keys for the owner, and for each side that the server does not play.
    pub(crate) fn issue(play_as: PlayAs, ranked: bool) -> (Self, Keys) {
        let mut access = Self { ranked, key_hashes: Vec::new() };
        let mut keys = Keys { owner: access.add_key(Seat::Owner), catcher: None, cat: None };
        if play_as.server_side() != Some(Side::Catcher) {
            keys.catcher = Some(access.add_key(Seat::Catcher));
        }
        if play_as.server_side() != Some(Side::Cat) {
            keys.cat = Some(access.add_key(Seat::Cat));
        }
        (access, keys)
    }

    /// Makes a random key for `seat`, keeps its hash, and gives the key.
    fn add_key(&mut self, seat: Seat) -> String {
        let mut bytes = [0; KEY_BYTES];
        getrandom::fill(&mut bytes).expect("the system gives random numbers");
        let key = hex::encode(bytes);
        self.key_hashes.push((seat, KeyHash::of(key.as_bytes())));
        key
    }

    /// The seat that a key belongs to. Every hash is compared, each in constant time, so that timing gives nothing
    /// away.
    pub(crate) fn seat(&self, key: KeyHash) -> Option<Seat> {
        let mut found = None;
        for &(seat, hash) in &self.key_hashes {
            if bool::from(hash.0.ct_eq(&key.0)) {
                found = Some(seat);
            }
        }
        found
    }

    /// The size in bytes of each heap allocation that an `Arc<Access>` owns.
    pub(crate) fn allocation_sizes(&self) -> [usize; 2] {
        let reference_counts = 2 * size_of::<usize>();
        let key_hashes = self.key_hashes.capacity() * size_of::<(Seat, KeyHash)>();
        [reference_counts + size_of::<Self>(), key_hashes]
    }
}
