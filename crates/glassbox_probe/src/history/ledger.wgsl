#define_import_path glassbox::ledgers

// Mirrors `history/ledger.rs`, which documents the fields.

#import glassbox::{outlines::Outline, terms::Terms}

const IS_FRONT: u32 = 1u;
const BEYOND_NEAR: u32 = 2u;
const BEYOND_FAR: u32 = 4u;
const FADED_OUT: u32 = 8u;
const MASKED_OUT: u32 = 16u;
const HAS_TERMS: u32 = 32u;

const WINNER_ENTRIES: u32 = 4u;

struct Entry {
    id: u32,
    fate: u32,
    notes: u32,
    covered: u32,
    touched: u32,
    won: u32,
    shape: u32,
    nearest_corner: u32,
    keys: vec4<u32>,
    edges: array<vec3<f32>, 4>,
    indices: vec3<u32>,
    depth: f32,
    barycentric: vec3<f32>,
    stored: f32,
    affine: vec3<f32>,
    mip: f32,
    corner_w: vec3<f32>,
    position: vec3<f32>,
    normal: vec3<f32>,
    uv: vec2<f32>,
    color: vec4<f32>,
    shapes: Outline,
    parts: Terms,
}

struct Ledger {
    pixel: vec2<i32>,
    first_link: u32,
    link_count: u32,
    others: atomic<u32>,
    entries: array<Entry>,
}

@group(#{GLASSBOX_GROUP}) @binding(3) var<storage, read_write> ledger: Ledger;
