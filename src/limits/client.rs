//! Which addresses count as one client.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ring::digest::{SHA256, digest};

/// Keeps the first 64 bits of an IPv6 address.
const IPV6_NETWORK_MASK: u128 = u128::MAX << 64;

/// An IPv4 address, or an IPv6 /64 network. A whole /64 is one client because a subscriber can pick any address in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl Client {
    /// Returns the client that `address` belongs to.
    pub fn at(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V4(address) => Self(address.into()),
            IpAddr::V6(address) => {
                let network = Ipv6Addr::from_bits(address.to_bits() & IPV6_NETWORK_MASK);
                Self(network.into())
            }
        }
    }

    /// Returns 24 bits of the address's hash, which a session store keeps in place of the address. That is enough to
    /// tell clients apart, and too little to identify one. The tag is the same in every process and every release.
    pub(crate) fn tag(self) -> u32 {
        let hash = digest(&SHA256, self.0.to_string().as_bytes());
        let bytes = hash.as_ref();
        u32::from_be_bytes([0, bytes[0], bytes[1], bytes[2]])
    }
}

/// The default client is this machine.
impl Default for Client {
    fn default() -> Self {
        Self(Ipv4Addr::LOCALHOST.into())
    }
}
