//! Prints what the reader's engine needs of a chapter. Start at [`LiveScript::of`].

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::html::View;
use super::url_path;
use crate::cells::{BookValues, ChapterPlan};
use crate::document::{Chapter, Page};
use crate::engine::{LiveCell, LiveChapter};
use crate::render::escape::Escaped;
use crate::resolve::ResolvedChapter;

/// Where the engine lies in the site.
pub(crate) const ENGINE_PATH: &str = "_mexbook/live/engine.js";

/// The module and the scripts that drive it, which the build script has joined.
pub(crate) static ENGINE_SCRIPT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/engine.js"));

/// What a live chapter's cells see, besides the chapter.
pub(crate) struct LiveSources<'a> {
    pub page: &'a Page,
    pub chapter: &'a Chapter,
    pub plan: &'a ChapterPlan,
    pub values: &'a BookValues,
    pub macros: &'a str,
}

/// A script is the one kind of file that a page can load from `file://`.
pub(crate) struct LiveScript {
    pub text: String,
    /// The element that tells the page where its scripts are.
    pub(super) marker: String,
}

/// Where a page's script lies in the site.
pub(crate) fn script_path(page: &Page) -> String {
    format!("_mexbook/live/{}.js", page.path)
}

impl LiveScript {
    pub(super) fn of(resolved: &ResolvedChapter, sources: &LiveSources) -> Self {
        let (page, messages) = (sources.page, resolved.typesetter.messages());
        let view = View::own_page(&page.path);
        let files = sources.plan.files();
        let addresses = resolved.references.iter();
        let chapter = LiveChapter {
            cells: sources.chapter.cells.iter().map(LiveCell::of).collect(),
            parts: resolved.live_parts.clone(),
            files: files
                .map(|(path, bytes)| (path.to_string(), BASE64_STANDARD.encode(bytes)))
                .collect(),
            encoding: sources.chapter.encoding.label().to_owned(),
            values: sources.values.clone(),
            macros: sources.macros.to_owned(),
            addresses: addresses.map(|it| Some(view.url(it.as_ref()?))).collect(),
            messages: messages.clone(),
        };
        // The page hands it on as a string, since JavaScript would round its long integers.
        let json = serde_json::Value::from(serde_json::json!(chapter).to_string());
        let text = format!("mexbook.liveChapter = {json};\n");
        // A browser may keep a script for longer than its page, so the address holds a hash.
        let version = &blake3::hash(text.as_bytes()).to_hex()[..16];
        // A link with changes names cells by their places, so it holds for as long as their code does.
        let mut code_hash = blake3::Hasher::new();
        for cell in &sources.chapter.cells {
            code_hash.update(cell.code.text().as_bytes()).update(&[0]);
        }
        let marker = format!(
            "<template id=\"mexbook:live\" data-engine=\"{ENGINE_PATH}?{}\" data-chapter=\"{}?{version}\" \
             data-version=\"{}\" data-edit=\"{}\" data-failed=\"{}\"></template>\n",
            env!("MEXBOOK_ENGINE_HASH"),
            url_path(&script_path(page)),
            &code_hash.finalize().to_hex()[..8],
            Escaped(messages.word("live.edit")),
            Escaped(messages.word("live.not-loaded")),
        );
        Self { text, marker }
    }
}
