#define_import_path glassbox::color

// From a surface to its colour: the material, the lighting model, haze, and the fragment program.

#import glassbox::{
    draws::Draw,
    interpolate::Surface,
    lights::{direction_to_eye, light_at, lighting},
    models::lit_simply,
    opaque::per_thread,
    terms::Terms,
    view::view,
}

#ifdef BEVY_MATERIAL
#import glassbox::bevy_material::{base_color_of, lit_by_bevy}
#endif

#ifdef FRAGMENT_PROGRAM
#import glassbox::fragment_program::run_fragment
#endif

fn lit(surface: Surface, draw: Draw) -> Terms {
#ifdef SHADING_PBR
    return lit_by_bevy(surface, draw);
#else ifdef BEVY_MATERIAL
    return lit_simply(surface, draw, base_color_of(surface, draw).rgb);
#else
    return lit_simply(surface, draw, draw.base_color.rgb * surface.color.rgb);
#endif
}

fn terms_of(surface: Surface, draw: Draw) -> Terms {
    var terms = lit(surface, draw);
    let away = distance(surface.world_position, view.eye);
    terms.to_eye = direction_to_eye(surface.world_position);
#ifdef NEEDS_STRONGEST_LIGHT
    terms.to_light = light_at(surface.world_position, terms.normal).to_light;
#endif
#ifdef SHADE_SWITCHES
    terms.haze = 1.0 - exp(-lighting.haze * away);
    terms.color = mix(terms.color, lighting.haze_color, terms.haze);
#endif
#ifdef FRAGMENT_PROGRAM
    terms.color = run_fragment(
        terms.color, terms.base, surface.world_position, terms.normal, terms.to_eye, terms.to_light,
        surface.uv, surface.weights, surface.position.xy - vec2<f32>(view.output.first), away,
        surface.is_front, view.time, view.parameters,
    );
#endif
    return terms;
}

// By its bits, as a compiler may assume that no float is NaN.
fn is_finite(color: vec3<f32>) -> bool {
    return all((bitcast<vec3<u32>>(color) & vec3(0x7f800000u)) != vec3(0x7f800000u));
}

fn color_of(surface: Surface, draw: Draw) -> vec3<f32> {
    let terms = terms_of(surface, draw);
#ifdef SPLITS_TERMS
    // In the order of `Term`.
    switch per_thread(lighting.show, draw.flags) {
        case 1u: { return terms.base; }
        case 2u: { return terms.ambient; }
        case 3u: { return terms.diffuse; }
        case 4u: { return terms.specular; }
        case 5u: { return terms.emissive; }
        case 6u: { return vec3(terms.haze); }
        case 7u: {
            let grey = 0.02 + 0.2 * saturate(dot(terms.color, vec3(1.0 / 3.0)));
            return select(vec3(1.0, 0.0, 1.0), vec3(grey), is_finite(terms.color));
        }
        default: {}
    }
#endif
    return terms.color;
}
