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

#[cfg(test)]
mod tests {
    use super::Client;

    fn client(address: &str) -> Client {
        Client::at(address.parse().unwrap())
    }

    #[test]
    fn an_ipv6_network_is_one_client() {
        assert_eq!(client("2001:db8::1"), client("2001:db8::ffff:0:0:2"));
        assert_ne!(client("2001:db8::1"), client("2001:db8:0:1::1"));
    }

    #[test]
    fn an_ipv4_address_is_the_same_client_over_ipv6() {
        assert_eq!(client("::ffff:192.0.2.1"), client("192.0.2.1"));
        assert_ne!(client("::ffff:192.0.2.1"), client("::ffff:192.0.2.2"));
    }

    /// Stores keep tags, so they must not change. This one is the start of the SHA-256 of the text `192.0.2.1`.
    #[test]
    fn a_tag_is_the_same_in_every_release() {
        assert_eq!(client("192.0.2.1").tag(), 0x37_fcff);
    }
}
