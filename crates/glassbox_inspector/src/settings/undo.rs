//! Undo and redo, over settings of any type. Each setting keeps its own earlier values.

use super::Visitor;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UndoRequest {
    Undo,
    Redo,
    ResetAll,
}

/// Numbers the steps. One step holds all that one click, drag or piece of typing changed.
#[derive(Debug, Default, Clone, Copy)]
pub struct Undo {
    done: usize,
    total: usize,
    /// A control holds an impossible value, which is the first thing to be undone.
    has_refusal: bool,
    /// How many settings differ from what the app had.
    pub changed: usize,
}

impl Undo {
    pub fn can_undo(self) -> bool {
        self.done > 0 || self.has_refusal
    }

    pub fn can_redo(self) -> bool {
        self.done < self.total
    }

    /// Call it once the edits have been applied, so that a refused one makes no step.
    pub fn update(
        &mut self,
        request: Option<UndoRequest>,
        mid_gesture: bool,
        mut visit_all: impl FnMut(Visitor),
    ) {
        let mut edited = false;
        (self.changed, self.has_refusal) = (0, false);
        visit_all(&mut |setting| {
            edited |= setting.has_unrecorded_edit();
            self.has_refusal |= setting.is_refused();
            self.changed += usize::from(setting.is_changed());
        });
        if edited && (!mid_gesture || request.is_some()) {
            visit_all(&mut |setting| setting.record(self.done));
            self.done += 1;
            self.total = self.done;
        }
        match request {
            Some(UndoRequest::Undo) if self.has_refusal => {
                visit_all(&mut |setting| setting.withdraw());
            }
            Some(UndoRequest::Undo) if self.can_undo() => {
                self.done -= 1;
                visit_all(&mut |setting| setting.swap(self.done));
            }
            Some(UndoRequest::Redo) if self.can_redo() => {
                visit_all(&mut |setting| setting.swap(self.done));
                self.done += 1;
            }
            Some(UndoRequest::ResetAll) => visit_all(&mut |setting| setting.reset()),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::UndoRequest::{self, *};
    use crate::settings::Setting;

    /// Two settings of two fields that hold at most 255.
    #[derive(Default)]
    struct Pair {
        settings: [Setting<u32>; 2],
        fields: [u32; 2],
        undo: super::Undo,
    }

    impl Pair {
        fn frame(&mut self, request: Option<UndoRequest>, mid_gesture: bool) {
            for (setting, field) in self.settings.iter_mut().zip(&mut self.fields) {
                setting.sync_checked(field, |value| u8::try_from(*value));
            }
            self.undo.update(request, mid_gesture, |visit| {
                self.settings.iter_mut().for_each(|setting| visit(setting));
            });
        }

        fn edit(&mut self, which: usize, value: u32, mid_gesture: bool) {
            self.settings[which].set(value);
            self.frame(None, mid_gesture);
        }

        fn after(&mut self, request: UndoRequest) -> [u32; 2] {
            self.frame(Some(request), false);
            self.frame(None, false);
            self.fields
        }
    }

    #[test]
    fn a_gesture_is_one_step_however_many_settings_it_changes() {
        let mut pair = Pair::default();
        pair.edit(0, 1, true);
        pair.edit(1, 5, true);
        pair.edit(0, 2, false);
        pair.edit(0, 3, false);

        assert_eq!(pair.after(Undo), [2, 5]);
        assert_eq!(pair.after(Undo), [0, 0]);
        assert_eq!((pair.undo.can_undo(), pair.undo.changed), (false, 0));
        assert_eq!(pair.after(Undo), [0, 0]);
        assert_eq!(pair.after(Redo), [2, 5]);
        assert_eq!(pair.after(Redo), [3, 5]);
        assert_eq!(pair.after(Redo), [3, 5]);
    }

    #[test]
    fn a_new_edit_drops_the_undone_steps_of_every_setting() {
        let mut pair = Pair::default();
        pair.edit(0, 1, false);
        pair.after(Undo);
        pair.edit(1, 2, false);

        assert!(!pair.undo.can_redo());
        assert_eq!(pair.after(Undo), [0, 0]);
        assert_eq!(pair.after(Redo), [0, 2]);
    }

    #[test]
    fn resetting_all_can_be_undone() {
        let mut pair = Pair::default();
        pair.edit(0, 1, false);
        pair.edit(1, 2, false);
        assert_eq!(pair.after(ResetAll), [0, 0]);
        assert_eq!(pair.after(Undo), [1, 2]);
        assert_eq!(pair.undo.changed, 2);
    }

    #[test]
    fn the_apps_own_change_is_no_step() {
        let mut pair = Pair {
            fields: [7, 7],
            ..Pair::default()
        };
        pair.frame(None, false);
        assert!(!pair.undo.can_undo());
    }

    #[test]
    fn undo_first_takes_back_a_refused_edit_which_cannot_be_redone() {
        let mut pair = Pair::default();
        pair.edit(1, 2, false);
        pair.edit(0, 300, false);
        assert_eq!(pair.after(Undo), [0, 2]);
        assert_eq!((pair.settings[0].get(), pair.undo.can_redo()), (0, false));
        assert_eq!(pair.after(Undo), [0, 0]);
        assert!(!pair.undo.can_undo());
    }
}
