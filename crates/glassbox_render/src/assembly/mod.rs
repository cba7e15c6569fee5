//! The assembly stage: meshes cut into clusters, and the list of what each view draws.

pub(crate) mod clusters;
pub(crate) mod draw_list;
mod list_builder;
pub(crate) mod list_settings;
mod order;
pub(crate) mod packed_mesh;
pub(crate) mod records;
pub(crate) mod scene;
pub(crate) mod settings;
mod style;
mod triangle_table;
pub(crate) mod vertex_streams;
