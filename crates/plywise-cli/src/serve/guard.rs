//! Keeps other sites from using the server through a visitor's browser.

use std::net::IpAddr;

use hyper::HeaderMap;
use hyper::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, HeaderValue, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use hyper::http::uri::Authority;

use super::reply::Reply;

const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) struct Hosts {
    pub(super) names: Vec<String>,
    /// Whether the server listens beyond loopback.
    pub(super) is_public: bool,
}

impl Hosts {
    /// Another site can point its own name at this machine, so a name must be known. An address
    /// cannot be so misused.
    pub(super) fn admit(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let host = headers.get(HOST).and_then(|it| it.to_str().ok()).unwrap_or_default();
        let authority = host.parse::<Authority>().ok().filter(|_| !host.contains('@'));
        let name = authority.as_ref().map_or("", |it| it.host().trim_matches(['[', ']']));
        let mut names = self.names.iter().map(String::as_str).chain(["localhost"]);
        let is_known = match name.parse::<IpAddr>() {
            Ok(address) => self.is_public || address.is_loopback(),
            Err(_) => names.any(|it| it.eq_ignore_ascii_case(name)),
        };
        let is_own = |origin: &HeaderValue| {
            let origin = origin.to_str().unwrap_or_default();
            let place = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            place.is_some_and(|it| it.eq_ignore_ascii_case(host))
        };
        if !is_known {
            Err("the Host is not this server's; --allow-host adds a name")
        } else if !headers.get_all(ORIGIN).iter().all(is_own) {
            Err("the Origin is another site")
        } else {
            Ok(())
        }
    }
}

pub(super) fn secured(mut response: Reply) -> Reply {
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
