//! Filling one triangle, row by row.

use glam::{Vec2, Vec4};

use super::colour;
use super::{Canvas, Image, Rect, Vertex};

fn first_pixel(edge: f32, low: u32, high: u32) -> usize {
    ((edge - 0.5).ceil() as u32).clamp(low, high) as usize
}

pub(super) fn draw(canvas: &mut Canvas, clip: Rect, texture: &Image, mut corners: [&Vertex; 3]) {
    corners.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    let [a, b, c] = corners.map(|corner| corner.position);
    let area = (b - a).perp_dot(c - a);
    if !area.is_normal() {
        return;
    }
    let size = Vec2::new(texture.width() as f32, texture.height() as f32);
    let colours = corners.map(|corner| Vec4::from(corner.colour.0.map(f32::from)));
    for y in first_pixel(a.y, clip.y, clip.bottom())..first_pixel(c.y, clip.y, clip.bottom()) {
        let centre = y as f32 + 0.5;
        let cross = |top: Vec2, bottom: Vec2| {
            let x = top.x + (centre - top.y) * ((bottom.x - top.x) / (bottom.y - top.y));
            first_pixel(x, clip.x, clip.right())
        };
        let (long, short) = (cross(a, c), if centre < b.y { cross(a, b) } else { cross(b, c) });
        for x in long.min(short)..long.max(short) {
            let at = Vec2::new(x as f32 + 0.5, centre) - a;
            let (s, t) = (at.perp_dot(c - a) / area, (b - a).perp_dot(at) / area);
            let tint = colours[0] + (colours[1] - colours[0]) * s + (colours[2] - colours[0]) * t;
            let uv = corners[0].uv
                + (corners[1].uv - corners[0].uv) * s
                + (corners[2].uv - corners[0].uv) * t;
            let texel = (uv * size).min(size - 1.0).as_uvec2();
            let front = colour::multiply(
                texture.get(texel.x, texel.y).0,
                (tint + 0.5).to_array().map(|c| c as u8),
            );
            let pixel = &mut canvas.row(y)[x];
            *pixel = colour::over(front, *pixel);
        }
    }
}
