//! The server that the dashboard runs while the table is shared, and the addresses at which it may be reached.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::mpsc::Sender;

use super::input::Input;
use crate::host::Host;
use crate::store::{StoreError, Stored};
use crate::web::{self, Server};

const USUAL_PORT: u16 = 7373;

pub struct Phones {
    pub server: Server,
    /// Each base of links with the name of its interface, the likeliest first.
    bases: Vec<(String, String)>,
    port: u16,
}

impl Phones {
    /// Listens at `address`, or else on every interface. Where the port is left open, it is the one that the players'
    /// links already name, if that is free.
    pub fn start(host: &mut Host, address: Option<SocketAddr>, sender: Sender<Input>) -> Stored<Self> {
        let wanted = address.unwrap_or((Ipv4Addr::UNSPECIFIED, 0).into());
        let (last_base, last_port) = host.last_shared()?.unzip();
        let earlier = last_port.or(address.is_none().then_some(USUAL_PORT)).filter(|_| wanted.port() == 0);
        let start = || {
            let again = earlier.and_then(|port| TcpListener::bind((wanted.ip(), port)).ok());
            let listener = again.map_or_else(|| TcpListener::bind(wanted), Ok)?;
            let address = listener.local_addr()?;
            Server::start(listener, move |signal| _ = sender.send(Input::Web(signal)))
                .map(|server| (server, address))
        };
        let (server, address) =
            start().map_err(|cause| StoreError::Refused(format!("Cannot share at {wanted}: {cause}.")))?;
        let mut bases = web::bases(address);
        let worked =
            bases.iter().position(|(base, _)| Some(base) == last_base.as_ref() && !base.contains("//127."));
        bases.rotate_left(worked.unwrap_or(0));
        let phones = Self { server, bases, port: address.port() };
        phones.announce(host).map(|()| phones)
    }

    fn announce(&self, host: &mut Host) -> Stored {
        host.share(self.bases.first().map(|(base, _)| base.clone()).unwrap_or_default(), self.port)
    }

    /// Gives the links the machine's next address.
    pub fn next_address(&mut self, host: &mut Host) -> Stored {
        let by = self.bases.len().min(1);
        self.bases.rotate_left(by);
        self.announce(host)
    }

    pub fn has_other_address(&self) -> bool {
        self.bases.len() > 1
    }

    pub fn interface(&self) -> &str {
        self.bases.first().map_or("", |(_, interface)| interface)
    }
}
