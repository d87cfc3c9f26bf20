use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use clap::{Args, value_parser};
use plywise_app::catalogue;
use plywise_app::matches::ExternalEngine;
use serde_json::json;

use crate::args::engine;
use crate::failure::{At, Failure, Result, ensure};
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
    /// Offer another engine for a game, to analyse with and to play against; may be repeated
    #[arg(long, value_name = "GAME=COMMAND", value_parser = of_game)]
    engine: Vec<(String, String)>,
    /// What that engine speaks: uci, ucci or hub [default: the game's usual one]
    #[arg(long, value_name = "GAME=NAME", value_parser = of_game)]
    protocol: Vec<(String, String)>,
    /// Set an option of that engine; may be repeated
    #[arg(long = "option", value_name = "GAME=NAME=VALUE", value_parser = of_game)]
    options: Vec<(String, String)>,
}

fn of_game(text: &str) -> Result<(String, String), String> {
    let (game, rest) = text.split_once('=').ok_or("name the game first, and then =")?;
    Ok((catalogue::find(game).map_err(|error| error.to_string())?.name.into(), rest.into()))
}

fn engines(args: &Arguments) -> Result<Vec<ExternalEngine>> {
    let given = |list: &[(String, String)], game: &str| {
        Vec::from_iter(list.iter().filter(|it| it.0 == game).map(|it| it.1.clone()))
    };
    for (game, _) in args.engine.iter().chain(&args.protocol).chain(&args.options) {
        ensure!(given(&args.engine, game).len() == 1, "give one --engine for {game}");
    }
    let start = |(game, command): &(String, String)| {
        let protocol = given(&args.protocol, game).pop();
        let program = engine::program(command, protocol.as_deref(), &given(&args.options, game))?;
        ExternalEngine::start(catalogue::find(game)?, program).at("--engine")
    };
    args.engine.iter().map(start).collect()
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
    server = engines(args)?.into_iter().fold(server, Server::engine);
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
