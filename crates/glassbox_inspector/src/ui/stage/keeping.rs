//! A stage with the open tab of its page, as a file has them.

use super::{States, assembly, clip, cull, pixel_tabs, present, shade, vertex};
use crate::Stage;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize, Debug, Clone, Copy, PartialEq)]
pub enum StageTab {
    Assembly(assembly::Tab),
    Vertex(vertex::Tab),
    Clip(clip::Tab),
    Cull(cull::Tab),
    Raster(pixel_tabs::Tab),
    Interpolate(pixel_tabs::Tab),
    Depth(pixel_tabs::Tab),
    Shade(shade::Tab),
    Present(present::Tab),
}

impl Default for StageTab {
    fn default() -> Self {
        Self::Assembly(assembly::Tab::default())
    }
}

impl StageTab {
    pub fn stage(self) -> Stage {
        match self {
            Self::Assembly(_) => Stage::Assembly,
            Self::Vertex(_) => Stage::Vertex,
            Self::Clip(_) => Stage::Clip,
            Self::Cull(_) => Stage::Cull,
            Self::Raster(_) => Stage::Raster,
            Self::Interpolate(_) => Stage::Interpolate,
            Self::Depth(_) => Stage::Depth,
            Self::Shade(_) => Stage::Shade,
            Self::Present(_) => Stage::Present,
        }
    }
}

impl States {
    pub fn tab(&self, stage: Stage) -> StageTab {
        match stage {
            Stage::Assembly => StageTab::Assembly(self.assembly.tab),
            Stage::Vertex => StageTab::Vertex(self.vertex.tab),
            Stage::Clip => StageTab::Clip(self.clip.tab),
            Stage::Cull => StageTab::Cull(self.cull.tab),
            Stage::Raster => StageTab::Raster(self.raster.0),
            Stage::Interpolate => StageTab::Interpolate(self.interpolate.0),
            Stage::Depth => StageTab::Depth(self.depth.tabs.0),
            Stage::Shade => StageTab::Shade(self.shade.tab.unwrap_or(shade::Tab::Model)),
            Stage::Present => StageTab::Present(self.present.tab),
        }
    }

    pub fn open(&mut self, tab: StageTab) {
        match tab {
            StageTab::Assembly(tab) => self.assembly.tab = tab,
            StageTab::Vertex(tab) => self.vertex.tab = tab,
            StageTab::Clip(tab) => self.clip.tab = tab,
            StageTab::Cull(tab) => self.cull.tab = tab,
            StageTab::Raster(tab) => self.raster.0 = tab,
            StageTab::Interpolate(tab) => self.interpolate.0 = tab,
            StageTab::Depth(tab) => self.depth.tabs.0 = tab,
            StageTab::Shade(tab) => self.shade.tab = Some(tab),
            StageTab::Present(tab) => self.present.tab = tab,
        }
    }
}
