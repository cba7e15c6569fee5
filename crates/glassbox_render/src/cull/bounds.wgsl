#define_import_path glassbox::bounds

// What the bounds of a whole mesh, or of a cluster, say of the fate of all its triangles.

#import glassbox::{
    assembly::{Cluster, load_cluster},
    clip::{PLANE_COUNT, clip_plane},
    draws::{CULLS_ANTICLOCKWISE, CULLS_CLOCKWISE, Draw, MORPHED, SKINNED, has},
    fade::is_out_of_range,
    fate::{BACK_FACING, OUTSIDE, RASTERIZED},
    opaque::per_thread,
    strokes::widened,
    view::view,
}

// Whether the vertices are still where they were when the bounds were taken.
fn has_bounds(draw: Draw) -> bool {
#ifdef VERTEX_PROGRAM
    return false;
#else
    return !has(draw, SKINNED | MORPHED);
#endif
}

struct BoxTest {
    outside: bool,
    inside: bool,
}

// Tests the cluster's box against the planes of a clip volume from `first_plane` on, moved into
// the mesh's own space.
fn test_box(cluster: Cluster, draw: Draw, clip_from_world: mat4x4<f32>, sides: vec4<f32>, first_plane: u32) -> BoxTest {
    let center = vec4(cluster.center, 1.0);
    let world_size = absolute(draw.world_from_local) * (abs(center) + vec4(cluster.half_size, 0.0));
    let reached_sides = widened(sides, draw);
    var test = BoxTest(false, true);
    for (var index = first_plane; index < PLANE_COUNT; index++) {
        let clip = clip_plane(index, reached_sides);
        let plane = clip * clip_from_world * draw.world_from_local;
        // The vertex stage rounds differently, by a few ulps of the terms that it sums.
        let rounding = 1e-6 * dot(abs(clip) * absolute(clip_from_world), world_size);
        let reach = dot(abs(plane.xyz), cluster.half_size) + rounding;
        let distance = dot(plane, center);
        test.outside |= distance < -reach;
        test.inside &= distance > reach;
    }
    return test;
}

fn absolute(matrix: mat4x4<f32>) -> mat4x4<f32> {
    return mat4x4(abs(matrix[0]), abs(matrix[1]), abs(matrix[2]), abs(matrix[3]));
}

fn test_volumes(cluster: Cluster, draw: Draw) -> BoxTest {
    let own = test_box(cluster, draw, view.clip_from_world, view.sides, 0u);
#ifdef SECOND_EYE
    let judged = test_box(cluster, draw, view.judge_from_world, view.judge_sides, 0u);
    return BoxTest(own.outside | judged.outside, own.inside & judged.inside);
#else
    return own;
#endif
}

// Whether every triangle of the cluster faces the way that the draw culls.
//
// Write a corner's homogeneous window position as A p + t. The determinant of three of them is
// n . (det(A) p + adj(A) t), for the face normal n and any point p of the triangle, and is positive
// for a clockwise one. This holds for every projection, and for mirrored meshes.
fn all_face_away(cluster: Cluster, draw: Draw, clip_from_world: mat4x4<f32>) -> bool {
    if cluster.cone_cos <= 0.0 || !has(draw, CULLS_CLOCKWISE | CULLS_ANTICLOCKWISE) {
        return false;
    }
    let rows = transpose(view.window_from_ndc * clip_from_world * draw.world_from_local);
    let x = rows[0];
    let y = rows[1];
    let w = rows[3];
    let det = dot(x.xyz, cross(y.xyz, w.xyz));
    let clockwise = det * cluster.center
        + cross(y.xyz, w.xyz) * x.w + cross(w.xyz, x.xyz) * y.w + cross(x.xyz, y.xyz) * w.w;
    let culled_way = select(-clockwise, clockwise, has(draw, CULLS_CLOCKWISE));

    // The least n . culled_way over the cone, against how much that can vary across the box.
    let cone_sin = sqrt(saturate(1.0 - cluster.cone_cos * cluster.cone_cos));
    let least = dot(cluster.cone_axis, culled_way) * cluster.cone_cos
        - length(cross(cluster.cone_axis, culled_way)) * cone_sin;
    // Triangles within a degree of edge-on are left to the exact test.
    return least > abs(det) * length(cluster.half_size) + 0.02 * length(culled_way);
}

fn is_instance_culled(draw: Draw) -> bool {
    let is_outside = has_bounds(draw) & test_volumes(load_cluster(draw.whole_mesh), draw).outside;
    return (view.cull_instances != 0u) & (is_outside | is_out_of_range(draw));
}

fn cluster_fate(cluster: Cluster, draw: Draw) -> u32 {
    if per_thread(view.cull_clusters, cluster.first) == 0u || !has_bounds(draw) {
        return RASTERIZED;
    }
    let test = test_volumes(cluster, draw);
    if test.outside {
        return OUTSIDE;
    }
    // A cluster that is partly outside holds triangles of two fates, which are told apart later.
    if test.inside && all_face_away(cluster, draw, view.judge_from_world) {
        return BACK_FACING;
    }
    return RASTERIZED;
}
