//! Answers requests from the latest preview. Start at [`server`].
//!
//! A request's path is only ever looked up among the site's own files, never on disk.

use std::io;
use std::path::Path;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, HOST, IF_MODIFIED_SINCE, IF_NONE_MATCH};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, Sse};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Error, Router};
use futures_util::stream;
use percent_encoding::percent_decode_str;
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tokio::task::spawn_blocking;
use tower_http::services::ServeFile;
use unicode_normalization::UnicodeNormalization;

use super::address::{Address, AllowedHosts};
use super::preview::{Preview, Previews};
use crate::document::file_fault;
use crate::printers::url_path;
use crate::render::escape::Escaped;
use crate::site::OutputContent;

const LIVE_SCRIPT: &str = "/_mexbook/live.js";
const LIVE_STYLE: &str = "/_mexbook/live.css";
const LIVE_STATUS: &str = "/_mexbook/live";

/// Makes the server. It must be called inside a tokio runtime.
pub(super) fn server(
    address: Address,
    previews: Previews,
) -> io::Result<impl Future<Output = io::Result<()>>> {
    // Without this, the end of a page can wait 40 ms for the start to be acknowledged.
    let listener =
        TcpListener::from_std(address.listener)?.tap_io(|socket| drop(socket.set_nodelay(true)));
    let embedded = |path, text: &'static str| get(async move || with_content_type(path, text));
    let script = concat!(
        include_str!("patch.js"),
        include_str!("blocks.js"),
        include_str!("live.js")
    );
    let router = Router::new()
        .route(LIVE_SCRIPT, embedded(LIVE_SCRIPT, script))
        .route(LIVE_STYLE, embedded(LIVE_STYLE, include_str!("live.css")))
        .route(LIVE_STATUS, get(status))
        .fallback(get(file))
        .layer(middleware::from_fn_with_state(
            Arc::new(address.allowed_hosts),
            guard,
        ))
        .with_state(previews);
    Ok(axum::serve(listener, router).into_future())
}

/// Refuses a `Host` that is not allowed, and tells browsers not to show a cached copy of anything.
async fn guard(State(allowed): State<Arc<AllowedHosts>>, request: Request, next: Next) -> Response {
    let mut hosts = request.headers().get_all(HOST).iter();
    if !hosts.all(|host| host.to_str().is_ok_and(|host| allowed.admit(host))) {
        let refusal =
            "This preview answers only to localhost. For other names, serve it with `-n`.\n";
        return (StatusCode::FORBIDDEN, refusal).into_response();
    }
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}

/// Sends the preview's versions and errors as a server-sent event, and again whenever they change.
async fn status(State(mut previews): State<Previews>) -> impl IntoResponse {
    previews.mark_changed();
    Sse::new(stream::unfold(previews, async |mut previews| {
        previews.changed().await.ok()?;
        let status = serde_json::to_string(&latest(&mut previews).await?.status);
        let event = status.map(|status| Event::default().data(status));
        Some((event.map_err(Error::new), previews))
    }))
}

async fn latest(previews: &mut Previews) -> Option<Preview> {
    previews.wait_for(Option::is_some).await.ok()?.clone()
}

async fn file(State(mut previews): State<Previews>, request: Request) -> Response {
    let Some(preview) = latest(&mut previews).await else {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    };
    let response = spawn_blocking(move || preview.answer(request)).await;
    response.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

impl Preview {
    /// Blocks while it renders a page or opens a file.
    fn answer(&self, request: Request) -> Response {
        let requested = request.uri().path();
        let decoded = percent_decode_str(requested).decode_utf8_lossy();
        let mut path: String = decoded.nfc().skip(1).collect();
        if requested.ends_with('/') {
            path += "index.html";
        }
        match self.snapshot.render(&path) {
            Some(Ok(OutputContent::Page(html))) => self.with_live_script(html).into_response(),
            Some(Ok(OutputContent::Bytes(bytes))) => with_content_type(&path, bytes),
            Some(Ok(OutputContent::Copy(source))) => match self.book.files.locate_file(&source) {
                Ok((real, _)) => with_content_type(&path, copied_file(&real, request)),
                Err(error) => {
                    self.error_page(StatusCode::NOT_FOUND, file_fault(&source, &error).message())
                }
            },
            Some(Err(error)) => {
                self.error_page(StatusCode::INTERNAL_SERVER_ERROR, &error.report(false))
            }
            None if self.snapshot.has(&format!("{path}/index.html")) => {
                Redirect::temporary(&format!("{requested}/")).into_response()
            }
            None => match self.successor(&path) {
                Some(moved) => {
                    Redirect::temporary(&format!("/{}", url_path(moved))).into_response()
                }
                None => self.not_found(&path),
            },
        }
    }

    /// The 404 page of the edition that the path is in.
    fn not_found(&self, path: &str) -> Response {
        let edition = &path[..path.find('/').map_or(0, |slash| slash + 1)];
        let page = [edition, ""].into_iter().find_map(|folder| {
            match self.snapshot.render(&format!("{folder}404.html"))? {
                Ok(OutputContent::Page(html)) => Some((folder, html)),
                _ => None,
            }
        });
        let Some((folder, html)) = page else {
            return self.error_page(StatusCode::NOT_FOUND, "The book has no such page.");
        };
        // Its links are relative to its folder, but it may be shown at any depth.
        let base = format!("<head><base href=\"/{}\">", Escaped(folder));
        let html = html.replacen("<head>", &base, 1);
        (StatusCode::NOT_FOUND, self.with_live_script(html)).into_response()
    }

    /// A bare page with a message. Its script replaces it once the real page can be served.
    fn error_page(&self, status: StatusCode, text: &str) -> Response {
        let html = format!(
            "<!doctype html><title>mexbook</title><pre>{}</pre>",
            Escaped(text)
        );
        (status, self.with_live_script(html)).into_response()
    }

    /// Adds the script and the style sheet that keep a page up to date. They go first, where no
    /// unclosed comment can swallow them.
    fn with_live_script(&self, mut html: String) -> Html<String> {
        let version = self.status.version;
        let tags = format!(
            "<link rel=\"stylesheet\" href=\"{LIVE_STYLE}\">\
             <script defer src=\"{LIVE_SCRIPT}\" data-news=\"{LIVE_STATUS}\" data-version=\"{version}\"></script>"
        );
        let start = html.trim_start().get(.."<!doctype".len());
        let has_doctype = start.is_some_and(|it| it.eq_ignore_ascii_case("<!doctype"));
        let after_doctype = html
            .find('>')
            .filter(|_| has_doctype)
            .map_or(0, |end| end + 1);
        html.insert_str(after_doctype, &tags);
        Html(html)
    }
}

/// Sends an image, a video or another copied file through tower-http, which answers `Range`.
fn copied_file(real: &Path, mut request: Request) -> impl IntoResponse {
    // A file can change and keep its size and time, so a browser's copy is never taken to be fresh.
    request.headers_mut().remove(IF_MODIFIED_SINCE);
    request.headers_mut().remove(IF_NONE_MATCH);
    let mut service = ServeFile::new(real).ignore_multi_range_requests(true);
    let response = Handle::current().block_on(service.try_call(request));
    response.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}

fn with_content_type(path: &str, body: impl IntoResponse) -> Response {
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    ([(CONTENT_TYPE, kind.to_string())], body).into_response()
}
