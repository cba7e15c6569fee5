//! Splits an outline into triangles by the even-odd rule, with lyon's sweep line.

#[cfg(test)]
mod tests;

use bevy::{
    math::{DVec2, DVec3},
    prelude::*,
};
use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder,
    GeometryBuilderError, TessellationError, VertexId, VertexSource,
    math::{Point, point},
    path::Polygon,
};

use crate::{PrimitiveError, Topology, crossings::Crossing};

/// Lyon's thresholds are absolute, and made for pixels. So every outline is stretched to reach
/// this far along both axes, which changes neither its crossings nor its inside.
const REACH: f64 = 1024.0;
/// How near a point must be to an edge to count as on it: a few `f32` steps at [`REACH`].
const TOLERANCE: f32 = 1e-3;

/// Returns a triangle list, anticlockwise from the front. `outline` holds indices into
/// `positions`. New vertices are pushed on `crossings`, and are numbered on from `positions`.
pub(crate) fn fill(
    positions: &[[f32; 3]],
    outline: &[u32],
    crossings: &mut Vec<Crossing>,
) -> Result<Vec<u32>, PrimitiveError> {
    if outline.len() > Topology::MAX_POLYGON_POINTS {
        return Err(PrimitiveError::TooManyPoints {
            limit: Topology::MAX_POLYGON_POINTS,
        });
    }
    let corners: Vec<DVec3> = outline
        .iter()
        .map(|&index| Vec3::from(positions[index as usize]).as_dvec3())
        .collect();
    if !corners.iter().all(|corner| corner.is_finite()) {
        return Err(PrimitiveError::NotFinite);
    }
    let Some(flat) = flatten(&corners) else {
        return Ok(Vec::new());
    };

    let polygon = Polygon {
        points: &flat,
        closed: true,
    };
    let mut output = Output {
        outline,
        flat: &flat,
        first_crossing: positions.len(),
        crossings,
        vertices: Vec::new(),
        indices: Vec::new(),
    };
    let options = FillOptions::even_odd().with_tolerance(TOLERANCE);
    FillTessellator::new()
        .tessellate_with_ids(polygon.id_iter(), &polygon, None, &options, &mut output)
        .map_err(|error| match error {
            TessellationError::GeometryBuilder(GeometryBuilderError::TooManyVertices) => {
                PrimitiveError::TooManyCrossings {
                    limit: Topology::MAX_POLYGON_CROSSINGS,
                }
            }
            error => PrimitiveError::Unfillable(error.to_string()),
        })?;
    Ok(output.indices)
}

/// The outline in its own plane, seen from the front. None if it lies on one line.
///
/// The plane is that of a wide triangle of corners. Newell's normal would not do: it is zero
/// for a figure of eight.
fn flatten(corners: &[DVec3]) -> Option<Vec<Point>> {
    let origin = *corners.first()?;
    let offsets = || corners.iter().map(|&corner| corner - origin);
    let by_length = |a: &DVec3, b: &DVec3| a.length_squared().total_cmp(&b.length_squared());

    let along = offsets().max_by(by_length)?;
    let x_axis = along.try_normalize()?;
    let across = offsets()
        .map(|offset| offset.reject_from_normalized(x_axis))
        .max_by(by_length)?;
    if across.length() < along.length() * 1e-12 {
        return None;
    }
    let axes = [along, across].map(|axis| axis / axis.length_squared());
    let flat: Vec<DVec2> = offsets()
        .map(|offset| DVec2::from(axes.map(|axis| offset.dot(axis))))
        .collect();

    let scale = DVec2::new(REACH, REACH.copysign(turning(&flat)));
    let scaled = flat.iter().map(|&corner| (corner * scale).as_vec2());
    Some(scaled.map(|corner| point(corner.x, corner.y)).collect())
}

/// Positive if an outline of about unit size, which starts at the origin, runs anticlockwise.
fn turning(flat: &[DVec2]) -> f64 {
    let fan_areas = || flat.array_windows().map(|[a, b]| a.perp_dot(*b));
    let decides = |area: &f64| area.abs() > 1e-4;
    let total = fan_areas().sum();
    if decides(&total) {
        total
    } else {
        fan_areas().find(decides).unwrap_or(total)
    }
}

/// Takes lyon's vertices and triangles, and numbers them as the mesh does.
struct Output<'a> {
    outline: &'a [u32],
    flat: &'a [Point],
    first_crossing: usize,
    crossings: &'a mut Vec<Crossing>,
    /// By lyon's [`VertexId`]: the index in the mesh, and the place in the plane.
    vertices: Vec<(u32, Point)>,
    indices: Vec<u32>,
}

impl Output<'_> {
    /// The mean of what each edge through `place` interpolates there.
    fn crossing(&self, place: Point, edges: &[[usize; 2]]) -> Crossing {
        let share = 1.0 / edges.len() as f32;
        let mix = edges.iter().flat_map(|&[from, to]| {
            // Measured afresh, so that it holds however lyon has split and merged the edge.
            let edge = self.flat[to] - self.flat[from];
            let t = (place - self.flat[from]).dot(edge) / edge.square_length();
            let t = if t.is_nan() { 0.0 } else { t.clamp(0.0, 1.0) };
            [
                (self.outline[from], share * (1.0 - t)),
                (self.outline[to], share * t),
            ]
        });
        Crossing(mix.collect())
    }
}

impl FillGeometryBuilder for Output<'_> {
    fn add_fill_vertex(&mut self, vertex: FillVertex) -> Result<VertexId, GeometryBuilderError> {
        let place = vertex.position();
        let edges: Vec<[usize; 2]> = vertex
            .sources()
            .map(|source| match source {
                VertexSource::Endpoint { id } => [id.to_usize(); 2],
                VertexSource::Edge { from, to, .. } => [from.to_usize(), to.to_usize()],
            })
            .collect();
        let mut ends = edges.iter().flatten();
        let index = match ends.find(|&&end| self.flat[end] == place) {
            Some(&corner) => self.outline[corner],
            None if self.crossings.len() >= Topology::MAX_POLYGON_CROSSINGS => {
                return Err(GeometryBuilderError::TooManyVertices);
            }
            None => {
                self.crossings.push(self.crossing(place, &edges));
                (self.first_crossing + self.crossings.len() - 1) as u32
            }
        };
        self.vertices.push((index, place));
        Ok(VertexId::from_usize(self.vertices.len() - 1))
    }
}

impl GeometryBuilder for Output<'_> {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        let [a, b, c] = [a, b, c].map(|id| self.vertices[id.to_usize()]);
        let anticlockwise = (b.1 - a.1).to_f64().cross((c.1 - a.1).to_f64()) > 0.0;
        let [b, c] = if anticlockwise { [b, c] } else { [c, b] };
        self.indices.extend([a.0, b.0, c.0]);
    }
}
