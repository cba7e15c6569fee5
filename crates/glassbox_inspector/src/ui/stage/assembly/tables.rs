//! The selected mesh as it is stored.

use super::super::ratio;
use crate::{
    Selection,
    mesh_data::{MeshData, ONLY_ON_GPU},
    ui::{
        Inspected,
        figures::{self, thousands},
        selected_vertex::{CORNERS, NOTHING_SELECTED},
        sketch::{Sketch, flattener},
        table::{self, Table},
        theme,
        widgets::{self, Alternative},
    },
};
use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{Stroke, Ui};
use glassbox_primitives::{Primitive, Topology};

/// A primitive with more vertices is not sketched.
const MOST_SKETCHED: u32 = 512;
/// A sketch with more does not number them.
const MOST_NUMBERED: u32 = 16;

#[derive(Default, Clone, Copy, PartialEq)]
pub enum Attribute {
    #[default]
    Position,
    Normal,
    Uv,
    Color,
}

const ATTRIBUTES: [Alternative<Attribute>; 4] = [
    (Attribute::Position, "Position", "In the mesh's own space."),
    (
        Attribute::Normal,
        "Normal",
        "Which way the surface faces: the whiskers in the outside view.",
    ),
    (Attribute::Uv, "UV", "Where the vertex lies in a texture."),
    (
        Attribute::Color,
        "Colour",
        "Linear red, green, blue and alpha.",
    ),
];

/// Or says why there is none.
fn selected_mesh<'a>(ui: &mut Ui, inspected: &Inspected<'a>) -> Option<(MeshData<'a>, Selection)> {
    let mesh = inspected.mesh_data().zip(inspected.inspector.selection);
    if mesh.is_none() {
        let selected = inspected.selected.is_some();
        widgets::note(
            ui,
            if selected {
                ONLY_ON_GPU
            } else {
                NOTHING_SELECTED
            },
        );
    }
    mesh
}

pub fn indices(ui: &mut Ui, inspected: &mut Inspected) {
    let Some((mesh, selection)) = selected_mesh(ui, inspected) else {
        return;
    };
    if let Some(primitive) = inspected.selected.as_ref().and_then(|it| it.primitive) {
        sketch(ui, primitive, mesh, selection);
    }
    let (name, columns) = mesh.element();
    Table { columns }.show(ui, |ui, table| {
        let headings = CORNERS.map(|corner| (corner.to_owned(), theme::MUTED));
        table.plain_row(ui, name, &headings[..columns]);
        let (count, selected) = (mesh.element_count(), Some(selection.triangle));
        table::scrolled(ui, "indices", count, selected, |ui, number| {
            let cell = |corner: usize| {
                let index = mesh.corners(number).map(|it| it[corner].to_string());
                let is_selected = (number, corner) == (selection.triangle, selection.corner);
                let color = if is_selected {
                    theme::NOTICE
                } else {
                    theme::TEXT
                };
                (index.unwrap_or_else(|| figures::UNKNOWN.to_owned()), color)
            };
            let cells: Vec<_> = (0..columns).map(cell).collect();
            let row = table.row(ui, &number.to_string(), &cells, Some(number) == selected);
            if let Some(corner) = table.clicked_column(&row) {
                inspected.select_corner(number, corner);
            }
        });
    });
}

/// How a primitive's points are joined, or its outline split.
fn sketch(ui: &mut Ui, primitive: &Primitive, mesh: MeshData, selection: Selection) {
    if mesh.vertex_count() > MOST_SKETCHED {
        return;
    }
    let points: Vec<_> = (0..mesh.vertex_count())
        .filter_map(|it| mesh.position(it))
        .collect();
    let spans = points.array_windows().map(|[a, b, c]| (b - a).cross(c - a));
    let widest = spans.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let normal = widest.unwrap_or(Vec3::Z);
    let flatten = flattener(normal * normal.element_sum().signum());
    let flat: Vec<_> = points.into_iter().map(flatten).collect();
    let Some(sketch) = Sketch::around(ui, &flat) else {
        return;
    };
    let corners = |number| Some(mesh.corners(number)?.map(|index| flat[index as usize]));
    for corners in (0..mesh.element_count()).filter_map(corners) {
        sketch.fill(&corners, theme::ACCENT.gamma_multiply(0.15));
        sketch.outline(&corners, Stroke::new(1.0, theme::ACCENT));
    }
    if let Some(outline) = flat.get(..primitive.points.len())
        && primitive.topology == Topology::Polygon
    {
        sketch.outline(outline, Stroke::new(1.5, theme::STRONG));
    }
    if let Some(corners) = corners(selection.triangle) {
        sketch.fill(&corners, theme::NOTICE.gamma_multiply(0.3));
        sketch.outline(&corners, Stroke::new(1.5, theme::NOTICE));
    }
    if mesh.vertex_count() <= MOST_NUMBERED {
        let middle = flat.iter().sum::<Vec2>() / flat.len() as f32;
        for (index, point) in flat.iter().enumerate() {
            sketch.corner(*point, middle, &index.to_string(), theme::TEXT);
        }
    }
}

pub fn vertices(ui: &mut Ui, inspected: &mut Inspected, attribute: &mut Attribute) {
    let Some((mesh, selection)) = selected_mesh(ui, inspected) else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        *attribute = widgets::segments(ui, *attribute, &ATTRIBUTES).unwrap_or(*attribute);
    });
    let values = |vertex| -> Option<Vec<f32>> {
        Some(match attribute {
            Attribute::Position => mesh.position(vertex)?.to_array().into(),
            Attribute::Normal => mesh.normal(vertex)?.to_array().into(),
            Attribute::Uv => mesh.uv(vertex)?.to_array().into(),
            Attribute::Color => mesh.color(vertex)?.into(),
        })
    };
    let Some(columns) = values(0).map(|first| first.len()) else {
        return widgets::note(ui, "The mesh does not have this attribute.");
    };
    let names: &[&str] = match attribute {
        Attribute::Position | Attribute::Normal => &["x", "y", "z"],
        Attribute::Uv => &["u", "v"],
        Attribute::Color => &["r", "g", "b", "a"],
    };
    let headings = names.iter().zip(theme::AXES);
    let headings: Vec<_> = headings
        .map(|(name, (_, color))| (name.to_string(), color))
        .collect();
    let selected = mesh.corners(selection.triangle);
    let selected = selected.and_then(|corners| corners.get(selection.corner).copied());
    Table { columns }.show(ui, |ui, table| {
        table.plain_row(ui, "Vertex", &headings);
        table::scrolled(
            ui,
            "vertices",
            mesh.vertex_count(),
            selected,
            |ui, vertex| {
                let cells = table::coordinates(&values(vertex).unwrap_or_default());
                let row = table.row(ui, &vertex.to_string(), &cells, Some(vertex) == selected);
                if row.clicked()
                    && let Some((triangle, corner)) = mesh.first_use(vertex)
                {
                    inspected.select_corner(triangle, corner);
                }
            },
        );
    });
}

pub fn memory(ui: &mut Ui, inspected: &Inspected) {
    let Some((mesh, _)) = selected_mesh(ui, inspected) else {
        return;
    };
    let bytes = |count: usize| format!("{} bytes", thousands(count as u64));
    let (name, corners) = mesh.element();
    let (vertices, elements) = (mesh.vertex_count().into(), mesh.element_count().into());
    let parts = mesh.memory();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::count(ui, "Vertices", vertices);
        widgets::count(ui, &format!("{name}s"), elements);
        ratio(
            ui,
            "Uses of each vertex",
            elements * corners as u64,
            vertices,
        );
        ui.separator();
        for &(name, size) in &parts {
            widgets::reading(ui, name, bytes(size));
        }
        ui.separator();
        widgets::reading(
            ui,
            "The mesh",
            bytes(parts.iter().map(|(_, size)| size).sum()),
        );
    });
}
