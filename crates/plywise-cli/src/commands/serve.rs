use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use clap::{Args, value_parser};
use plywise_app::catalogue;
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::output::{BOLD, say};
use crate::serve::Server;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8048)]
    port: u16,
    /// The address to listen on. Whoever can reach it can use this machine's processors
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// A name by which browsers reach the server, besides localhost; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// How many searches may run at once [default: one for each core, from 2 to 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let address = SocketAddr::new(args.host, args.port);
    let mut server = Server::bind(catalogue::games(), address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => Failure::Other(format!(
            "port {} is in use, perhaps by another plywise; choose another with --port, or any with --port 0",
            args.port
        )),
        _ => Failure::Input(format!("cannot listen on {address}: {error}")),
    })?;
    server = args.allow_host.iter().fold(server, Server::allow_host);
    if let Some(jobs) = args.jobs {
        server = server.jobs(jobs.into());
    }
    let url = server.url();
    match json {
        true => say(json!({ "url": url, "port": server.address().port() }))?,
        false => {
            say(format_args!("Open {BOLD}{url}{BOLD:#} in a browser. Ctrl-C stops the server."))?
        }
    }
    Ok(server.run_until(|| false)?)
}
