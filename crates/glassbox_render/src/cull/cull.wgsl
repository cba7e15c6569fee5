// Culling of whole instances, then of clusters. Single triangles are culled in `raster/setup.wgsl`.

#import glassbox::{
    assembly::{Cluster, Draw, CULLS_BACK, CULLS_FRONT, load_cluster, load_draw, load_link},
    clip::{clip_plane, PLANE_COUNT},
    counters::{count, CLUSTERS_CULLED, INSTANCES_CULLED},
    fate::{BACK_FACING, OUTSIDE, RASTERIZED},
    rounds::this_round,
    vertex::load_world_from_local,
    view::view,
    work::{instance_survives, push_cluster},
}

struct BoxTest {
    outside: bool,
    inside: bool,
}

// Tests the cluster's box against each plane of the clip volume, moved into the mesh's own space.
fn test_box(cluster: Cluster, world_from_local: mat4x4<f32>) -> BoxTest {
    let center = vec4(cluster.center, 1.0);
    let world_size = absolute(world_from_local) * (abs(center) + vec4(cluster.half_size, 0.0));
    var test = BoxTest(false, true);
    for (var index = 0u; index < PLANE_COUNT; index++) {
        let clip = clip_plane(index, vec2(1.0));
        let plane = clip * view.clip_from_world * world_from_local;
        // The vertex stage rounds differently, by a few ulps of the terms that it sums.
        let rounding = 1e-6 * dot(abs(clip) * absolute(view.clip_from_world), world_size);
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

// Whether every triangle of the cluster faces the way that the draw culls.
//
// Write a corner's homogeneous window position as A p + t. The determinant of three of them is
// n . (det(A) p + adj(A) t), for the face normal n and any point p of the triangle, and is positive
// for a back face. This holds for every projection, and for mirrored meshes.
fn all_face_away(cluster: Cluster, draw: Draw, world_from_local: mat4x4<f32>) -> bool {
    if cluster.cone_cos <= 0.0 || (draw.flags & (CULLS_BACK | CULLS_FRONT)) == 0u {
        return false;
    }
    let rows = transpose(view.window_from_ndc * view.clip_from_world * world_from_local);
    let x = rows[0];
    let y = rows[1];
    let w = rows[3];
    let det = dot(x.xyz, cross(y.xyz, w.xyz));
    let backwards = det * cluster.center
        + cross(y.xyz, w.xyz) * x.w + cross(w.xyz, x.xyz) * y.w + cross(x.xyz, y.xyz) * w.w;
    let culled_way = select(-backwards, backwards, (draw.flags & CULLS_BACK) != 0u);

    // The least n . culled_way over the cone, against how much that can vary across the box.
    let cone_sin = sqrt(saturate(1.0 - cluster.cone_cos * cluster.cone_cos));
    let least = dot(cluster.cone_axis, culled_way) * cluster.cone_cos
        - length(cross(cluster.cone_axis, culled_way)) * cone_sin;
    // Triangles within a degree of edge-on are left to the exact test.
    return least > abs(det) * length(cluster.half_size) + 0.02 * length(culled_way);
}

@compute @workgroup_size(#{CULL_GROUP_SIZE})
fn cull_instances(@builtin(global_invocation_id) thread: vec3<u32>) {
    if thread.x >= view.draw_count {
        return;
    }
    let draw = load_draw(thread.x);
    let mesh = load_cluster(draw.whole_mesh);
    let culled = view.cull_instances != 0u && test_box(mesh, load_world_from_local(draw)).outside;
    instance_survives[thread.x] = u32(!culled);
    if culled {
        count(INSTANCES_CULLED, 1u);
        count(OUTSIDE, mesh.triangle_count);
    }
}

fn cluster_fate(cluster: Cluster, draw: Draw) -> u32 {
    if view.cull_clusters == 0u {
        return RASTERIZED;
    }
    let world_from_local = load_world_from_local(draw);
    let test = test_box(cluster, world_from_local);
    if test.outside {
        return OUTSIDE;
    }
    // A cluster that is partly outside holds triangles of two fates, which are told apart later.
    if test.inside && all_face_away(cluster, draw, world_from_local) {
        return BACK_FACING;
    }
    return RASTERIZED;
}

@compute @workgroup_size(#{CULL_GROUP_SIZE})
fn cull_clusters(@builtin(global_invocation_id) thread: vec3<u32>) {
    if thread.x >= this_round.link_count {
        return;
    }
    let index = this_round.first_link + thread.x;
    let link = load_link(index);
    if instance_survives[link.draw] == 0u {
        return;
    }
    let cluster = load_cluster(link.cluster);
    let fate = cluster_fate(cluster, load_draw(link.draw));
    if fate == RASTERIZED {
        push_cluster(index);
    } else {
        count(CLUSTERS_CULLED, 1u);
        count(fate, cluster.triangle_count);
    }
}
