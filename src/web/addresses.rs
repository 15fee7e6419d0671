//! The addresses at which phones may find this machine. They come from its list of interfaces, so nothing is sent.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// How the names of interfaces begin that lead to a VPN, a container or a virtual machine, in lower case.
const VIRTUAL: [&str; 25] = [
    "awdl",
    "br-",
    "bridge",
    "cni",
    "docker",
    "flannel",
    "ham",
    "ipsec",
    "llw",
    "lxc",
    "lxd",
    "nordlynx",
    "podman",
    "ppp",
    "proton",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vboxnet",
    "veth",
    "virbr",
    "vmnet",
    "wg",
    "zt",
];
/// Windows names such interfaces in words.
const VIRTUAL_WORDS: [&str; 5] = ["virtual", "vmware", "vpn", "wireguard", "zerotier"];

struct Interface {
    name: String,
    address: IpAddr,
    is_tunnel: bool,
}

impl Interface {
    /// The lowest is the likeliest to reach a phone in the same room.
    fn rank(&self) -> (bool, bool, bool, bool) {
        let name = self.name.to_lowercase();
        let is_virtual = self.is_tunnel
            || VIRTUAL.iter().any(|start| name.starts_with(start))
            || VIRTUAL_WORDS.iter().any(|word| name.contains(word));
        let is_private = matches!(self.address, IpAddr::V4(address) if address.is_private());
        (self.address.is_loopback(), is_virtual, self.address.is_ipv6(), !is_private)
    }
}

/// The bases of links at which a server on `address` may be reached, such as `http://192.168.1.20:7373`, each with the
/// name of its interface. The likeliest comes first, and there is always one.
pub fn bases(address: SocketAddr) -> Vec<(String, String)> {
    let listed = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    // Tunnels and loopback may report their state as unknown.
    let up = listed.filter(|one| one.is_oper_up() || one.oper_status == if_addrs::IfOperStatus::Unknown);
    ranked(
        address,
        up.map(|one| Interface { address: one.ip(), is_tunnel: one.is_p2p(), name: one.name }).collect(),
    )
}

fn ranked(bound: SocketAddr, mut interfaces: Vec<Interface>) -> Vec<(String, String)> {
    interfaces.retain(|one| match one.address {
        _ if !bound.ip().is_unspecified() => one.address == bound.ip(),
        IpAddr::V4(_) => true,
        // A link-local address needs a zone, which browsers do not take.
        IpAddr::V6(address) => bound.is_ipv6() && !address.is_unicast_link_local(),
    });
    interfaces.sort_by_key(Interface::rank);
    if interfaces.is_empty() {
        let address = if bound.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { bound.ip() };
        interfaces.push(Interface { name: String::new(), address, is_tunnel: false });
    }
    let base = |one: Interface| (format!("http://{}", SocketAddr::new(one.address, bound.port())), one.name);
    interfaces.into_iter().map(base).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(bound: &str) -> Vec<String> {
        let machine = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("tailscale0", "100.101.102.103"),
            ("vEthernet (WSL)", "172.20.0.1"),
            ("office", "10.8.0.2"),
            ("wlan0", "fe80::1"),
            ("wlan0", "fd00::20"),
            ("eth0", "203.0.113.9"),
            ("wlan0", "192.168.1.20"),
        ];
        let interface = |(name, address): (&str, &str)| Interface {
            name: name.to_owned(),
            address: address.parse().unwrap(),
            is_tunnel: name == "office",
        };
        let bases = ranked(bound.parse().unwrap(), machine.map(interface).into());
        bases.into_iter().map(|(base, name)| format!("{name} {base}")).collect()
    }

    #[test]
    fn the_rooms_network_comes_before_tunnels_and_containers_and_loopback_comes_last() {
        let expected = [
            "wlan0 http://192.168.1.20:7373",
            "eth0 http://203.0.113.9:7373",
            "docker0 http://172.17.0.1:7373",
            "vEthernet (WSL) http://172.20.0.1:7373",
            "office http://10.8.0.2:7373",
            "tailscale0 http://100.101.102.103:7373",
            "lo http://127.0.0.1:7373",
        ];
        assert_eq!(listed("0.0.0.0:7373"), expected);
        assert_eq!(listed("[::]:7373")[2], "wlan0 http://[fd00::20]:7373");
        assert_eq!(listed("[::]:7373").len(), expected.len() + 1);
    }

    #[test]
    fn a_server_on_one_address_has_only_that() {
        assert_eq!(listed("100.101.102.103:80"), ["tailscale0 http://100.101.102.103:80"]);
        assert_eq!(listed("127.0.0.2:7373"), [" http://127.0.0.2:7373"]);
        assert_eq!(ranked("0.0.0.0:1".parse().unwrap(), Vec::new())[0].0, "http://127.0.0.1:1");
    }
}
