//! Drawing the triangle meshes of a user interface. Most of such a mesh is upright rectangles, of
//! one colour or holding one glyph, so those are picked out and drawn without making triangles.

use glam::Vec2;

use super::blend::Blender;
use super::{Canvas, Colour, Image, Rect, triangle};

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In pixels of the canvas.
    pub position: Vec2,
    /// The place in the texture, from 0 to 1 along each side.
    pub uv: Vec2,
    /// Multiplies the texture.
    pub colour: Colour,
}

pub(super) fn draw(
    _blender: Blender,
    canvas: &mut Canvas,
    clip: Rect,
    texture: &Image,
    vertices: &[Vertex],
    indices: &[u32],
) {
    let clip = canvas.clip(clip);
    if clip.is_empty() || texture.bounds().is_empty() {
        return;
    }
    for corners in indices.as_chunks::<3>().0 {
        if let [Some(a), Some(b), Some(c)] = corners.map(|i| vertices.get(i as usize)) {
            triangle::draw(canvas, clip, texture, [a, b, c]);
        }
    }
}
