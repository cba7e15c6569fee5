//! Programs to start from. Each shows something while the parameters are zero. The vertex programs
//! use x and y, and the fragment programs z and w, so that any two work together.

pub struct Sample {
    pub name: &'static str,
    pub lesson: &'static str,
    pub text: &'static str,
}

pub const VERTEX: &[Sample] = &[
    Sample {
        name: "Waves",
        lesson: "Only vertices move, so a mesh with few of them cannot ripple.",
        text: include_str!("samples/waves.wgsl"),
    },
    Sample {
        name: "Twist",
        lesson: "A rotation whose angle grows with height.",
        text: include_str!("samples/twist.wgsl"),
    },
    Sample {
        name: "Inflate",
        lesson: "Each vertex moves along its normal.",
        text: include_str!("samples/inflate.wgsl"),
    },
    Sample {
        name: "Snap",
        lesson: "What too few bits for a position look like.",
        text: include_str!("samples/snap.wgsl"),
    },
];

pub const FRAGMENT: &[Sample] = &[
    Sample {
        name: "Toon",
        lesson: "Lambert's law, rounded up to a few bands.",
        text: include_str!("samples/toon.wgsl"),
    },
    Sample {
        name: "Normals",
        lesson: "Any value can be looked at by returning it as the colour.",
        text: include_str!("samples/normals.wgsl"),
    },
    Sample {
        name: "Checker",
        lesson: "A texture made of arithmetic. It shows how the UVs stretch.",
        text: include_str!("samples/checker.wgsl"),
    },
    Sample {
        name: "Rim light",
        lesson: "Brightens where the surface turns away from the eye.",
        text: include_str!("samples/rim.wgsl"),
    },
    Sample {
        name: "Contours",
        lesson: "Lines of equal height in the world, rising with time.",
        text: include_str!("samples/contours.wgsl"),
    },
    Sample {
        name: "A NaN",
        lesson: "A common mistake. To find its pixels, choose Not finite under Terms.",
        text: include_str!("samples/not_a_number.wgsl"),
    },
];

#[cfg(test)]
mod tests {
    use super::*;
    use glassbox_render::Program;

    #[test]
    fn every_sample_passes_its_own_check_and_fails_the_other() {
        for Sample { name, text, .. } in VERTEX {
            assert_eq!(Program::check_vertex(text), Ok(()), "{name}");
            assert!(Program::check_fragment(text).is_err(), "{name}");
        }
        for Sample { name, text, .. } in FRAGMENT {
            assert_eq!(Program::check_fragment(text), Ok(()), "{name}");
            assert!(Program::check_vertex(text).is_err(), "{name}");
        }
    }
}
