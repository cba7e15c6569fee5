//! A glTF file's JSON, with all its buffers joined into one.

use gltf::{
    Glb,
    binary::{self, Header},
    json::{Buffer, Index, Root, Value, buffer::View},
};

use super::{
    extensions, invalid,
    json::{parse, with_empty_lists},
    uri,
};
use crate::{error::FormatError, loader::Load, side_limits::Role, text::BYTE_ORDER_MARK};

/// Every index in `root` is in range, and every view lies within `blob`.
pub(super) struct Document {
    pub root: Root,
    pub blob: Vec<u8>,
}

impl Document {
    pub(super) async fn read(load: &mut Load<'_, '_>, file: &[u8]) -> Result<Self, FormatError> {
        let Glb { json, bin, .. } = split(file)?;
        let text = String::from_utf8_lossy(&json);
        // Some exporters pad a GLB's JSON with zeros, not spaces.
        let text = (text.trim_start_matches(BYTE_ORDER_MARK)).trim_end_matches('\0');
        let json: Value = serde_json::from_str(text).map_err(invalid)?;
        let missed = extensions::check(&json)?.join(", ");
        let root = parse(json).map_err(|fault| match missed.as_str() {
            "" => invalid(fault),
            _ => invalid(format!("{fault}; it uses {missed}, which cannot be read")),
        })?;
        if !missed.is_empty() {
            load.warn(format!("drawn without {missed}, which Bevy cannot read"));
        }

        let mut document = Self {
            root,
            blob: Vec::new(),
        };
        document.join_buffers(load, bin.as_deref()).await?;
        Ok(document)
    }

    async fn join_buffers(
        &mut self,
        load: &mut Load<'_, '_>,
        bin: Option<&[u8]>,
    ) -> Result<(), FormatError> {
        let mut places = Vec::new();
        for (number, buffer) in self.root.buffers.iter().enumerate() {
            let name = buffer.uri.as_deref().and_then(uri::file_name);
            let name = name.unwrap_or_else(|| format!("buffer {number}"));
            let start = self.blob.len() as u64;
            match &buffer.uri {
                Some(uri) => match uri::read(load, uri, Role::Buffer).await {
                    Ok(bytes) => self.blob.extend(bytes),
                    Err(cause) => return Err(FormatError::SideFile { file: name, cause }),
                },
                None => self.blob.extend(bin.filter(|_| number == 0).unwrap_or(&[])),
            }
            places.push((name, start, self.blob.len() as u64 - start));
        }
        for (number, view) in self.root.buffer_views.iter_mut().enumerate() {
            let (name, start, length) = &places[view.buffer.value()];
            let offset = view.byte_offset.unwrap_or_default().0;
            let end = offset.saturating_add(view.byte_length.0);
            if end > *length {
                return Err(invalid(format!(
                    "{name} has {length} bytes, and buffer view {number} needs {end}"
                )));
            }
            view.buffer = Index::new(0);
            view.byte_offset = Some((start + offset).into());
        }
        Ok(())
    }

    pub(super) fn view(&self, index: Index<View>) -> &[u8] {
        let view = &self.root.buffer_views[index.value()];
        let start = view.byte_offset.unwrap_or_default().0 as usize;
        &self.blob[start..][..view.byte_length.0 as usize]
    }

    pub(super) fn push_view(&mut self, bytes: &[u8]) -> Index<View> {
        let view = View {
            buffer: Index::new(0),
            byte_length: bytes.len().into(),
            byte_offset: Some(self.blob.len().into()),
            byte_stride: None,
            name: None,
            target: None,
            extensions: None,
            extras: None,
        };
        self.blob.extend(bytes);
        self.root.push(view)
    }

    pub(super) fn pack(&mut self) -> Result<Vec<u8>, FormatError> {
        self.root.buffers = vec![Buffer {
            byte_length: self.blob.len().into(),
            name: None,
            uri: None,
            extensions: None,
            extras: None,
        }];
        let json = with_empty_lists(self.root.to_value().map_err(invalid)?);
        let json = json.to_string().into_bytes();
        // 64 covers the headers and the padding.
        if u32::try_from(json.len() + self.blob.len() + 64).is_err() {
            return Err(FormatError::Unsupported("more than 4 GiB of data".into()));
        }
        let glb = Glb {
            header: UNREAD_HEADER,
            json: json.into(),
            bin: Some(self.blob.as_slice().into()),
        };
        glb.to_vec().map_err(invalid)
    }
}

/// `Glb` works out its own when it is written.
const UNREAD_HEADER: Header = Header {
    magic: *b"glTF",
    version: 2,
    length: 0,
};

/// Plain JSON is taken for a GLB with no binary chunk.
fn split(file: &[u8]) -> Result<Glb<'_>, FormatError> {
    if !file.starts_with(b"glTF") {
        return Ok(Glb {
            header: UNREAD_HEADER,
            json: file.into(),
            bin: None,
        });
    }
    let cut_off = || FormatError::CutOff("its header".into());
    let length = file.as_chunks().0.get(2).ok_or_else(cut_off)?;
    let length = u32::from_le_bytes(*length) as usize;
    // The parser takes the header's own 12 bytes from the length, unchecked.
    if !(12..=file.len()).contains(&length) {
        return Err(FormatError::BrokenPromise {
            promise: format!("{length} bytes in all"),
            bytes: file.len() - 12,
        });
    }
    Glb::from_slice(&file[..length]).map_err(|error| match error {
        gltf::Error::Binary(binary::Error::Version(version)) => {
            FormatError::Unsupported(format!("GLB version {version}"))
        }
        error => invalid(error),
    })
}
