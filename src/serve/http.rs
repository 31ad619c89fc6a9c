//! Answers requests from the latest preview. Start at [`server`].
//!
//! A request's path is only ever looked up among the site's own files, never on disk.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, HOST};
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, Sse};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Error, Router};
use futures_util::stream;
use percent_encoding::percent_decode_str;
use tokio::net::TcpListener;
use tokio::task::spawn_blocking;
use unicode_normalization::UnicodeNormalization;

use super::address::{Address, Names};
use super::preview::{Preview, Previews};
use crate::document::file_fault;
use crate::render::escape::Escaped;
use crate::site::Content;

const LIVE_SCRIPT: &str = "/_mexbook/live.js";
const LIVE_STYLE: &str = "/_mexbook/live.css";
const LIVE_NEWS: &str = "/_mexbook/live";

/// Copied files are sent in pieces of this many bytes.
const CHUNK_BYTES: u64 = 1 << 18;

/// It must be called inside a runtime.
pub(super) fn server(
    address: Address,
    previews: Previews,
) -> io::Result<impl Future<Output = io::Result<()>>> {
    // Without this, the end of a page can wait 40 ms for the start to be acknowledged.
    let listener =
        TcpListener::from_std(address.listener)?.tap_io(|socket| drop(socket.set_nodelay(true)));
    let own = |path, text: &'static str| get(async move || typed(path, text));
    let script = concat!(include_str!("patch.js"), include_str!("live.js"));
    let router = Router::new()
        .route(LIVE_SCRIPT, own(LIVE_SCRIPT, script))
        .route(LIVE_STYLE, own(LIVE_STYLE, include_str!("live.css")))
        .route(LIVE_NEWS, get(news))
        .fallback(get(file))
        .layer(middleware::from_fn_with_state(
            Arc::new(address.names),
            guard,
        ))
        .with_state(previews);
    Ok(axum::serve(listener, router).into_future())
}

/// Turns away foreign names, and keeps browsers from showing an old copy of anything.
async fn guard(State(names): State<Arc<Names>>, request: Request, next: Next) -> Response {
    let mut hosts = request.headers().get_all(HOST).iter();
    if !hosts.all(|host| host.to_str().is_ok_and(|host| names.admit(host))) {
        let refusal =
            "This preview answers only to localhost. For other names, serve it with `-n`.\n";
        return (StatusCode::FORBIDDEN, refusal).into_response();
    }
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}

/// Sends the news at once, and again whenever it changes.
async fn news(State(mut previews): State<Previews>) -> impl IntoResponse {
    previews.mark_changed();
    Sse::new(stream::unfold(previews, async |mut previews| {
        previews.changed().await.ok()?;
        let news = serde_json::to_string(&latest(&mut previews).await?.news);
        let event = news.map(|news| Event::default().data(news));
        Some((event.map_err(Error::new), previews))
    }))
}

async fn latest(previews: &mut Previews) -> Option<Preview> {
    previews.wait_for(Option::is_some).await.ok()?.clone()
}

async fn file(State(mut previews): State<Previews>, uri: Uri) -> Response {
    let Some(preview) = latest(&mut previews).await else {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    };
    let answer = spawn_blocking(move || preview.answer(uri.path())).await;
    answer.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

impl Preview {
    fn answer(&self, requested: &str) -> Response {
        let decoded = percent_decode_str(requested).decode_utf8_lossy();
        let mut path: String = decoded.nfc().skip(1).collect();
        if requested.ends_with('/') {
            path += "index.html";
        }
        match self.draft.render(&path) {
            Some(Ok(Content::Page(html))) => self.live(html).into_response(),
            Some(Ok(Content::Bytes(bytes))) => typed(&path, bytes),
            Some(Ok(Content::Copy(source))) => match self.reading.files.open(&source) {
                Ok((file, _)) => typed(&path, streamed(file)),
                Err(error) => {
                    self.apology(StatusCode::NOT_FOUND, file_fault(&source, &error).message())
                }
            },
            Some(Err(error)) => {
                self.apology(StatusCode::INTERNAL_SERVER_ERROR, &error.report(false))
            }
            None if self.draft.has(&format!("{path}/index.html")) => {
                Redirect::temporary(&format!("{requested}/")).into_response()
            }
            None => self.not_found(),
        }
    }

    fn not_found(&self) -> Response {
        let Some(Ok(Content::Page(html))) = self.draft.render("404.html") else {
            return self.apology(StatusCode::NOT_FOUND, "The book has no such page.");
        };
        // Its links start from the root, wherever it is shown.
        let html = html.replacen("<head>", "<head><base href=\"/\">", 1);
        (StatusCode::NOT_FOUND, self.live(html)).into_response()
    }

    /// A bare page, which gives way to the real one as soon as there is one.
    fn apology(&self, status: StatusCode, text: &str) -> Response {
        let html = format!(
            "<!doctype html><title>mexbook</title><pre>{}</pre>",
            Escaped(text)
        );
        (status, self.live(html)).into_response()
    }

    fn live(&self, mut html: String) -> Html<String> {
        let version = self.news.version;
        let tags = format!(
            "<link rel=\"stylesheet\" href=\"{LIVE_STYLE}\">\
             <script src=\"{LIVE_SCRIPT}\" data-news=\"{LIVE_NEWS}\" data-version=\"{version}\"></script>"
        );
        html.insert_str(html.rfind("</body>").unwrap_or(html.len()), &tags);
        Html(html)
    }
}

fn typed(path: &str, body: impl Into<Body>) -> Response {
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    ([(CONTENT_TYPE, kind.to_string())], body.into()).into_response()
}

fn streamed(file: File) -> Body {
    let next_chunk = |file: File| {
        let mut chunk = Vec::new();
        (&file).take(CHUNK_BYTES).read_to_end(&mut chunk)?;
        io::Result::Ok((!chunk.is_empty()).then_some((chunk, file)))
    };
    Body::from_stream(stream::try_unfold(file, move |file| async move {
        spawn_blocking(move || next_chunk(file)).await?
    }))
}
