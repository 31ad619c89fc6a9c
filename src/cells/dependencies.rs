//! Follows the files that a cell names, and those that they name. Start at [`FileFollower::follow`].

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::attached_files::{AttachedFile, AttachedFiles, DecodedFile};
use super::task::{Digest, place};
use crate::budget::limits::NESTING;
use crate::calc::{Attachment, Attachments, FileName, Program, TextId};
use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::source::{Files, LegacyEncoding, SourcePath};

/// Follows files for the cells of one chapter.
pub(super) struct FileFollower<'a> {
    files: &'a dyn Files,
    encoding: LegacyEncoding,
    attached_files: &'a AttachedFiles,
    /// Every file asked for, found or not.
    pub seen: BTreeMap<SourcePath, AttachedFile>,
    /// About the encodings of `use`d files. `csv` reports on its own, as a call may name one.
    pub remarks: Vec<Diagnostic>,
    /// The files that have been followed, so that one which many others use is followed only once.
    followed: BTreeMap<SourcePath, (Arc<Attachment>, Dependencies)>,
    /// The `use`d files now being followed, outermost first.
    open: Vec<SourcePath>,
}

/// A summary of some files, and of those that they name, to any depth.
#[derive(Clone)]
pub(super) struct Dependencies {
    /// A hash of every file's text, or of why it has none.
    pub digest: TextId,
    /// The names that `use` brings in.
    pub binds: BTreeSet<Arc<str>>,
    /// False if a `use`d file is missing or does not parse, so that `binds` may lack names.
    pub is_complete: bool,
    /// The length of the longest chain of `use`.
    height: usize,
}

impl<'a> FileFollower<'a> {
    pub fn new(
        files: &'a dyn Files,
        encoding: LegacyEncoding,
        attached_files: &'a AttachedFiles,
    ) -> Self {
        Self {
            files,
            encoding,
            remarks: Vec::new(),
            attached_files,
            seen: BTreeMap::new(),
            followed: BTreeMap::new(),
            open: Vec::new(),
        }
    }

    /// The files of a program that is written in `folder`.
    pub fn follow(
        &mut self,
        program: &Program,
        folder: &SourcePath,
    ) -> (Attachments, Dependencies) {
        let mut attachments = Attachments::new();
        let mut whole = Dependencies::leaf(TextId([0; 32]));
        let mut digest = Digest::default();
        for name in program.files() {
            let (attachment, dependencies) = self.attach(name, folder).unwrap_or_else(|fault| {
                let dependencies = Dependencies::leaf(
                    Digest::default().add("fault").add(fault.message()).finish(),
                );
                failed(Attachment::Failed(fault.into()), dependencies)
            });
            digest.add(dependencies.digest.0);
            whole.binds.extend(dependencies.binds);
            whole.is_complete &= dependencies.is_complete || !name.is_code;
            whole.height = whole.height.max(dependencies.height);
            attachments.insert(name.path.clone(), attachment);
        }
        whole.digest = digest.finish();
        (attachments, whole)
    }

    fn attach(
        &mut self,
        name: &FileName,
        folder: &SourcePath,
    ) -> Result<(Arc<Attachment>, Dependencies), Fault> {
        if is_absolute(&name.path) {
            return Err(fault!("`{}` is an absolute path", name.path)
                .hint("name the file relative to this one, so that the book builds anywhere"));
        }
        let path = folder.join(&name.path);
        let read = || self.attached_files.get(self.files, &path, self.encoding);
        let content = self.seen.entry(path.clone()).or_insert_with(read).clone()?;
        if !name.is_code {
            return Ok((content.data(), Dependencies::leaf(content.id)));
        }
        if self.open.contains(&path) {
            return Err(fault!("`{path}` uses itself")
                .hint("move what the files share into one that uses none of them"));
        }
        NESTING.check(self.open.len() + 1)?;
        if !self.followed.contains_key(&path) {
            self.remarks.extend(content.remark.clone());
            self.open.push(path.clone());
            let followed = self.attach_code(&content, &path.parent());
            self.open.pop();
            self.followed.insert(path.clone(), followed);
        }
        let (attachment, dependencies) = self.followed[&path].clone();
        NESTING.check(self.open.len() + dependencies.height)?;
        Ok((attachment, dependencies))
    }

    fn attach_code(
        &mut self,
        content: &DecodedFile,
        folder: &SourcePath,
    ) -> (Arc<Attachment>, Dependencies) {
        let id = content.id;
        let program = match content.program() {
            Ok(program) => Arc::clone(program),
            Err(error) => {
                let error = error.relocate(|range| Some(place(id, range)));
                return failed(Attachment::Failed(error), Dependencies::leaf(id));
            }
        };
        let (attachments, mut dependencies) = self.follow(&program, folder);
        dependencies.digest = Digest::default()
            .add(id.0)
            .add(dependencies.digest.0)
            .finish();
        dependencies.binds.extend(program.binds().iter().cloned());
        dependencies.height += 1;
        let attachment = Attachment::Code {
            id,
            program,
            attachments,
        };
        (Arc::new(attachment), dependencies)
    }
}

impl Dependencies {
    fn leaf(digest: TextId) -> Self {
        Self {
            digest,
            binds: BTreeSet::new(),
            is_complete: true,
            height: 0,
        }
    }
}

fn failed(
    attachment: Attachment,
    mut dependencies: Dependencies,
) -> (Arc<Attachment>, Dependencies) {
    dependencies.is_complete = false;
    (Arc::new(attachment), dependencies)
}

/// Whether any system would take this for an absolute path.
fn is_absolute(path: &str) -> bool {
    matches!(
        path.as_bytes(),
        [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]
    )
}
