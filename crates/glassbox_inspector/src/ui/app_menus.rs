//! Shows the app's own menus and its notice.

use super::{Outcome, theme};
use crate::app_menus::{AppMenus, ItemKind, MenuItem, Notice};
use bevy_egui::egui::{
    Align2, Area, Button, Frame, Id, Key, Label, Order, PopupCloseBehavior, RichText, ScrollArea,
    Stroke, TextEdit, Ui,
    containers::menu::{MenuButton, MenuConfig},
};

const MENU_WIDTH: f32 = 260.0;
const NOTICE_WIDTH: f32 = 560.0;

pub fn menus(ui: &mut Ui, app: &AppMenus, outcome: &mut Outcome) {
    for (title, items) in &app.menus {
        // Or a click in a field would close it.
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new(title).config(config).ui(ui, |ui| {
            ui.set_width(MENU_WIDTH);
            let row_height = ui.spacing().interact_size.y;
            ui.spacing_mut().item_spacing.y = 2.0;
            // A popup would otherwise stop at 400 points.
            let room = 0.8 * ui.ctx().viewport_rect().height();
            let list = ScrollArea::vertical()
                .min_scrolled_height(room)
                .max_height(room);
            list.show_rows(ui, row_height, items.len(), |ui, rows| {
                for item in &items[rows] {
                    if let Some(text) = row(ui, item) {
                        outcome.app_action = Some((item.action.clone(), text));
                        ui.close();
                    }
                }
            });
        });
    }
}

/// Once the item is used: what was typed in it.
fn row(ui: &mut Ui, item: &MenuItem) -> Option<String> {
    if let ItemKind::Button { selected } = item.kind {
        let button = ui.add(Button::selectable(selected, &item.label).truncate());
        return (button.on_hover_text(&item.tooltip).clicked()).then(String::new);
    }
    let id = Id::new(("glassbox_inspector_app_field", &item.label));
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = TextEdit::singleline(&mut text).hint_text(&item.label);
    let field = ui.add(field.desired_width(MENU_WIDTH));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    field.on_hover_text(&item.tooltip);
    let entered = (is_entered && !text.is_empty()).then(|| std::mem::take(&mut text));
    ui.data_mut(|data| data.insert_temp(id, text));
    entered
}

pub fn notice(ui: &Ui, app: &AppMenus, outcome: &mut Outcome) {
    let (text, color, is_busy) = match &app.notice {
        Some(Notice::Busy(text)) => (text, theme::ACCENT, true),
        Some(Notice::Warning(text)) => (text, theme::NOTICE, false),
        Some(Notice::Error(text)) => (text, theme::ERROR, false),
        None => return,
    };
    let area = Area::new(Id::new("glassbox_inspector_notice"))
        .order(Order::Middle)
        .anchor(Align2::CENTER_BOTTOM, [0.0, -24.0]);
    let frame = Frame::popup(ui.style()).inner_margin(10);
    area.show(ui.ctx(), |ui| {
        frame.stroke(Stroke::new(1.0, color)).show(ui, |ui| {
            ui.set_max_width(NOTICE_WIDTH);
            ui.horizontal_top(|ui| {
                if is_busy {
                    ui.spinner();
                } else {
                    outcome.dismissed_notice = ui.button("Dismiss").clicked();
                }
                ui.add(Label::new(RichText::new(text).color(color)).wrap());
            });
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::harness::Harness;
    use bevy::prelude::{Name, World};

    #[test]
    fn a_click_on_the_apps_item_hands_back_its_action() {
        let mut harness = Harness::new();
        let add = MenuItem::button("Add a cow", "", |world| _ = world.spawn(Name::new("Cow")));
        harness.app_menus.menus = vec![("Farm".into(), vec![add])];
        harness.settle();
        assert!(harness.click("Farm").app_action.is_none());
        let (action, text) = harness.click("Add a cow").app_action.unwrap();

        let mut world = World::new();
        action(&mut world, &text);
        let name = world.query::<&Name>().single(&world).unwrap();
        assert_eq!(name.as_str(), "Cow");
    }

    #[test]
    fn an_error_can_be_dismissed_and_work_in_progress_cannot() {
        let mut harness = Harness::new();
        harness.app_menus.notice = Some(Notice::Busy("Milking".into()));
        harness.settle();
        assert!(harness.shows("Milking") && !harness.shows("Dismiss"));
        harness.app_menus.notice = Some(Notice::Error("No cow".into()));
        harness.settle();
        assert!(harness.click("Dismiss").dismissed_notice);
    }
}
