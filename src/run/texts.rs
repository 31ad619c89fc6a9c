//! The files that cells name, each decoded and parsed once. Start at [`Texts::get`].

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::task::Digest;
use crate::calc::{Program, TextId};
use crate::diagnostic::{Diagnostic, Fault};
use crate::document::text_of;
use crate::source::{FileError, Files, Source, SourcePath};

/// Lasts from one plan to the next.
#[derive(Default)]
pub(super) struct Texts(Mutex<FxHashMap<SourcePath, Arc<Text>>>);

/// What was at a path.
pub(super) struct Text {
    read: Result<Arc<[u8]>, FileError>,
    pub content: Result<Content, Fault>,
}

pub(super) struct Content {
    pub id: TextId,
    pub source: Arc<Source>,
    /// What there is to say about its encoding.
    pub remark: Option<Diagnostic>,
    program: OnceLock<Result<Arc<Program>, Diagnostic<Range<usize>>>>,
    data: OnceLock<Arc<str>>,
}

impl Texts {
    /// The same `Arc` for as long as the file stays the same.
    pub fn get(&self, files: &dyn Files, path: &SourcePath) -> Arc<Text> {
        let read = files.read(path);
        let mut texts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(text) = texts.get(path).filter(|text| text.came_from(&read)) {
            return Arc::clone(text);
        }
        let content = text_of(path, read.clone()).map(|(source, remark)| Content {
            id: Digest::default().add(&source.text).finish(),
            source,
            remark,
            program: OnceLock::new(),
            data: OnceLock::new(),
        });
        let text = Arc::new(Text { read, content });
        texts.insert(path.clone(), Arc::clone(&text));
        text
    }

    /// Forgets the files that no script holds.
    pub fn sweep(&mut self) {
        let texts = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        texts.retain(|_, text| Arc::strong_count(text) > 1);
    }
}

impl Text {
    fn came_from(&self, read: &Result<Arc<[u8]>, FileError>) -> bool {
        let is_shared = matches!((&self.read, read), (Ok(old), Ok(new)) if Arc::ptr_eq(old, new));
        is_shared || self.read == *read
    }
}

impl Content {
    pub fn program(&self) -> &Result<Arc<Program>, Diagnostic<Range<usize>>> {
        let parse = || Program::parse(&self.source.text).map(Arc::new);
        self.program.get_or_init(parse)
    }

    pub fn data(&self) -> Arc<str> {
        Arc::clone(self.data.get_or_init(|| self.source.text.as_str().into()))
    }
}
