//! Follows the files that a cell names, and those that they name. Start at [`Follower::follow`].

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::task::{Digest, place};
use super::texts::{Content, Text, Texts};
use crate::budget::limits::NESTING;
use crate::calc::{Attachment, Attachments, FileName, Program, TextId};
use crate::diagnostic::{Fault, fault};
use crate::source::{Files, SourcePath};

/// Follows files for the cells of one chapter.
pub(super) struct Follower<'a> {
    files: &'a dyn Files,
    texts: &'a Texts,
    /// Every file asked for, found or not.
    pub seen: BTreeMap<SourcePath, Arc<Text>>,
    /// Spares a file that is reached along many routes from being followed along each.
    followed: BTreeMap<SourcePath, (Arc<Attachment>, Reach)>,
    /// The `use`d files now being followed, outermost first.
    open: Vec<SourcePath>,
}

/// What lies behind some file names, to any depth.
#[derive(Clone)]
pub(super) struct Reach {
    /// A hash of every file's text, or of why it has none.
    pub digest: TextId,
    /// The names that `use` brings in.
    pub binds: BTreeSet<Arc<str>>,
    /// False if a `use`d file is missing or does not parse, so that `binds` may lack names.
    pub is_complete: bool,
    /// The length of the longest chain of `use`.
    height: usize,
}

impl<'a> Follower<'a> {
    pub fn new(files: &'a dyn Files, texts: &'a Texts) -> Self {
        Self {
            files,
            texts,
            seen: BTreeMap::new(),
            followed: BTreeMap::new(),
            open: Vec::new(),
        }
    }

    /// The files of a program that is written in `folder`.
    pub fn follow(&mut self, program: &Program, folder: &SourcePath) -> (Attachments, Reach) {
        let mut attachments = Attachments::new();
        let mut whole = Reach::leaf(TextId([0; 32]));
        let mut digest = Digest::default();
        for name in program.files() {
            let (attachment, reach) = self.attach(name, folder).unwrap_or_else(|fault| {
                let reach =
                    Reach::leaf(Digest::default().add("fault").add(fault.message()).finish());
                failed(Attachment::Failed(fault.into()), reach)
            });
            digest.add(reach.digest.0);
            whole.binds.extend(reach.binds);
            whole.is_complete &= reach.is_complete || !name.is_code;
            whole.height = whole.height.max(reach.height);
            attachments.insert(name.path.clone(), attachment);
        }
        whole.digest = digest.finish();
        (attachments, whole)
    }

    fn attach(
        &mut self,
        name: &FileName,
        folder: &SourcePath,
    ) -> Result<(Arc<Attachment>, Reach), Fault> {
        if is_absolute(&name.path) {
            return Err(fault!("`{}` is an absolute path", name.path)
                .hint("name the file relative to this one, so that the book builds anywhere"));
        }
        let path = folder.join(&name.path);
        let text = self.seen.entry(path.clone());
        let text = Arc::clone(text.or_insert_with(|| self.texts.get(self.files, &path)));
        let content = text.content.as_ref().map_err(Fault::clone)?;
        if !name.is_code {
            let (id, text) = (content.id, content.data());
            return Ok((Arc::new(Attachment::Data { id, text }), Reach::leaf(id)));
        }
        if self.open.contains(&path) {
            return Err(fault!("`{path}` uses itself")
                .hint("move what the files share into one that uses none of them"));
        }
        NESTING.check(self.open.len() + 1)?;
        if !self.followed.contains_key(&path) {
            self.open.push(path.clone());
            let followed = self.attach_code(content, &path.parent());
            self.open.pop();
            self.followed.insert(path.clone(), followed);
        }
        let (attachment, reach) = self.followed[&path].clone();
        NESTING.check(self.open.len() + reach.height)?;
        Ok((attachment, reach))
    }

    fn attach_code(&mut self, content: &Content, folder: &SourcePath) -> (Arc<Attachment>, Reach) {
        let id = content.id;
        let program = match content.program() {
            Ok(program) => Arc::clone(program),
            Err(error) => {
                let error = error.relocate(|range| Some(place(id, range)));
                return failed(Attachment::Failed(error), Reach::leaf(id));
            }
        };
        let (attachments, mut reach) = self.follow(&program, folder);
        reach.digest = Digest::default().add(id.0).add(reach.digest.0).finish();
        reach.binds.extend(program.binds().iter().cloned());
        reach.height += 1;
        let attachment = Attachment::Code {
            id,
            program,
            attachments,
        };
        (Arc::new(attachment), reach)
    }
}

impl Reach {
    fn leaf(digest: TextId) -> Self {
        Self {
            digest,
            binds: BTreeSet::new(),
            is_complete: true,
            height: 0,
        }
    }
}

fn failed(attachment: Attachment, mut reach: Reach) -> (Arc<Attachment>, Reach) {
    reach.is_complete = false;
    (Arc::new(attachment), reach)
}

/// Whether any system would take this for an absolute path.
fn is_absolute(path: &str) -> bool {
    matches!(
        path.as_bytes(),
        [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]
    )
}
