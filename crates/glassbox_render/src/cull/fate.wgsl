#define_import_path glassbox::fate

// What becomes of a triangle. The numbers are also its counter's place in `Counter`.
const OUTSIDE: u32 = 0u;
const BACK_FACING: u32 = 1u;
const TOO_SMALL: u32 = 2u;
const RASTERIZED: u32 = 3u;
