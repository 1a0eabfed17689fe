//! Who holds which seat in a keyed session, and giving out the keys of a new one.

use super::{Key, KeyHash, Seat};
use crate::games::cat::Side;
use crate::wire::cat::{Keys, PlayAs, SeatView};

/// The most secrets that a session has: one for each side, and either the owner's key or an invitation.
const MAX_KEYS: usize = 3;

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
    /// The session has no owner. The seat of `side` is open, and the creator gets the key to the other side.
    Invitation { side: Side, ranked: bool },
}

/// What the creator of a session is told once, and the server does not keep. It has either `keys`, or a `seat` and an
/// `invitation`, or nothing.
#[derive(Default)]
pub struct Secrets {
    pub keys: Option<Keys>,
    pub seat: Option<SeatView>,
    pub invitation: Option<String>,
}

/// Who may do what in a keyed session. It holds only the hashes of the keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Access {
    pub ranked: bool,
    pub key_hashes: Vec<(Seat, KeyHash)>,
}

impl Access {
    /// Makes the secrets of a new session. Gives `None` for a session that is not protected.
    pub(crate) fn issue(protection: Protection, play_as: PlayAs) -> Option<(Self, Secrets)> {
        let ranked = match protection {
            Protection::None => return None,
            Protection::Keys => false,
            Protection::Ranked => true,
            Protection::Invitation { ranked, .. } => ranked,
        };
        let mut access = Self { ranked, key_hashes: Vec::with_capacity(MAX_KEYS) };
        let secrets = match protection {
            Protection::Invitation { side, .. } => access.issue_invitation(side),
            _ => access.issue_keys(play_as),
        };
        Some((access, secrets))
    }

    /// Makes keys for the owner, and for each side that the server does not play.
    fn issue_keys(&mut self, play_as: PlayAs) -> Secrets {
        let mut keys = Keys { owner: self.add_random_key(Seat::Owner), catcher: None, cat: None };
        if play_as.server_side() != Some(Side::Catcher) {
            keys.catcher = Some(self.add_random_key(Seat::Catcher));
        }
        if play_as.server_side() != Some(Side::Cat) {
            keys.cat = Some(self.add_random_key(Seat::Cat));
        }
        Secrets { keys: Some(keys), ..Secrets::default() }
    }

    fn issue_invitation(&mut self, invited: Side) -> Secrets {
        let side = invited.other();
        let key = self.add_random_key(Seat::of(side));
        let invitation = self.add_random_key(Seat::Invited(invited));
        Secrets { keys: None, seat: Some(SeatView { side, key }), invitation: Some(invitation) }
    }

    /// Makes a key for `seat`, keeps its hash, and gives the key.
    fn add_random_key(&mut self, seat: Seat) -> String {
        let key = Key::random();
        self.key_hashes.push((seat, key.hash()));
        key.into_text()
    }

    /// The seat that a key belongs to. Every hash is compared, so that timing gives nothing away.
    pub(crate) fn seat(&self, key: KeyHash) -> Option<Seat> {
        let mut found = None;
        for &(seat, hash) in &self.key_hashes {
            if hash.matches(key) {
                found = Some(seat);
            }
        }
        found
    }

    pub(crate) fn has_key_for(&self, seat: Seat) -> bool {
        self.key_hashes.iter().any(|&(held, _)| held == seat)
    }

    /// The side that the session has an invitation for, whether or not it has been used.
    pub(crate) fn invited_side(&self) -> Option<Side> {
        [Side::Catcher, Side::Cat].into_iter().find(|&side| self.has_key_for(Seat::Invited(side)))
    }

    /// The side that has an invitation, but no key yet.
    pub(crate) fn open_seat(&self) -> Option<Side> {
        self.invited_side().filter(|&side| !self.has_key_for(Seat::of(side)))
    }

    /// The access to a rematch. Each side's key plays the other side, and an owner stays. An invitation has been used,
    /// and is dropped.
    pub(crate) fn with_sides_swapped(&self) -> Self {
        let mut key_hashes = Vec::with_capacity(MAX_KEYS);
        for &(seat, hash) in &self.key_hashes {
            match seat {
                Seat::Owner => key_hashes.push((Seat::Owner, hash)),
                Seat::Catcher => key_hashes.push((Seat::Cat, hash)),
                Seat::Cat => key_hashes.push((Seat::Catcher, hash)),
                Seat::Invited(_) => {}
            }
        }
        Self { ranked: self.ranked, key_hashes }
    }

    /// The size in bytes of each heap allocation that an `Arc<Access>` owns.
    pub(crate) fn allocation_sizes(&self) -> [usize; 2] {
        let reference_counts = 2 * size_of::<usize>();
        let key_hashes = self.key_hashes.capacity() * size_of::<(Seat, KeyHash)>();
        [reference_counts + size_of::<Self>(), key_hashes]
    }
}
