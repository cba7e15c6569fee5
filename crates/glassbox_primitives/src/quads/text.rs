//! Text as a quad for each glyph. Bevy shapes it and draws the glyphs.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
    text::{
        ComputedTextBlock, FontAtlasSet, FontCx, LayoutCx, LetterSpacing, LineHeight, RemSize,
        ScaleCx, TextBounds, TextLayoutInfo, TextPipeline, TextReader, TextSection,
    },
};

use super::{
    QuadStyle, glyph_sheet,
    layout::{Layout, Quad},
    target::{QuadAssets, Target, Texture},
};
use crate::PrimitiveError;

/// Text in the scene, on two triangles for each glyph. [`QuadStyle`] sizes it.
///
/// Style it as Bevy's other text: with [`TextFont`], [`TextColor`], [`TextLayout`], [`TextBounds`]
/// and [`TextSpan`] children. A font's size is in texels, so a larger one with more
/// [`texels_per_unit`](QuadStyle::texels_per_unit) is sharper. Underlines, strike-throughs and
/// backgrounds are not drawn.
///
/// ```
/// # use bevy::prelude::*;
/// # use glassbox_primitives::{QuadStyle, TextQuads};
/// fn put_up_sign(mut commands: Commands) {
///     // Letters of half a unit.
///     let size = (TextFont::from_font_size(48.0), QuadStyle::new(96.0));
///     commands.spawn((TextQuads::new("Exit"), size, TextColor(Color::BLACK)));
/// }
/// ```
#[derive(Component, Reflect, Debug, Default, Clone, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component, Default)]
#[require(
    QuadStyle,
    TextLayout,
    TextFont,
    TextColor,
    TextBounds,
    LineHeight,
    LetterSpacing,
    // A glyph's texels seldom line up with pixels.
    FontHinting::Disabled
)]
pub struct TextQuads(pub String);

impl TextQuads {
    /// The largest font size, in texels.
    pub const MAX_FONT_SIZE: f32 = 512.0;

    /// The text's first span.
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }
}

impl From<String> for TextQuads {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl TextSection for TextQuads {
    fn get_text(&self) -> &str {
        self
    }

    fn get_text_mut(&mut self) -> &mut String {
        self
    }
}

/// Text in a scene has no viewport, so font sizes that refer to one are of this.
const VIEWPORT: Vec2 = Vec2::splat(1000.0);

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Block {
    text: Ref<'static, TextQuads>,
    layout: &'static TextLayout,
    bounds: Ref<'static, TextBounds>,
    hinting: Ref<'static, FontHinting>,
    computed: &'static mut ComputedTextBlock,
    info: &'static mut TextLayoutInfo,
}

#[derive(SystemParam)]
pub(super) struct Typesetter<'w, 's> {
    pipeline: ResMut<'w, TextPipeline>,
    font_cx: ResMut<'w, FontCx>,
    layout_cx: ResMut<'w, LayoutCx>,
    scale_cx: ResMut<'w, ScaleCx>,
    atlases: ResMut<'w, FontAtlasSet>,
    fonts: Res<'w, Assets<Font>>,
    server: Res<'w, AssetServer>,
    rem: Res<'w, RemSize>,
    spans: TextReader<'w, 's, TextQuads>,
    recolored: Query<'w, 's, (), Changed<TextColor>>,
}

pub(super) fn remake(
    mut assets: QuadAssets,
    mut typesetter: Typesetter,
    mut blocks: Query<(Block, Target)>,
) {
    for (mut block, mut target) in &mut blocks {
        let is_stale = target.style.is_changed() || typesetter.is_stale(&block);
        // Bevy marks the text as changed when its font arrives.
        if is_stale && !typesetter.awaits_font(target.entity) {
            let made = typesetter
                .set(target.entity, &mut block, &mut assets.images)
                .and_then(|()| typesetter.quads(target.entity, &block.info, &assets.images));
            target.show(made, &mut assets);
        }
    }
}

impl Typesetter<'_, '_> {
    fn is_stale(&self, block: &BlockItem) -> bool {
        let mut spans = block.computed.entities().iter();
        block.text.is_changed()
            || block.bounds.is_changed()
            || block.hinting.is_changed()
            || block.computed.needs_rerender(false, self.rem.is_changed())
            || spans.any(|span| self.recolored.contains(span.entity))
    }

    fn awaits_font(&mut self, root: Entity) -> bool {
        self.spans.iter(root).any(|(_, _, _, font, ..)| {
            matches!(&font.font, FontSource::Handle(font) if self.server.load_state(font).is_loading())
        })
    }

    /// Bevy would try to draw a glyph of any size, and to break lines at any width.
    fn check(&mut self, root: Entity, bounds: TextBounds) -> Result<(), PrimitiveError> {
        for (_, _, _, font, _, line_height, spacing) in self.spans.iter(root) {
            let size = font.font_size.eval(VIEWPORT, self.rem.0);
            let limit = TextQuads::MAX_FONT_SIZE;
            if !(size > 0.0 && size <= limit) {
                return Err(PrimitiveError::FontSize { limit });
            }
            let (LineHeight::Px(line_height) | LineHeight::RelativeToFont(line_height)) =
                line_height;
            let (LetterSpacing::Px(spacing) | LetterSpacing::Rem(spacing)) = spacing;
            if !vec3(line_height, spacing, bounds.width.unwrap_or_default()).is_finite() {
                return Err(PrimitiveError::NotFinite);
            }
        }
        Ok(())
    }

    /// Has Bevy place the glyphs in the block's `TextLayoutInfo`, and draw new ones in its atlases.
    fn set(
        &mut self,
        root: Entity,
        block: &mut BlockItem,
        images: &mut Assets<Image>,
    ) -> Result<(), PrimitiveError> {
        self.check(root, *block.bounds)?;
        let TextLayout { justify, linebreak } = *block.layout;
        let shaped = self.pipeline.update_buffer(
            &self.fonts,
            self.spans.iter(root),
            linebreak,
            justify,
            *block.bounds,
            1.0,
            &mut block.computed,
            &mut self.font_cx,
            &mut self.layout_cx,
            VIEWPORT,
            self.rem.0,
        );
        let placed = shaped.and_then(|()| {
            self.pipeline.update_text_layout_info(
                &mut block.info,
                &mut self.atlases,
                images,
                &mut block.computed,
                &mut self.scale_cx,
                *block.bounds,
                justify,
                *block.hinting,
            )
        });
        // Lines are justified within the bounds, so those are the page.
        block.info.size = vec2(
            block.bounds.width.unwrap_or(block.info.size.x),
            block.bounds.height.unwrap_or(block.info.size.y),
        );
        placed.map_err(|error| PrimitiveError::Layout(error.to_string()))
    }

    fn quads(
        &mut self,
        root: Entity,
        info: &TextLayoutInfo,
        images: &Assets<Image>,
    ) -> Result<(Layout, Texture), PrimitiveError> {
        let colors = Vec::from_iter(self.spans.iter(root).map(|(.., color, _, _)| color));
        let inked = || (info.glyphs.iter()).filter(|glyph| !glyph.atlas_info.rect.is_empty());
        let (sheet, places) = glyph_sheet::gather(inked().map(|it| &it.atlas_info), images)?;
        let quads = inked().zip(places).map(|(glyph, texels)| Quad {
            center: glyph.position,
            texels,
            tint: match glyph.atlas_info.is_alpha_mask {
                true => colors[glyph.section_index],
                // An emoji has colours of its own.
                false => Color::WHITE,
            },
        });
        let layout = Layout {
            page_size: info.size,
            texture_size: sheet.size(),
            quads: quads.collect(),
        };
        Ok((layout, Texture::Own(sheet.into())))
    }
}
