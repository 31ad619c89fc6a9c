//! Writes a book as a PDF, or one file as a PDF, as HTML or as Markdown. Start at [`export`].

mod html;
mod markdown;
mod pdf;

use std::io::Read;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

pub(crate) use pdf::{Paper, PdfOptions};

use crate::diagnostic::{Diagnostic, Fault, fault};
use crate::disk::{Changes, reason, refuse_source, shown, write_together};
use crate::document::{Book, file_fault};
use crate::driver::{Event, LoadedBook, Project, Setup};
use crate::run::Lifetime;
use crate::site::{OutputContent, SiteSnapshot};

pub(crate) struct Request {
    pub setup: Setup,
    pub output: PathBuf,
    pub form: Form,
    /// The edition, if not the original.
    pub language: Option<String>,
}

pub(crate) enum Form {
    Pdf(PdfOptions),
    Html,
    Markdown,
}

/// What was written.
pub(crate) struct Exported {
    pub bytes: usize,
    /// For a PDF.
    pub pages: Option<usize>,
    /// How many files were written beside it.
    pub attachments: usize,
}

/// One edition of a book whose cells have all run without error.
struct FinishedEdition<'a> {
    loaded: &'a LoadedBook,
    snapshot: &'a SiteSnapshot,
    index: usize,
}

/// Writes nothing unless all goes well.
pub(crate) fn export(
    mut request: Request,
    notify: &mut dyn FnMut(Event),
) -> Result<Exported, Diagnostic> {
    let variant = &mut request.setup.variant;
    variant.is_static = !matches!(request.form, Form::Html);
    if variant.article.is_none() && !matches!(request.form, Form::Pdf(_)) {
        let fault = fault!("a whole book can be exported only as a PDF")
            .hint(format!(
                "name one file, as in `mexbook export post.md -o {}`",
                shown(&request.output)
            ))
            .hint("`mexbook build` writes a book as HTML");
        return Err(fault.into());
    }
    let mut project = Project::open(request.setup, Lifetime::OneBuild)?;
    let loaded = project.read(Changes::default());
    refuse_source(&request.output, &loaded.files)?;
    let index = edition_index(loaded.plan.book(), request.language.as_deref())?;
    let (snapshot, summary) = project.run(&loaded, |it| notify(Event::Progress(it)));
    notify(Event::Diagnostics(&summary.diagnostics));
    if !summary.is_success() || summary.pages == 0 {
        let fault = fault!("nothing was exported").hint("mend what is reported above");
        return Err(fault.into());
    }
    let edition = FinishedEdition {
        loaded: &loaded,
        snapshot: &snapshot,
        index,
    };

    let (mut files, mut pages) = (Vec::new(), None);
    let bytes = match &request.form {
        Form::Html => html::one_file(&edition)?.into_bytes(),
        Form::Markdown => {
            markdown::with_attachments(&edition, &request.output, &mut files)?.into_bytes()
        }
        Form::Pdf(options) => {
            let (bytes, count) = pdf::print(&edition, options, notify)?;
            pages = Some(count);
            bytes
        }
    };
    let exported = Exported {
        bytes: bytes.len(),
        pages,
        attachments: files.len(),
    };
    files.push((request.output, bytes));
    write_together(&files)?;
    Ok(exported)
}

fn edition_index(book: &Book, language: Option<&str>) -> Result<usize, Fault> {
    let Some(language) = language else {
        return Ok(0);
    };
    let tags: Vec<_> = book
        .editions
        .iter()
        .map(|it| it.language.as_str())
        .collect();
    let found = tags
        .iter()
        .position(|tag| tag.eq_ignore_ascii_case(language));
    found.ok_or_else(|| match book.settings.variant.article {
        Some(_) => fault!("this file is in `{}`, not in `{language}`", tags[0]).hint(format!(
            "export its translation, or put `lang: {language}` in its front matter"
        )),
        None => fault!("the book has no edition in `{language}`")
            .hint(format!("`--language` takes {}", tags.join(" or "))),
    })
}

impl FinishedEdition<'_> {
    fn book(&self) -> &Book {
        self.loaded.plan.book()
    }

    /// The bytes at a path of the site, if there is a file there.
    fn file(&self, path: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        Ok(Some(match self.snapshot.render(path).transpose()? {
            None => return Ok(None),
            Some(OutputContent::Page(html)) => html.into_bytes(),
            Some(OutputContent::Bytes(bytes)) => bytes.into_owned(),
            Some(OutputContent::Copy(source)) => {
                let opened = self.loaded.files.open(&source);
                let mut file = opened.map_err(|it| file_fault(&source, &it))?;
                let mut bytes = Vec::new();
                let read = file.read_to_end(&mut bytes);
                read.map_err(|error| fault!("cannot read `{source}`: {}", reason(&error)))?;
                bytes
            }
        }))
    }

    fn text(&self, path: &str) -> Result<String, Diagnostic> {
        Ok(String::from_utf8_lossy(&self.file(path)?.unwrap_or_default()).into_owned())
    }
}

impl Form {
    /// The form that a file's extension asks for. `pdf` gives the options of a PDF.
    pub fn of(
        output: &Path,
        pdf: impl FnOnce() -> Result<PdfOptions, Fault>,
    ) -> Result<Self, Fault> {
        let extension = output.extension().unwrap_or_default().to_string_lossy();
        match extension.to_ascii_lowercase().as_str() {
            "pdf" => pdf().map(Self::Pdf),
            "html" | "htm" => Ok(Self::Html),
            "md" | "markdown" => Ok(Self::Markdown),
            _ => Err(
                fault!("`{}` does not say which form to export", shown(output))
                    .hint("end the name with `.pdf`, `.html` or `.md`"),
            ),
        }
    }
}

/// The bytes as a URL, with the media type that the name implies.
fn data_url(name: impl AsRef<Path>, bytes: &[u8]) -> String {
    let media_type = mime_guess::from_path(name).first_or_octet_stream();
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}
