#define_import_path glassbox::vertex_program

// A camera's own copy of this module holds its vertex program: see `program/mod.rs`.
