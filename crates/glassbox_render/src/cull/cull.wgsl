// Culling of whole instances, then of clusters. Single triangles are culled in `raster/setup.wgsl`.

#import glassbox::{
    assembly::{load_cluster, load_link},
    bounds::{cluster_fate, is_instance_culled},
    counters::{count, count_always, CLUSTERS_CULLED, CLUSTERS_OCCLUDED, INSTANCES_CULLED},
    draws::load_draw,
    fate::{OUTSIDE, RASTERIZED},
    occluders::{flip_showed, is_occluded, showed_before},
    opaque::per_thread,
    rounds::{GUESSED, ONLY_COUNTED, TESTED, this_round},
    view::view,
    work::{instance_survives, push_cluster},
}

const EVERY_DRAW: u32 = 0xffffffffu;

@compute @workgroup_size(#{GROUP_SIZE})
fn cull_instances(@builtin(global_invocation_id) thread: vec3<u32>) {
    if thread.x >= view.draw_count {
        return;
    }
    let draw = load_draw(thread.x);
    let culled = is_instance_culled(draw) | ((view.only_draw != EVERY_DRAW) & (view.only_draw != thread.x));
    instance_survives[thread.x] = u32(!culled);
    if culled {
        count(INSTANCES_CULLED, 1u);
        count(OUTSIDE, load_cluster(draw.whole_mesh).triangle_count);
    }
}

@compute @workgroup_size(#{GROUP_SIZE})
fn cull_clusters(@builtin(global_invocation_id) thread: vec3<u32>) {
    if thread.x >= this_round.link_count {
        return;
    }
    let index = this_round.first_link + thread.x;
    let link = load_link(index);
    let phase = per_thread(this_round.phase, index);
    if instance_survives[link.draw] == 0u {
        return;
    }
#ifdef OCCLUSION
    if phase == GUESSED && !showed_before(index) {
        return;
    }
#endif
    let cluster = load_cluster(link.cluster);
    let draw = load_draw(link.draw);
    let fate = cluster_fate(cluster, draw);
    if fate != RASTERIZED {
        count(CLUSTERS_CULLED, 1u);
        count(fate, cluster.triangle_count);
        return;
    }
#ifdef OCCLUSION
    if phase >= TESTED {
        let shows = !is_occluded(cluster, draw);
        if phase == ONLY_COUNTED {
            count_always(CLUSTERS_OCCLUDED, u32(!shows));
            return;
        }
        let is_drawn = showed_before(index);
        if shows != is_drawn {
            flip_showed(index);
        }
        if is_drawn || !shows {
            return;
        }
    }
#endif
    push_cluster(index);
}
