//! Checks, reads and adds typed arrays.

use gltf::json::{
    Accessor, Index,
    accessor::{
        ComponentType::{self, F32, I8, I16, U8, U16, U32},
        GenericComponentType, Type,
    },
    buffer::View,
    validation::Checked,
};

use super::{document::Document, invalid};
use crate::error::FormatError;

/// The shapes and number types that one use of an accessor allows.
pub(super) struct Kind(pub &'static [Type], pub &'static [ComponentType]);

pub(super) const FLOAT: &[ComponentType] = &[F32];
pub(super) const ANY_NUMBER: &[ComponentType] = &[I8, U8, I16, U16, U32, F32];
pub(super) const VECTORS: Kind = Kind(&[Type::Vec3], FLOAT);

/// An accessor's elements, close-packed and with its sparse values in place.
pub(super) struct Elements {
    pub bytes: Vec<u8>,
    shape: Type,
    component: ComponentType,
    normalized: bool,
}

impl Elements {
    pub(super) fn of_indices(indices: &[u32]) -> Self {
        let bytes = indices.iter().flat_map(|index| index.to_le_bytes());
        Self::new(bytes.collect(), Type::Scalar, U32)
    }

    pub(super) fn of_vectors(vectors: impl Iterator<Item = [f32; 3]>) -> Self {
        let bytes = vectors.flatten().flat_map(f32::to_le_bytes);
        Self::new(bytes.collect(), Type::Vec3, F32)
    }

    fn new(bytes: Vec<u8>, shape: Type, component: ComponentType) -> Self {
        Self {
            bytes,
            shape,
            component,
            normalized: false,
        }
    }

    /// Of one element, in bytes.
    fn size(&self) -> usize {
        self.shape.multiplicity() * self.component.size()
    }

    pub(super) fn count(&self) -> usize {
        self.bytes.len() / self.size()
    }

    pub(super) fn integers(&self) -> impl Iterator<Item = u32> {
        self.bytes.chunks(self.component.size()).map(integer)
    }

    pub(super) fn floats(&self) -> impl Iterator<Item = f32> {
        self.integers().map(f32::from_bits)
    }

    /// Adds a copy of each of these elements.
    pub(super) fn repeat(&mut self, numbers: &[u32]) {
        let size = self.size();
        for start in numbers.iter().map(|&number| number as usize * size) {
            self.bytes.extend_from_within(start..start + size);
        }
    }
}

fn integer(little_endian: &[u8]) -> u32 {
    (little_endian.iter().rev()).fold(0, |high, &byte| high << 8 | u32::from(byte))
}

impl Document {
    /// Reads an accessor that serves as `role`, and must therefore be of this `kind`.
    pub(super) fn expect(
        &self,
        index: Index<Accessor>,
        role: &str,
        Kind(shapes, components): Kind,
    ) -> Result<Elements, FormatError> {
        let elements = self.elements(index)?;
        let Elements {
            shape, component, ..
        } = &elements;
        if !shapes.contains(shape) || !components.contains(component) {
            return Err(invalid(format!(
                "accessor {index} holds {shape:?} of {component:?}, which {role} cannot be"
            )));
        }
        Ok(elements)
    }

    pub(super) fn elements(&self, index: Index<Accessor>) -> Result<Elements, FormatError> {
        let accessor = &self.root.accessors[index.value()];
        let component = accessor.component_type.unwrap().0;
        let mut elements = Elements::new(Vec::new(), accessor.type_.unwrap(), component);
        elements.normalized = accessor.normalized;
        let (size, count) = (elements.size(), accessor.count.0);
        let overrun = || {
            invalid(format!(
                "accessor {index} promises {count} elements, which its buffer does not hold"
            ))
        };

        let offset = accessor.byte_offset.unwrap_or_default().0;
        match accessor.buffer_view {
            Some(view) => (self
                .strided(view, offset, size, count)
                .ok_or_else(overrun)?)
            .for_each(|element| elements.bytes.extend_from_slice(element)),
            // All zeros, one for each vertex or key of something that is in the file.
            None if (1..=self.blob.len() as u64).contains(&count) => {
                elements.bytes = vec![0; count as usize * size];
            }
            None => return Err(overrun()),
        }

        if let Some(sparse) = &accessor.sparse {
            let (places, values, count) = (&sparse.indices, &sparse.values, sparse.count.0);
            let place_size = places.component_type.unwrap().0.size();
            let places = self.strided(places.buffer_view, places.byte_offset.0, place_size, count);
            let values = self.strided(values.buffer_view, values.byte_offset.0, size, count);
            for (place, value) in places.ok_or_else(overrun)?.zip(values.ok_or_else(overrun)?) {
                let mut slots = elements.bytes.chunks_mut(size);
                (slots.nth(integer(place) as usize))
                    .ok_or_else(|| invalid(format!("accessor {index} has an index out of range")))?
                    .copy_from_slice(value);
            }
        }
        Ok(elements)
    }

    /// `count` runs of `size` bytes, if there is at least one and the view holds them all.
    fn strided(
        &self,
        view: Index<View>,
        offset: u64,
        size: usize,
        count: u64,
    ) -> Option<impl Iterator<Item = &[u8]>> {
        let stride = self.root.buffer_views[view.value()].byte_stride;
        let stride = Some(stride.map_or(size, |stride| stride.0)).filter(|&step| step >= size)?;
        let steps = usize::try_from(count).ok()?.checked_sub(1)?;
        let length = steps.checked_mul(stride)?.checked_add(size)?;
        let bytes = self.view(view).get(usize::try_from(offset).ok()?..)?;
        Some((bytes.get(..length)?.chunks(stride)).map(move |run| &run[..size]))
    }

    pub(super) fn push_accessor(&mut self, elements: &Elements) -> Index<Accessor> {
        let accessor = Accessor {
            buffer_view: Some(self.push_view(&elements.bytes)),
            byte_offset: None,
            count: elements.count().into(),
            component_type: Checked::Valid(GenericComponentType(elements.component)),
            type_: Checked::Valid(elements.shape),
            normalized: elements.normalized,
            min: None,
            max: None,
            name: None,
            sparse: None,
            extensions: None,
            extras: None,
        };
        self.root.push(accessor)
    }
}
