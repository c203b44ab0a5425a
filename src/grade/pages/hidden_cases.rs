//! Cutting the hidden cases out of a page's text, for the students' copy.

use std::ops::Range;

use crate::transcript::{Case, FormatError, Page, Settings, SuiteSettings};

/// Just the comments in which a page gives settings for the whole suite. Of a page of hidden
/// cases, students need no more than that.
pub(super) fn only_suite_settings(page: &Page) -> String {
    let needed =
        (page.defaults.iter()).filter(|defaults| defaults.suite != SuiteSettings::default());
    needed
        .map(|defaults| format!("{}\n", &page.text[defaults.span.clone()]))
        .collect()
}

/// The page without its hidden cases and the prose about them. It is an error if cutting them out
/// would change a visible case.
pub(super) fn cut_out(page: &Page) -> Result<String, FormatError> {
    let (hidden, visible): (Vec<&Case>, Vec<&Case>) =
        page.cases.iter().partition(|case| case.settings.hidden);
    let mut cuts = Vec::from_iter(hidden.iter().map(|case| span_to_cut(page, case, &visible)));
    cuts.sort_by_key(|cut| cut.start);
    let (mut text, mut done) = (String::new(), 0);
    for cut in cuts {
        let cut = cut.start.max(done)..cut.end.max(done);
        text += &page.text[done..cut.start];
        // Defaults reach beyond the section that they are in, so any that still matter are kept.
        for defaults in (page.defaults.iter()).filter(|it| cut.contains(&it.span.start)) {
            let is_used =
                (visible.last()).is_some_and(|case| case.span.start > defaults.span.start);
            if is_used || defaults.suite != SuiteSettings::default() {
                text += &format!("{}\n\n", &page.text[defaults.span.clone()]);
            }
        }
        done = cut.end;
    }
    text += &page.text[done..];
    if done > 0 {
        text = text.trim_end().to_owned() + "\n";
    }

    let kept = Page::parse_in(page.format, &page.file, &text)?.cases;
    if !kept
        .iter()
        .map(meaning)
        .eq(visible.into_iter().map(meaning))
    {
        let problem = "its hidden cases cannot be cut out cleanly; give each a heading of its own";
        return Err(FormatError::new(&page.file, None, problem));
    }
    Ok(text)
}

/// What a case asks of a program, without anything that depends on where it is on its page.
fn meaning(case: &Case) -> impl PartialEq {
    let settings = Settings {
        files_line: 0,
        ..case.settings.clone()
    };
    let calls = case.calls.as_ref().map(|block| &block.lines);
    (
        &case.dialogue,
        calls,
        settings,
        case.mistakes.len(),
        case.writes.len(),
    )
}

/// The whole lines to leave out with a hidden case: its section, but no further either way than a
/// visible case in that section.
fn span_to_cut(page: &Page, case: &Case, visible: &[&Case]) -> Range<usize> {
    let line_start = |at: usize| page.text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line_end = |at: usize| {
        let filled = page.text[..at].trim_end().len();
        filled + page.text[filled..].find('\n').map_or(0, |end| end + 1)
    };
    // A case starts at its comment of settings, if it has one.
    let start_of = |case: &Case| case.comment.as_ref().unwrap_or(&case.span).start;

    // The section runs from the case's own heading to the next that is no deeper.
    let above = (page.headings).partition_point(|(_, span)| span.start < case.span.start);
    let (own_heading, later_headings) = (page.headings[..above].last(), &page.headings[above..]);
    let next_section = (later_headings.iter())
        .find(|(level, _)| own_heading.is_none_or(|(own_level, _)| level <= own_level));
    let mut start = own_heading.map_or(0, |(_, span)| line_start(span.start));
    let mut end = next_section.map_or(page.text.len(), |(_, span)| line_start(span.start));

    let earlier = visible.partition_point(|other| other.span.start < case.span.start);
    let (previous, next) = (visible[..earlier].last(), visible.get(earlier));
    let next_in_section = next.filter(|next| next.span.start < end);
    if let Some(previous) = previous.filter(|previous| previous.span.start >= start) {
        start = line_end(previous.end());
    } else if let (Some(_), Some((_, heading))) = (next_in_section, own_heading) {
        // The visible case needs the heading.
        start = line_end(heading.end);
    }
    if let Some(next) = next_in_section {
        let its_heading = (later_headings.iter()).rfind(|(_, span)| span.start < next.span.start);
        end = line_start(its_heading.map_or(start_of(next), |(_, span)| span.start));
    }
    // A comment may stand above its case's heading, whether that is this case or the next.
    if let Some(next) = next {
        end = end.min(line_start(start_of(next)));
    }
    start.min(line_start(start_of(case)))..end.max(case.end())
}
