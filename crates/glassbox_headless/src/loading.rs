//! Waits for files without drawing, and words their failures.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use bevy::{
    asset::{
        AssetLoadError, AssetLoadFailedEvent, RecursiveDependencyLoadState, UntypedAssetId,
        handle_internal_asset_events, io::AssetReaderError,
    },
    prelude::*,
};

use crate::{HeadlessError, error::one_line};

/// Bevy leaves an asset loading for ever if its file holds another type than was asked for.
const LONGEST_LOAD: Duration = Duration::from_secs(600);

/// Returns once none of `assets`, nor anything they depend on, is still loading.
pub(crate) fn wait_until_loaded(
    world: &mut World,
    assets: &[UntypedAssetId],
) -> Result<(), HeadlessError> {
    let server = world.resource::<AssetServer>().clone();
    let deadline = Instant::now() + LONGEST_LOAD;
    for &asset in assets {
        while is_loading(&server, asset)? {
            if Instant::now() > deadline {
                return Err(HeadlessError::Stalled(name_of(&server, asset)));
            }
            thread::sleep(Duration::from_millis(1));
            // Loaders run on their own threads. This is the one part of a frame that they need.
            handle_internal_asset_events(world);
        }
    }
    Ok(())
}

/// Whether `asset` or one of its dependencies is on its way. Assets made in code never are.
pub(crate) fn is_loading(
    server: &AssetServer,
    asset: UntypedAssetId,
) -> Result<bool, HeadlessError> {
    match server.get_load_states(asset) {
        Some((_, _, RecursiveDependencyLoadState::Failed(error))) => {
            Err(describe_failure(name_of(server, asset), &error))
        }
        Some((own, _, dependencies)) => Ok(own.is_loading() || dependencies.is_loading()),
        None => Ok(false),
    }
}

/// The asset's file, or its id if it has none.
pub(crate) fn name_of(server: &AssetServer, asset: UntypedAssetId) -> String {
    match server.get_path(asset) {
        Some(path) => path.without_label().to_string(),
        None => asset.to_string(),
    }
}

fn describe_failure(path: String, error: &AssetLoadError) -> HeadlessError {
    let blame = |culprit: &Path, cause: &str| {
        if culprit.ends_with(&path) {
            cause.to_owned()
        } else {
            format!("{}: {cause}", culprit.display())
        }
    };
    let cause = match error {
        AssetLoadError::AssetReaderError(AssetReaderError::NotFound(file)) => {
            blame(file, "no such file")
        }
        AssetLoadError::AssetReaderError(AssetReaderError::Io(error)) => one_line(error),
        AssetLoadError::AssetLoaderError(error) => {
            // A backtrace may follow the first line.
            let report = error.error().to_string();
            blame(error.path().path(), report.lines().next().unwrap_or(""))
        }
        AssetLoadError::AssetLoaderPanic { path, .. } => blame(
            path.path(),
            "the loader panicked; the file may be malformed",
        ),
        AssetLoadError::MissingAssetLoader { .. } => "no loader reads this kind of file".to_owned(),
        other => one_line(other),
    };
    HeadlessError::Asset { path, cause }
}

/// Keeps [`FailedImages`].
pub(crate) struct FailedImagesPlugin;

impl Plugin for FailedImagesPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<FailedImages>()
            .add_systems(Last, record_failed_images);
    }
}

/// Images that did not load and that something still holds. A custom material's textures cannot
/// be listed, so this is the only clue to why one never reaches the GPU.
#[derive(Resource, Default, Deref)]
pub(crate) struct FailedImages(Vec<AssetId<Image>>);

fn record_failed_images(
    mut failed: ResMut<FailedImages>,
    mut failures: MessageReader<AssetLoadFailedEvent<Image>>,
    server: Res<AssetServer>,
) {
    failed.0.extend(failures.read().map(|failure| failure.id));
    failed.0.retain(|&id| server.load_state(id).is_failed());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn not_found(asked_for: &str, missing: &str) -> String {
        let error = AssetReaderError::NotFound(missing.into()).into();
        describe_failure(asked_for.to_owned(), &error).to_string()
    }

    #[test]
    fn a_missing_file_is_named_once() {
        assert_eq!(
            not_found("cow.gltf", "/game/assets/cow.gltf"),
            "cow.gltf: no such file"
        );
    }

    #[test]
    fn a_missing_dependency_is_named_after_the_file_that_wants_it() {
        assert_eq!(
            not_found("/farm/cow.gltf", "/farm/hide.png"),
            "/farm/cow.gltf: /farm/hide.png: no such file"
        );
    }
}
