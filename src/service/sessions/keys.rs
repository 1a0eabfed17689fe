//! The keys to a session, and what each may do.

use ring::digest::{SHA256, digest};
use subtle::ConstantTimeEq;

use super::Change;
use crate::games::cat::Side;
use crate::wire::cat::{Keys, PlayAs};

/// What a key stands for. On a session without keys, everyone is the owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    Owner,
    Catcher,
    Cat,
}

impl Seat {
    pub fn is_owner(self) -> bool {
        self == Self::Owner
    }

    pub fn plays(self, side: Side) -> bool {
        matches!((self, side), (Self::Owner, _) | (Self::Catcher, Side::Catcher) | (Self::Cat, Side::Cat))
    }

    /// Whether it may ever ask for `change`. An undo also depends on whose move it takes back.
    pub fn may_ask(self, change: Change) -> bool {
        match change {
            Change::Play { side, .. } => self.plays(side),
            Change::Undo => true,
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
    Keys,
    /// Keys, no taking back, and no help until the game is over.
    Ranked,
}

/// A key's SHA-256. Keys are random and long, so a salt or a slow hash would add nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyHash(pub(super) [u8; 32]);

impl KeyHash {
    pub fn of(key: &[u8]) -> Self {
        Self(digest(&SHA256, key).as_ref().try_into().expect("SHA-256 has 32 bytes"))
    }
}

/// What a keyed session holds of its keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Access {
    pub ranked: bool,
    pub key_hashes: Vec<(Seat, KeyHash)>,
}

impl Access {
    /// New keys for the owner, and for each side that the server does not play.
    pub fn issue(play_as: PlayAs, ranked: bool) -> (Self, Keys) {
        let mut key_hashes = Vec::new();
        let mut key_for = |seat: Seat| {
            let key = random_key();
            key_hashes.push((seat, KeyHash::of(key.as_bytes())));
            key
        };
        let is_played = |side: Side| play_as.server_side() != Some(side);
        let keys = Keys {
            owner: key_for(Seat::Owner),
            catcher: is_played(Side::Catcher).then(|| key_for(Seat::Catcher)),
            cat: is_played(Side::Cat).then(|| key_for(Seat::Cat)),
        };
        (Self { ranked, key_hashes }, keys)
    }

    /// The size of each allocation of an `Arc` of this.
    pub fn allocation_sizes(&self) -> [usize; 2] {
        [
            size_of::<Self>() + 2 * size_of::<usize>(),
            self.key_hashes.capacity() * size_of::<(Seat, KeyHash)>(),
        ]
    }

    /// The seat that a key opens. It is compared with every hash, each in constant time.
    pub fn seat(&self, key: KeyHash) -> Option<Seat> {
        self.key_hashes
            .iter()
            .fold(None, |found, &(seat, hash)| if hash.0.ct_eq(&key.0).into() { Some(seat) } else { found })
    }
}

/// 128 random bits, as 32 hexadecimal digits.
fn random_key() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    hex::encode(bytes)
}
