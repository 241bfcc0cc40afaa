//! A finished picture as a face. Its proportions tell whether it includes a bleed.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use punchboard_base::diagnostic::{Code, Diagnostic, Diagnostics};
use punchboard_base::units::{Length, Size, mm};
use punchboard_base::xml::escape;
use punchboard_game::FileRef;

use super::Painter;

/// The bleeds that vendors' pictures have: 1/8 inch, 36 pixels at 300 dpi, and 3 mm.
pub const USUAL_BLEEDS: [Length; 3] = [mm(3.175), mm(3.048), mm(3.0)];
/// A picture whose proportions are off by more than this share gets a warning.
pub const MOST_MISFIT: f64 = 0.01;
/// Proportions that differ by less are the same, but for the rounding to whole pixels.
const SAME: f64 = 0.003;

impl Painter {
    /// The template that shows the picture `file` on a face.
    pub(super) fn picture_template(
        &self,
        file: &FileRef,
        trim: Size,
        bleed: Length,
        problems: &mut Diagnostics,
    ) -> String {
        let href = utf8_percent_encode(&file.path, NON_ALPHANUMERIC).to_string();
        // Drawing the template reports a picture that cannot be read.
        let own = self.picture(&href, &file.span, &mut Diagnostics::default());
        let own = own.map_or(trim, |figure| figure.size);
        let misfit = |bleed: Length| {
            let page = trim.rect().grown(bleed);
            ((own.w / own.h) / (page.w / page.h)).ln().abs()
        };
        let bleeds = [Length::ZERO].into_iter().chain(USUAL_BLEEDS);
        let included = bleeds.fold(bleed, |best, other| {
            if misfit(other) + SAME < misfit(best) {
                other
            } else {
                best
            }
        });
        if misfit(included) > MOST_MISFIT {
            let fault = format!(
                "{} does not have the proportions of {trim}, so its edges are cut off",
                file.path
            );
            let hint = match (own.w > own.h) == (trim.w > trim.h) {
                true => "change the component's `size` or `bleed` to match, or crop the picture",
                false => "give its item rotate = 90, or turn the picture",
            };
            problems.push(Diagnostic::warning(Code::BadValue, &file.span, fault, hint));
        }
        let area = trim.rect().grown(included);
        let [x, y, w, h, trim_w, trim_h] =
            [area.x, area.y, area.w, area.h, trim.w, trim.h].map(Length::to_mm);
        let (line, source) = (file.span.line, escape(&file.span.file));
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{trim_w}mm' height='{trim_h}mm' viewBox='0 0 {trim_w} {trim_h}'>\
             <image data-at=\"{line}:{source}\" href='{href}' x='{x}' y='{y}' width='{w}' height='{h}' \
             preserveAspectRatio='xMidYMid slice'/></svg>"
        )
    }
}
