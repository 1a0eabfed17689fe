//! Who counts as one client.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ring::digest::{SHA256, digest};

/// An IPv4 address, or an IPv6 /64, within which a subscriber can pick any address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl Client {
    pub fn at(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V4(address) => Self(address.into()),
            IpAddr::V6(address) => Self(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
        }
    }

    /// What a store keeps in place of the address: 24 bits of its hash. That tells clients apart, and is too little to
    /// tell who one is. It is the same in every process and every release.
    pub fn tag(self) -> u32 {
        let hash = digest(&SHA256, self.0.to_string().as_bytes());
        let hash = hash.as_ref();
        u32::from_be_bytes([0, hash[0], hash[1], hash[2]])
    }
}

/// A client on this machine.
impl Default for Client {
    fn default() -> Self {
        Self(Ipv4Addr::LOCALHOST.into())
    }
}
