//! One model's folder of pictures: what is there already, and how a view is added.

use std::{
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, BufRead, BufReader, Write},
    path::PathBuf,
};

use serde::Deserialize;

use super::{
    Batch,
    models::Model,
    record::{CameraRecord, Record},
};
use crate::{
    Shot,
    error::{BatchError, Result},
    output::{remove_drafts, write_whole},
    scene::{SceneMesh, View},
};

pub(super) struct Folder<'a> {
    batch: &'a Batch,
    path: PathBuf,
    model: String,
    fingerprint: String,
}

impl Batch {
    /// A hash of all that decides the pictures of a given file.
    pub(super) fn options_hash(&self) -> DefaultHasher {
        let options = Self {
            paths: Vec::new(),
            folder: PathBuf::new(),
            shard: Default::default(),
            ..self.clone()
        };
        let mut hash = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), format!("{options:?}")).hash(&mut hash);
        hash
    }
}

impl<'a> Folder<'a> {
    /// Reads the model's file, and writes nothing. `hash` is the [`Batch::options_hash`].
    pub fn of(batch: &'a Batch, model: &Model, mut hash: DefaultHasher) -> Result<Self> {
        (File::open(&model.path).and_then(|file| hash_contents(file, &mut hash)))
            .map_err(|error| BatchError::input(&model.path, error))?;
        Ok(Self {
            batch,
            path: batch.folder.join(&model.name),
            model: model.path.display().to_string(),
            fingerprint: format!("{:016x}", hash.finish()),
        })
    }

    /// Whether all of a view's files are there, made from this file with these options.
    pub fn holds(&self, view: usize) -> bool {
        #[derive(Deserialize)]
        struct Written {
            fingerprint: String,
        }
        let written = fs::read(self.file(view, "json")).ok();
        let written = written.and_then(|json| serde_json::from_slice::<Written>(&json).ok());
        written.is_some_and(|written| written.fingerprint == self.fingerprint)
            && (self.batch.outputs.iter())
                .all(|output| self.file(view, &output.file_suffix()).is_file())
    }

    /// Clears away what a killed run left half written.
    pub fn tidy(&self) -> Result<()> {
        unless_absent(remove_drafts(&self.path))
            .map_err(|cause| BatchError::output(&self.path, cause))
    }

    /// The text of a view's JSON file.
    pub fn record(&self, view: &View, meshes: &[SceneMesh]) -> String {
        let record = Record {
            model: &self.model,
            size: self.batch.size.to_array(),
            camera: CameraRecord::new(view, self.batch.size),
            normals: self.batch.normals,
            entities: meshes.iter().map(|mesh| &*mesh.name).collect(),
            fingerprint: &self.fingerprint,
        };
        serde_json::to_string_pretty(&record).expect("a record has only text and numbers")
    }

    /// The record vouches for the other files, so the old one goes first and the new one comes last.
    pub fn write(&self, view: usize, shot: &Shot, record: &str) -> Result<()> {
        let record_file = self.file(view, "json");
        (fs::create_dir_all(&self.path)
            .and_then(|()| unless_absent(fs::remove_file(&record_file))))
        .map_err(|cause| BatchError::output(&self.path, cause))?;
        for &output in &self.batch.outputs {
            shot.save(
                &self.file(view, &output.file_suffix()),
                output,
                self.batch.normals,
            )?;
        }
        write_whole(&record_file, |file| writeln!(file, "{record}"))
    }

    /// Numbers have three digits or more, and all the same length, so that they sort.
    fn file(&self, view: usize, suffix: &str) -> PathBuf {
        let last = self.batch.views.count().saturating_sub(1);
        let digits = last.to_string().len().max(3);
        self.path.join(format!("{view:0digits$}.{suffix}"))
    }
}

fn hash_contents(file: File, hash: &mut DefaultHasher) -> io::Result<()> {
    let mut file = BufReader::with_capacity(1 << 16, file);
    while let bytes @ [_, ..] = file.fill_buf()? {
        hash.write(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(())
}

fn unless_absent(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
