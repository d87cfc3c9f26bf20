//! The web page, and the JSON API behind it.

mod api;
mod connections;
mod guard;
mod jobs;

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use clap::{Args, value_parser};
use guard::{Hosts, Refusal};
use jobs::Jobs;
use plywise::explain::Explanation;
use serde_json::json;

use crate::failure::Failure;
use crate::output::{BOLD, say};
use crate::units;

const LARGEST_BODY: usize = 2 << 20;

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const PAGE: &[(&str, &str)] = files![
    "index.html",
    "style.css",
    "icon.svg",
    "analyse.js",
    "api.js",
    "board.js",
    "dom.js",
    "editor.js",
    "learn.js",
    "lines.js",
    "main.js",
    "play.js",
    "practice.js",
    "review.js",
    "settings.js"
];
const STEPPER: &[(&str, &str)] =
    &[("stepper.js", Explanation::STEPPER_SCRIPT), ("stepper.css", Explanation::STEPPER_STYLE)];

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

pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    let address = SocketAddr::new(args.host, args.port);
    let listener = TcpListener::bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => Failure::Other(format!(
            "port {} is in use, perhaps by another plywise; choose another with --port, or any with --port 0",
            args.port
        )),
        _ => Failure::Input(format!("cannot listen on {address}: {error}")),
    })?;
    listener.set_nonblocking(true)?;
    let mut shown = listener.local_addr()?;
    if shown.ip().is_unspecified() {
        shown.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let url = format!("http://{shown}/");
    if json {
        say(json!({ "url": url, "port": shown.port() }))
    } else {
        say(format_args!("Open {BOLD}{url}{BOLD:#} in a browser. Ctrl-C stops the server."))
    }?;

    let hosts =
        Arc::new(Hosts { names: args.allow_host.clone(), is_public: !args.host.is_loopback() });
    let searches = args.jobs.map_or_else(|| units::jobs(None).clamp(2, 8), usize::from);
    let app = Router::new()
        .nest("/api", api::routes(&Arc::new(Jobs::new(searches))))
        .fallback(get(file))
        .method_not_allowed_fallback(async || {
            Refusal::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "/api/games takes GET, and the other routes take POST",
            )
        })
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(from_fn_with_state(hosts, guard::check));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    Ok(runtime.block_on(connections::serve(listener, app))?)
}

/// The page is part of the program, so no path ever reaches the disk.
async fn file(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/'))
        .filter(|it| !it.is_empty())
        .unwrap_or("index.html");
    let Some((_, text)) = PAGE.iter().chain(STEPPER).find(|file| file.0 == name) else {
        return Refusal::new(StatusCode::NOT_FOUND, "there is nothing at this path")
            .into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(CONTENT_TYPE, kind)], *text).into_response()
}
