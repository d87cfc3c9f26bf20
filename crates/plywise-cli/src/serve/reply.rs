//! What the server sends back.

use std::convert::Infallible;

use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use hyper::{Response, StatusCode};
use plywise_app::{Error, json};

pub(super) type Reply = Response<BoxBody<Bytes, Infallible>>;

pub(super) fn typed(kind: &'static str, body: BoxBody<Bytes, Infallible>) -> Reply {
    let mut reply = Response::new(body);
    reply.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    reply
}

pub(super) fn whole(kind: &'static str, text: impl Into<Bytes>) -> Reply {
    typed(kind, Full::new(text.into()).boxed())
}

/// Why a request gets no answer.
pub(super) struct Refusal(StatusCode, String);

impl Refusal {
    pub(super) fn new(status: StatusCode, reason: impl Into<String>) -> Refusal {
        Refusal(status, reason.into())
    }

    pub(super) fn reply(self) -> Reply {
        let mut reply = whole("application/json", json::Refusal::line(self.1));
        *reply.status_mut() = self.0;
        if self.0 == StatusCode::SERVICE_UNAVAILABLE {
            reply.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
        }
        reply
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let status = match error {
            Error::Broken(_) => StatusCode::INTERNAL_SERVER_ERROR,
            _ if error.is_bad_input() => StatusCode::BAD_REQUEST,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Refusal(status, error.to_string())
    }
}
