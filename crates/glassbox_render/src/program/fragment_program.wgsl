#define_import_path glassbox::fragment_program

// A camera's own copy of this module holds its fragment program: see `program/mod.rs`.
