//! Turning a picture's shapes into pixels.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Transform};

use crate::console::{Colour, Picture, Shape};

/// The picture as red, green, blue and alpha bytes, row by row.
pub(super) fn pixels(picture: &Picture, [width, height]: [u16; 2]) -> Option<Vec<u8>> {
    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).ok()?;
    let mut canvas = Pixmap::new(width.into(), height.into())?;
    let [red, green, blue] = picture.background;
    canvas.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
    for (shape, colour) in &picture.shapes {
        match shape {
            Shape::Rectangle {
                corner,
                size,
                rounding,
            } => {
                if let Some(outline) = rounded_rectangle(*corner, *size, *rounding) {
                    let (rule, in_place) = (FillRule::Winding, Transform::identity());
                    canvas.fill_path(&outline, &paint(*colour), rule, in_place, None);
                }
            }
            Shape::Text {
                centre,
                words,
                height,
            } => {
                draw_text(&mut canvas, &font, *centre, words, *height, *colour);
            }
        }
    }
    Some(canvas.take())
}

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn rounded_rectangle(
    [left, top]: [f32; 2],
    [width, height]: [f32; 2],
    rounding: f32,
) -> Option<Path> {
    let (right, bottom) = (left + width, top + height);
    let radius = rounding.min(width / 2.0).min(height / 2.0).max(0.0);
    // A cubic curve is closest to a quarter circle with its handles this far from the corner.
    let handle = radius * 0.447;
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.cubic_to(
        right - handle,
        top,
        right,
        top + handle,
        right,
        top + radius,
    );
    path.line_to(right, bottom - radius);
    path.cubic_to(
        right,
        bottom - handle,
        right - handle,
        bottom,
        right - radius,
        bottom,
    );
    path.line_to(left + radius, bottom);
    path.cubic_to(
        left + handle,
        bottom,
        left,
        bottom - handle,
        left,
        bottom - radius,
    );
    path.line_to(left, top + radius);
    path.cubic_to(left, top + handle, left + handle, top, left + radius, top);
    path.close();
    path.finish()
}

fn draw_text(
    canvas: &mut Pixmap,
    font: &FontRef,
    [x, y]: [f32; 2],
    words: &str,
    height: f32,
    colour: Colour,
) {
    let height = height.min(canvas.height() as f32).max(0.0);
    let font = font.as_scaled(height);
    let advance = |letter| font.h_advance(font.glyph_id(letter));
    let mut pen = x - words.chars().map(advance).sum::<f32>() / 2.0;
    let baseline = y + 0.31 * height;
    // The font is thin, so each letter is struck several times, a little apart.
    let weight = height / 45.0;
    for letter in words.chars() {
        for [right, down] in [[-1.0, -0.5], [1.0, -0.5], [-1.0, 0.5], [1.0, 0.5]] {
            let mut glyph = font.scaled_glyph(letter);
            glyph.position = point(pen + right * weight, baseline + down * weight);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|column, row, coverage| {
                    blend(
                        canvas,
                        [corner.x + column as f32, corner.y + row as f32],
                        colour,
                        coverage,
                    );
                });
            }
        }
        pen += advance(letter);
    }
}

fn blend(canvas: &mut Pixmap, [x, y]: [f32; 2], colour: Colour, coverage: f32) {
    let (width, height) = (canvas.width() as f32, canvas.height() as f32);
    if (0.0..width).contains(&x) && (0.0..height).contains(&y) {
        let start = 4 * (y as usize * width as usize + x as usize);
        for (old, new) in canvas.data_mut()[start..].iter_mut().zip(colour) {
            let change = (f32::from(new) - f32::from(*old)) * coverage.min(1.0);
            *old = (f32::from(*old) + change).round() as u8;
        }
    }
}
