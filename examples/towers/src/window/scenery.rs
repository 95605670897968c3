//! The grass, the road and the trees. None of it is in the world.

use bevy::prelude::*;
use towers::{PLOTS, ROAD, TILE};

use super::paint::{Painter, ROUND, layer, line};

const GRASS: Color = Color::srgb_u8(62, 98, 68);

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(GRASS)).add_systems(Startup, (lay_road, plant_trees));
}

fn lay_road(mut commands: Commands, mut painter: Painter) {
    let corners = ROAD.map(|corner| Vec2::from(corner) * TILE);
    let verge = (0.98 * TILE, Color::srgb_u8(92, 84, 62), layer::GROUND);
    let road = (0.82 * TILE, Color::srgb_u8(158, 138, 104), layer::GROUND + 1.0);
    for (width, colour, height) in [verge, road] {
        for &[from, to] in corners.array_windows() {
            commands.spawn(line(from, to, width, colour, height));
            commands.spawn(painter.polygon(ROUND, width / 2.0, colour, to.extend(height)));
        }
    }
}

fn plant_trees(mut commands: Commands, mut painter: Painter) {
    let stretches = ROAD.array_windows().map(|&[from, to]| Rect::from_corners(from.into(), to.into()));
    let plots = PLOTS.map(|plot| Rect::from_center_size(plot.into(), Vec2::ZERO));
    let taken: Vec<_> = stretches.chain(plots).map(|ground| ground.inflate(1.15)).collect();
    for tree in 0..130 {
        // Steps of irrational lengths scatter evenly, and the same way every time.
        let scatter = (Vec2::new(0.754_877_7, 0.569_840_3) * tree as f32).fract();
        let at = scatter * Vec2::new(21.0, 11.0) - Vec2::new(1.0, 0.0);
        if taken.iter().all(|ground| !ground.contains(at)) {
            let (foot, size) = ((at * TILE).extend(layer::GROUND + 2.0), 15.0 + (tree % 4) as f32 * 3.0);
            commands.spawn(painter.polygon(3, size, GRASS.darker(0.045), foot));
            commands.spawn(painter.polygon(
                3,
                size * 0.75,
                GRASS.darker(0.03),
                foot + Vec3::new(0.0, size * 0.55, 0.1),
            ));
        }
    }
}
