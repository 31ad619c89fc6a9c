//! The steps of an `explain` as HTML. Start at [`HtmlWriter::working`].

use super::HtmlWriter;
use crate::exhibit::Working;

impl HtmlWriter<'_> {
    /// Every step is in the page. Where scripts run, the style sheet hides all but the first.
    pub(super) fn working(&mut self, working: &Working) {
        let steps = working.steps.len();
        let is_stepped = steps > 1;
        write!(
            self,
            r#"<div class="working{}"><p class="question"><span class="tag">{}</span> <span>{}</span></p>"#,
            if is_stepped { " stepped" } else { "" },
            self.word("working.title"),
            self.formula(&working.question)
        );
        write!(self, r#"<div aria-live="polite"><ol>"#);
        for step in &working.steps {
            write!(self, "<li>");
            if let Some(says) = &step.says {
                write!(self, r#"<p class="says">{}</p>"#, self.sentence(says));
            }
            if let Some(shows) = &step.shows {
                write!(self, r#"<div class="shows">"#);
                self.exhibit(shows);
                write!(self, "</div>");
            }
            write!(self, "</li>");
        }
        write!(self, "</ol>");
        if let Some(conclusion) = &working.conclusion {
            let conclusion = self.formula(conclusion);
            write!(self, r#"<p class="conclusion">{conclusion}</p>"#);
        }
        write!(self, "</div>");
        if is_stepped {
            self.step_buttons(steps);
        }
        write!(self, "</div>");
    }

    fn step_buttons(&mut self, steps: usize) {
        write!(self, r#"<p class="stepper" data-steps="{steps}">"#);
        for (action, id) in [
            ("next", "working.next"),
            ("all", "working.all"),
            ("again", "working.again"),
        ] {
            let label = self.word(id);
            write!(
                self,
                r#"<button type="button" value="{action}">{label}</button>"#
            );
        }
        write!(self, "</p>");
    }
}
