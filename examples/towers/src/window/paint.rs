//! Colours, layers, and shapes to draw with.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

pub const INK: Color = Color::srgb_u8(24, 28, 36);
pub const PAPER: Color = Color::srgb_u8(238, 234, 220);
pub const STONE: Color = Color::srgb_u8(150, 155, 165);
pub const GOLD: Color = Color::srgb_u8(250, 205, 80);
pub const RED: Color = Color::srgb_u8(235, 90, 80);
pub const GREEN: Color = Color::srgb_u8(130, 220, 110);
pub const ICE: Color = Color::srgb_u8(140, 220, 250);
pub const VIOLET: Color = Color::srgb_u8(205, 150, 255);
pub const ORANGE: Color = Color::srgb_u8(245, 150, 70);

/// Heights, from the back.
pub mod layer {
    pub const GROUND: f32 = -10.0;
    pub const FIGURES: f32 = 10.0;
    pub const SPARKS: f32 = 20.0;
    pub const HUD: f32 = 30.0;
}

/// The sides of a shape that is meant as a circle.
pub const ROUND: u32 = 48;

/// One mesh for each number of sides, and one material for each colour.
#[derive(Resource, Default)]
pub struct Paints {
    polygons: HashMap<u32, Handle<Mesh>>,
    colours: HashMap<[u8; 4], Handle<ColorMaterial>>,
}

#[derive(SystemParam)]
pub struct Painter<'w> {
    paints: ResMut<'w, Paints>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
}

impl Painter<'_> {
    /// A regular polygon, with a corner at the top.
    pub fn polygon(&mut self, sides: u32, radius: f32, colour: Color, at: Vec3) -> impl Bundle + use<> {
        let Paints { polygons, colours } = &mut *self.paints;
        let mesh = polygons.entry(sides).or_insert_with(|| self.meshes.add(RegularPolygon::new(1.0, sides)));
        let material = colours.entry(colour.to_srgba().to_u8_array()).or_insert_with(|| self.materials.add(colour));
        let transform = Transform::from_translation(at).with_scale(Vec3::new(radius, radius, 1.0));
        (Mesh2d(mesh.clone()), MeshMaterial2d(material.clone()), transform)
    }
}

pub fn rectangle(size: Vec2, colour: Color, at: Vec3) -> impl Bundle {
    (Sprite::from_color(colour, size), Transform::from_translation(at))
}

pub fn line(from: Vec2, to: Vec2, width: f32, colour: Color, height: f32) -> impl Bundle {
    let middle = Transform::from_translation(from.midpoint(to).extend(height));
    let turned = middle.with_rotation(Quat::from_rotation_z((to - from).to_angle()));
    (Sprite::from_color(colour, Vec2::new(from.distance(to), width)), turned)
}

pub fn label(words: impl Into<String>, size: f32, colour: Color, at: Vec3) -> impl Bundle {
    (Text2d::new(words), TextFont::from_font_size(size), TextColor(colour), Transform::from_translation(at))
}

/// Text is laid out again whenever it is touched, so it is left alone unless it differs.
pub fn rewrite(text: &mut Mut<'_, Text2d>, words: String) {
    if text.0 != words {
        text.0 = words;
    }
}
