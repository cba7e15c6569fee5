//! Someone with a game adds one component, and gets the picture that they had.

mod bad_meshes;
mod cameras;
mod effects;
mod lights;
mod materials;
mod meshes;
mod optional;
mod sets;
mod soak;
mod trial;
#[cfg(target_os = "linux")]
mod windows;
mod wireframes;
