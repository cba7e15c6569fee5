#define_import_path glassbox::tally

// What the passes of a tally share.

// Mirrors `Survey` in `survey.rs`, which documents the fields.
struct Survey {
    clip_from_world: mat4x4<f32>,
    view_from_world: mat4x4<f32>,
    sides: vec4<f32>,
    sample_offsets: array<vec4<f32>, 8>,
    covers: array<vec4<i32>, 4>,
    sample_count: u32,
    draw_count: u32,
    marks_per_pixel: u32,
    is_orthographic: u32,
}

@group(0) @binding(3) var<uniform> survey: Survey;
@group(0) @binding(4) var<storage, read_write> words: array<atomic<u32>>;
// For each pixel: who shows there, then who was last counted there. See `mark_of`.
@group(0) @binding(5) var<storage, read_write> marks: array<atomic<u32>>;

// The words of one draw. They mirror `Record` in `record.rs`, which documents them.
const BEHIND: u32 = 0u;
const BESIDE: u32 = 1u;
const TOO_NEAR: u32 = 2u;
const TOO_FAR: u32 = 3u;
const CULLED: u32 = 4u;
const KEPT: u32 = 5u;
const NO_AREA: u32 = 6u;
const FACING_AWAY: u32 = 7u;
const AGAINST_NORMALS: u32 = 8u;
const NOTES: u32 = 9u;
const MAXIMA: u32 = 10u;
const SHOWN: u32 = 23u;
const SHOWN_FROM_BEHIND: u32 = 24u;
const UNWRITTEN: u32 = 25u;
const HIDDEN: u32 = 26u;
const CONTESTED: u32 = 27u;
const PAINTED_OVER: u32 = 28u;
const IF_UNCULLED: u32 = 29u;
const IF_UNCLIPPED: u32 = 30u;
const RIVAL: u32 = 31u;
const OCCLUDER: u32 = 32u;
const BRIGHTNESS: u32 = 33u;
const CONTRAST: u32 = 34u;
const RECORD_WORDS: u32 = 35u;

// Bits of NOTES.
const HAS_NORMALS: u32 = 1u;
const OUT_OF_RANGE: u32 = 2u;
const BORDERS_BACKGROUND: u32 = 4u;
const CULLS_ANTICLOCKWISE_NOTE: u32 = 8u;

// How a draw is really drawn. These mirror `rules.rs`.
const BY_GLASSBOX: u32 = 1u;
const BY_BEVY: u32 = 2u;
const DROPS_CLOCKWISE: u32 = 4u;
const DROPS_ANTICLOCKWISE: u32 = 8u;
const WRITES_NO_DEPTH: u32 = 16u;
const IGNORES_DEPTH: u32 = 32u;

// What a queued triangle carries besides its draw's rules.
const IS_BACK: u32 = 0x100u;
const IS_STROKE: u32 = 0x200u;
const SECOND_HALF: u32 = 0x400u;
const TRIES_UNCULLED: u32 = 0x800u;
const TRIES_NEARER: u32 = 0x1000u;
const TRIES_FARTHER: u32 = 0x2000u;

// OCCLUDER holds a pixel's number in this many bits, until `name_occluders` has run.
const PIXEL_BITS: u32 = 25u;

// `detail` has 8 bits.
fn mark_of(draw: u32, detail: u32) -> u32 {
    return ((draw + 1u) << 8u) | detail;
}

// One more than the draw that left a mark, or 0 for none.
fn marked_by(mark: u32) -> u32 {
    return mark >> 8u;
}

// Where the marks of a pixel start.
fn first_mark(pixel: u32) -> u32 {
    return pixel * survey.marks_per_pixel;
}

fn tally_of(draw: u32, word: u32) -> u32 {
    return atomicLoad(&words[draw * RECORD_WORDS + word]);
}

fn set_tally(draw: u32, word: u32, value: u32) {
    atomicStore(&words[draw * RECORD_WORDS + word], value);
}

fn add_to(draw: u32, word: u32, amount: u32) {
    if amount != 0u {
        atomicAdd(&words[draw * RECORD_WORDS + word], amount);
    }
}

fn raise_to(draw: u32, word: u32, value: u32) {
    if tally_of(draw, word) < value {
        atomicMax(&words[draw * RECORD_WORDS + word], value);
    }
}

fn take_note(draw: u32, bits: u32) {
    if (bits & ~tally_of(draw, NOTES)) != 0u {
        atomicOr(&words[draw * RECORD_WORDS + NOTES], bits);
    }
}
