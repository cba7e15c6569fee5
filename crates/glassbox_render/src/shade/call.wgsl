#define_import_path glassbox::calls

// What is the same for a whole draw call.

#import glassbox::draws::Draw

#ifdef ONE_MATERIAL
@group(#{GLASSBOX_GROUP}) @binding(5) var<uniform> material_slot_of_call: u32;
#endif

fn in_this_call(draw: Draw) -> Draw {
    var same = draw;
#ifdef ONE_MATERIAL
    same.material_slot = material_slot_of_call;
#endif
    return same;
}
