//! A study's report from top to bottom, for a terminal and as a web page.

use std::fmt;

use super::Summary;
use super::summary::VariantSummary;
use crate::play::runner::{counted, harmless};
use crate::report::batch::html::{self, Text};
use crate::report::batch::text;

/// How many variants' failures are shown in full.
const MOST_FAILURES: usize = 5;

impl<'a> Summary<'a> {
    fn is_plain(&self) -> bool {
        self.variants.len() == 1 && self.design().sweeps.is_empty()
    }

    fn file(&self) -> &str {
        &self.study.batches[0].file
    }

    fn extent(&self) -> String {
        let (runs, seeds) = (counted(self.study.runs(), "run"), text::seeds(&self.study.batches[0].seeds));
        let each = if self.is_plain() {
            String::new()
        } else {
            format!(" of each of {}", counted(self.variants.len() as u64, "variant"))
        };
        let set: Vec<_> = self.design().set.iter().map(|setting| format!(", {setting}")).collect();
        format!("{runs}{each}, {seeds}{}", set.concat())
    }

    fn outcome(&self, play: usize) -> String {
        let plays = || self.variants.iter().map(|variant| &variant.plays[play]);
        let passed = counted(plays().fold(0, |sum, play| play.passed.saturating_add(sum)), "run");
        match plays().fold(0, |sum, play| play.failed.saturating_add(sum)) {
            0 => format!("{passed} passed"),
            failed => format!("{passed} passed, {failed} failed"),
        }
    }

    fn failing(&self, play: usize) -> impl Iterator<Item = &VariantSummary<'a>> {
        self.variants.iter().filter(move |variant| variant.plays[play].failed > 0).take(MOST_FAILURES)
    }

    /// The variants whose causes are shown under their labels.
    fn explained(&self) -> impl Iterator<Item = &VariantSummary<'a>> {
        self.variants.iter().filter(|_| self.study.keeping().why)
    }

    fn shows_measures(&self, play: usize) -> bool {
        self.is_plain() || self.variants[0].plays[play].measures.is_empty()
    }

    /// The report as one web page that loads nothing and runs no script.
    pub fn html(&self) -> String {
        fmt::from_fn(|f| self.write_page(f)).to_string()
    }

    fn write_page(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        html::write_head(f, self.file())?;
        writeln!(f, "<p>{}</p>", Text(&self.extent()))?;
        if let Some(solution) = self.solution {
            write!(f, r#"<article class="wide">"#)?;
            solution.to_string().lines().try_for_each(|line| writeln!(f, r#"<p class="answer">{}</p>"#, Text(line)))?;
            writeln!(f, "{}</article>", solution.chart())?;
        }
        for (play, first) in self.variants[0].plays.iter().enumerate() {
            writeln!(f, "<h2>{}</h2>\n<p>{}</p>", Text(first.title), self.outcome(play))?;
            self.failing(play).try_for_each(|it| html::write_failures(f, &it.plays[play], &it.variant))?;
            if self.shows_measures(play) {
                html::write_measures(f, first)?;
                html::write_causes(f, first)?;
                continue;
            }
            writeln!(f, r#"<div class="wide">"#)?;
            self.exhibits(play).iter().try_for_each(|(table, chart)| table.write_html(f, chart))?;
            writeln!(f, "</div>")?;
            for it in self.explained() {
                writeln!(f, "<h2>{}</h2>", Text(&it.variant.label))?;
                html::write_causes(f, &it.plays[play])?;
            }
        }
        writeln!(f, "</body>\n</html>")
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(solution) = self.solution {
            solution.to_string().lines().try_for_each(|line| writeln!(f, "{}", harmless(line)))?;
            writeln!(f)?;
        }
        write!(f, "{}: {}", harmless(self.file()), harmless(&self.extent()))?;
        for (play, first) in self.variants[0].plays.iter().enumerate() {
            write!(f, "\n\n\"{}\": {}", harmless(first.title), self.outcome(play))?;
            self.failing(play).try_for_each(|it| text::write_failures(f, &it.plays[play], &it.variant))?;
            if self.solution.is_some() && !self.study.keeping().why {
                first.measures.iter().try_for_each(|it| write!(f, "\n  {}: {}", harmless(it.name), it.headline()))?;
            } else if self.shows_measures(play) {
                text::write_measures(f, first)?;
                text::write_causes(f, first)?;
            } else {
                self.exhibits(play).iter().try_for_each(|(table, _)| table.write_text(f))?;
                for it in self.explained() {
                    write!(f, "\n\n  With {}:", harmless(&it.variant.label))?;
                    text::write_causes(f, &it.plays[play])?;
                }
            }
        }
        Ok(())
    }
}
