//! WGSL in colour, with line numbers and a mark on the line of a mistake.

use super::highlight;
use crate::ui::theme;
use bevy_egui::egui::{
    Align2, FontId, Id, Margin, Rect, Sense, Stroke, TextBuffer, TextEdit, TextFormat, Ui, pos2,
    text::LayoutJob, text_edit::TextEditOutput,
};
use glassbox_render::ProgramError;

/// The width of the line numbers.
const GUTTER: i8 = 26;

/// Long lines wrap. Returns whether the user changed `text`.
pub fn edit(ui: &mut Ui, id: Id, text: &mut String, mistake: Option<&ProgramError>) -> bool {
    let font = font(ui);
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = coloured(text.as_str(), &font, mistake);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let margin = Margin {
        left: GUTTER,
        ..Margin::same(4)
    };
    let editor = TextEdit::multiline(text).id(id).code_editor();
    let editor = editor.font(font.clone()).margin(margin);
    let editor = editor.desired_width(f32::INFINITY).layouter(&mut layouter);
    let output = editor.show(ui);
    number_lines(ui, &output, &font, mistake);
    output.response.response.changed()
}

/// For reading only. Lines do not wrap.
pub fn listing(ui: &mut Ui, text: &str) {
    let galley = ui.painter().layout_job(coloured(text, &font(ui), None));
    ui.label(galley);
}

fn font(ui: &Ui) -> FontId {
    let roomy = ui.available_width() > 420.0;
    FontId::monospace(if roomy { 13.0 } else { 11.0 })
}

fn number_lines(ui: &Ui, output: &TextEditOutput, font: &FontId, mistake: Option<&ProgramError>) {
    let (frame, origin) = (output.response.response.rect, output.galley_pos);
    let lines = (output.galley.rows).split_inclusive(|row| row.ends_with_newline);
    for (rows, number) in lines.zip(1..) {
        let bounds = (rows.iter()).fold(Rect::NOTHING, |all, row| all | row.rect());
        let bounds = bounds.translate(origin.to_vec2());
        let line = Rect::from_x_y_ranges(frame.x_range(), bounds.y_range());
        if !ui.is_rect_visible(line) {
            continue;
        }
        let mut color = theme::MUTED.gamma_multiply(0.7);
        if let Some(mistake) = mistake.filter(|mistake| mistake.line == number) {
            color = theme::ERROR;
            (ui.painter()).rect_filled(line, 0.0, color.gamma_multiply(0.18));
            let mark = ui.interact(line, ui.id().with("mistake"), Sense::hover());
            mark.on_hover_text(&mistake.message);
        }
        let at = pos2(origin.x - 6.0, line.top());
        (ui.painter()).text(at, Align2::RIGHT_TOP, number, font.clone(), color);
    }
}

/// The word at which `mistake` starts is underlined.
fn coloured(text: &str, font: &FontId, mistake: Option<&ProgramError>) -> LayoutJob {
    let wrong = mistake.and_then(|mistake| offset_of(text, mistake));
    let mut job = LayoutJob {
        keep_trailing_whitespace: true,
        ..LayoutJob::default()
    };
    for (token, piece) in highlight::tokens(text) {
        let mut format = TextFormat::simple(font.clone(), token.color());
        let start = job.text.len();
        if wrong.is_some_and(|at| (start..start + piece.len()).contains(&at)) {
            format.underline = Stroke::new(1.5, theme::ERROR);
        }
        job.append(piece, 0.0, format);
    }
    job
}

/// `None` if the text has changed so that there is no such place.
fn offset_of(text: &str, mistake: &ProgramError) -> Option<usize> {
    let before = mistake.line.saturating_sub(1) as usize;
    let start: usize = text.split_inclusive('\n').take(before).map(str::len).sum();
    let mut columns = text[start..].lines().next()?.char_indices();
    let (along, _) = columns.nth(mistake.column.saturating_sub(1) as usize)?;
    Some(start + along)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_word_of_the_mistake_is_underlined() {
        let underlined = |line, column| {
            let mistake = ProgramError {
                line,
                column,
                message: String::new(),
            };
            let job = coloured("// é\nlet a = oops;", &FontId::default(), Some(&mistake));
            let marked = (job.sections.iter()).filter(|it| !it.format.underline.is_empty());
            let ranges = marked.map(|it| it.byte_range.start.0..it.byte_range.end.0);
            ranges.map(|it| &job.text[it]).collect::<String>()
        };
        assert_eq!(underlined(2, 9), "oops");
        assert_eq!(underlined(1, 40), "");
        assert_eq!(underlined(7, 1), "");
    }
}
