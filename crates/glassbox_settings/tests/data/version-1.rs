commands.entity(camera).insert((
    Assembly {
        first_triangles: Some(1000),
    },
    Programs {
        vertex: Some(Program::Text(r#"fn vertex(in: Vertex, inputs: Inputs) -> Vertex {
    var out = in;
    out.position.y += inputs.parameters.x;
    return out;
}
"#.into())),
        fragment: Some(Program::Text("fn fragment(in: Fragment, inputs: Inputs) -> vec3f { return in.normal; }".into())),
        parameters: Vec4::new(0.5, 1.0, -2.0, 0.0),
    },
    Clip {
        sides: Rect::new(-0.5, -0.25, 0.75, 1.0),
    },
    Cull {
        faces: CullFaces::Front,
        front: Winding::Clockwise,
        frozen: Some(FrozenCamera {
            view_from_world: Mat4::from_cols(
                Vec4::new(1.0, 0.0, 0.0, 0.0),
                Vec4::new(0.0, 1.0, 0.0, 0.0),
                Vec4::new(0.0, 0.0, 1.0, 0.0),
                Vec4::new(2.0, 3.0, -4.0, 1.0),
            ),
            clip_from_view: Mat4::from_cols(
                Vec4::new(1.0, 0.0, 0.0, 0.0),
                Vec4::new(0.0, 2.0, 0.0, 0.0),
                Vec4::new(0.0, 0.0, 0.0, -1.0),
                Vec4::new(0.0, 0.0, 0.1, 0.0),
            ),
        }),
        instances: false,
        clusters: false,
    },
    Raster {
        rasterizer: Rasterizer::Compute,
        fill_rule: FillRule::Both,
        subpixel_bits: 4,
        rows: Some(240),
        mode: RasterMode::Line,
    },
    Interpolate {
        mode: Interpolation::Affine,
        filter: TextureFilter::NoMipmaps,
    },
    Depth {
        test: DepthTest::Farthest,
        format: DepthFormat::Bits(16),
        direction: DepthDirection::Forward,
    },
    Shading::BlinnPhong,
    Lighting {
        ambient_floor: 0.25,
        specular: 1.5,
        shininess: 8.0,
        haze: 0.125,
        haze_color: Srgba::rgb_u8(51, 102, 153),
        show: Term::Diffuse,
    },
    Present {
        format: ColorFormat::Rgb16,
        palette: vec![
            Srgba::rgb_u8(0, 0, 0),
            Srgba::rgb_u8(255, 128, 0),
            Srgba::new(0.5, 0.25, 0.125, 1.0),
        ],
        dither: Dither::Ordered,
        frame_rate_cap: Some(30),
    },
    Msaa::Off,
))
