//! The systems between the world and the panels.
//!
//! The panels run inside egui's pass, late in the frame, and only note what they want. It is
//! carried out early in the next frame, before anything has read the camera.

mod clock;
mod compare;
mod cursor;
mod draw;
mod edits;
mod extent;
mod host;
mod pictures;
mod probes;
mod readings;
mod save;
mod selection;
mod slide;
mod still;
mod subject;
mod verdicts;

pub use clock::hold as hold_clock;
pub use draw::PanelState;
pub use edits::Edits;

use crate::{Inspector, Page, PaintedText};
use bevy::{core_pipeline::Core3d, prelude::*, render::RenderApp};
use bevy_egui::{
    EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass,
    render::egui_pass,
};
use glassbox_probe::{
    Counts, Drawn, Neighborhood, PaintPresented, PassTimes, Picked, PixelHistory, Probe,
    TriangleReport,
};
use glassbox_render::Preview;
use glassbox_spaces::SpacesSystems;
use host::{Host, InspectorPass};

/// Call from `Plugin::finish`, once the renderer has finished.
pub fn install(app: &mut App) {
    if !app.is_plugin_added::<EguiPlugin>() {
        app.add_plugins(EguiPlugin::default());
        // Bevy does not finish a plugin that is added this late.
        EguiPlugin::default().finish(app);
        // With no context, egui does no work while the inspector is closed.
        app.world_mut()
            .resource_mut::<EguiGlobalSettings>()
            .auto_create_primary_context = false;
        // For this frame's matrices. An app with its own egui may have ordered the pass otherwise.
        app.configure_sets(PostUpdate, EguiPostUpdateSet::EndPass.after(SpacesSystems));
    }

    let while_open = (
        host::place,
        subject::choose,
        selection::take_pick,
        selection::keep_valid,
        compare::compare,
        save::save_picture,
        still::read_when_calm,
        edits::sync,
        edits::undo,
        clock::control,
        probes::request,
        readings::read,
        verdicts::refresh,
        selection::keep_pixel_valid,
        extent::follow_focus,
        pictures::sync,
    );
    app.init_resource::<Host>()
        .init_resource::<subject::Subject>()
        .init_resource::<Edits>()
        .init_resource::<pictures::LivePictures>()
        .init_resource::<PanelState>()
        .add_observer(probes::disown::<Probe<Counts>>)
        .add_observer(probes::disown::<Probe<Drawn>>)
        .add_observer(probes::disown::<Probe<Picked>>)
        .add_observer(probes::disown::<Probe<TriangleReport>>)
        .add_observer(probes::disown::<Probe<PixelHistory>>)
        .add_observer(probes::disown::<Probe<Neighborhood>>)
        .add_observer(probes::disown::<Probe<PassTimes>>)
        .add_observer(probes::disown::<Preview>)
        .add_observer(still::receive)
        .add_systems(
            PreUpdate,
            (toggle, while_open.chain().run_if(open_or_closing))
                .chain()
                // By then bevy_egui has claimed its primary camera and delivered its input.
                .after(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(PostUpdate, cursor::free_while_open)
        .add_systems(
            PostUpdate,
            (
                draw::repaint.run_if(|inspector: Res<Inspector>| inspector.presenting),
                draw::record_text.run_if(resource_exists::<PaintedText>),
            )
                .chain()
                .after(EguiPostUpdateSet::EndPass)
                .before(EguiPostUpdateSet::ProcessOutput),
        )
        .add_systems(
            Last,
            (host::match_samples, pictures::aim).run_if(open_or_closing),
        )
        .add_systems(InspectorPass, draw::draw)
        .add_systems(
            EguiPrimaryContextPass,
            draw::draw.run_if(|host: Res<Host>| host.is_shared()),
        );
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .add_systems(
                ExtractSchedule,
                (host::forget_removed_contexts, still::report_compiling),
            )
            // Or the picture would show the inspector itself.
            .configure_sets(Core3d, PaintPresented.before(egui_pass));
    }
}

fn toggle(
    mut inspector: ResMut<Inspector>,
    keys: Option<Res<ButtonInput<KeyCode>>>,
    pages: Query<(Entity, &Page)>,
) {
    if let (Some(key), Some(keys)) = (inspector.toggle_key, keys)
        && keys.just_pressed(key)
    {
        match pages.iter().find(|(_, page)| page.is_home) {
            Some((home, _)) if inspector.open => {
                inspector.page = (inspector.page != Some(home)).then_some(home);
            }
            _ => inspector.open = !inspector.open,
        }
    }
}

/// True for one frame more after closing, in which each system takes back what it added.
fn open_or_closing(inspector: Res<Inspector>, mut was_open: Local<bool>) -> bool {
    std::mem::replace(&mut *was_open, inspector.open) || inspector.open
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy::time::TimePlugin;

    #[test]
    fn closing_gives_the_clock_back_even_with_no_camera_to_draw_on() {
        let mut app = App::new();
        app.add_plugins(TimePlugin)
            .init_resource::<subject::Subject>()
            .init_resource::<Inspector>()
            .add_systems(PreUpdate, clock::control.run_if(open_or_closing));
        hold_clock(app.world_mut(), true);
        for open in [true, false] {
            app.world_mut().resource_mut::<Inspector>().open = open;
            app.update();
            assert_eq!(app.world().resource::<Time<Virtual>>().is_paused(), open);
        }
    }
}
