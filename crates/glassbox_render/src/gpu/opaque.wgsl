#define_import_path glassbox::opaque

// `setting` as it is, given any number below 2^31 that differs between threads. Where a branch on
// uniforms alone could halve a shader, Mesa 22's lavapipe compiles it again for every call, and
// never frees the copies. A branch on this is not one.
fn per_thread(setting: u32, varying_number: u32) -> u32 {
    return setting | (varying_number >> 31u);
}
