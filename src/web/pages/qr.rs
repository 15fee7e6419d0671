//! A link as a code to scan. It is dark on light in either theme, since many cameras read no other.

use qrcode::{Color, QrCode};

/// The light margin that the standard asks for, in modules.
const QUIET: usize = 4;

/// An `<svg class="qr">`, or nothing if the link is too long for any code.
pub fn code(link: &str) -> Option<String> {
    let code = QrCode::new(link).ok()?;
    let mut steps = String::new();
    for (row, modules) in code.to_colors().chunks(code.width()).enumerate() {
        let mut left = QUIET;
        for run in modules.chunk_by(|one, next| one == next) {
            if run[0] == Color::Dark {
                steps += &format!("M{left} {}h{1}v1h-{1}z", row + QUIET, run.len());
            }
            left += run.len();
        }
    }
    let side = code.width() + 2 * QUIET;
    Some(format!(
        r##"<svg class="qr" viewBox="0 0 {side} {side}" role="img" aria-label="A code to scan" shape-rendering="crispEdges"><rect width="{side}" height="{side}" fill="#fff"/><path fill="#000" d="{steps}"/></svg>"##
    ))
}
