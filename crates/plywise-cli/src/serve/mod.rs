//! The web page, and a server round the requests of [`plywise_app::api`].

mod connections;
mod guard;
mod jobs;
mod reply;
mod routes;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use guard::Hosts;
use jobs::Jobs;
use plywise_app::entry::Entry;
use plywise_app::matches::ExternalEngine;
use routes::Site;
pub(crate) use routes::page_files;

use crate::units;

/// How often a server asks whether it should stop.
const PULSE: Duration = Duration::from_millis(100);

/// The web page of some games, as `serve` runs it.
///
/// ```
/// let server = plywise_cli::Server::bind(plywise_app::catalogue::games(), ([127, 0, 0, 1], 0))?;
/// assert!(server.url().starts_with("http://127.0.0.1:"));
/// server.run_until(|| true)?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Server {
    games: &'static [Entry],
    listener: TcpListener,
    address: SocketAddr,
    names: Vec<String>,
    jobs: usize,
    engines: Vec<ExternalEngine>,
}

impl Server {
    /// Listens at an address, in which port 0 takes any that is free. There are no passwords, so whoever
    /// can reach it can use this machine's processors.
    pub fn bind(games: &'static [Entry], address: impl Into<SocketAddr>) -> io::Result<Server> {
        let listener = TcpListener::bind(address.into())?;
        listener.set_nonblocking(true)?;
        let (address, jobs) = (listener.local_addr()?, units::jobs(None).clamp(2, 8));
        Ok(Server { games, listener, address, names: Vec::new(), jobs, engines: Vec::new() })
    }

    /// Adds a name by which browsers reach it, besides `localhost`.
    pub fn allow_host(mut self, name: impl Into<String>) -> Server {
        self.names.push(name.into());
        self
    }

    /// Offers another engine for its game, to analyse with and to play against.
    pub fn engine(mut self, engine: ExternalEngine) -> Server {
        self.engines.push(engine);
        self
    }

    /// Sets how many searches may run at once; by default one for each core, from 2 to 8.
    pub fn jobs(self, jobs: usize) -> Server {
        Server { jobs: jobs.clamp(1, 1024), ..self }
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What to open in a browser on this machine.
    pub fn url(&self) -> String {
        let mut shown = self.address;
        if shown.ip().is_unspecified() {
            shown.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{shown}/")
    }

    /// Answers requests until `is_done`, which it asks on this thread ten times a second. Any search that
    /// is then running is told to stop.
    pub fn run_until(self, mut is_done: impl FnMut() -> bool) -> io::Result<()> {
        let hosts = Hosts { names: self.names, is_public: !self.address.ip().is_loopback() };
        let site = Arc::new(Site { hosts, jobs: Jobs::new(self.games, self.engines, self.jobs) });
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::spawn(connections::serve(listener, site));
            while !is_done() {
                tokio::time::sleep(PULSE).await;
            }
            Ok(())
        })
    }
}
