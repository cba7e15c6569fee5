//! Users' own vertex and fragment programs: compiled when they change, into a library of the
//! camera's own.

mod compile;
pub(crate) mod settings;

use crate::gpu::library::{Library, ShaderFiles};
use bevy::{ecs::system::SystemParam, prelude::*, shader::Source};
use compile::{Kind, compile};
use settings::{Program, ProgramError, ProgramErrors, Programs};

/// The programs that a view is drawn with.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(crate) struct Running {
    pub library: Library,
    pub has_vertex: bool,
    pub has_fragment: bool,
    pub parameters: Vec4,
    /// Rises whenever a program is replaced.
    pub revision: u32,
}

/// One program of one camera.
#[derive(Default)]
struct Slot {
    /// What was last compiled, well or not.
    text: Option<String>,
    error: Option<ProgramError>,
    /// Whether the library holds a good program.
    is_running: bool,
}

/// A library, and the camera that has it.
#[derive(Default)]
struct Loan {
    camera: Option<Entity>,
    slots: [Slot; 2],
    running: Running,
}

/// Bevy never forgets a pipeline, so libraries are used again rather than made anew.
#[derive(Resource, Default)]
pub(crate) struct Libraries(Vec<Loan>);

impl Libraries {
    pub fn running(&self, camera: Entity) -> Running {
        let loan = self.0.iter().find(|loan| loan.camera == Some(camera));
        loan.map_or_else(default, |loan| loan.running)
    }

    fn lend(
        &mut self,
        camera: Entity,
        files: &ShaderFiles,
        shaders: &mut Assets<Shader>,
    ) -> &mut Loan {
        let place = |owner| self.0.iter().position(|loan| loan.camera == owner);
        let index = place(Some(camera)).or(place(None)).unwrap_or(self.0.len());
        if index == self.0.len() {
            let library = Library(index as u32 + 1);
            files.copy_to(library, shaders);
            self.0.push(Loan {
                running: Running {
                    library,
                    ..default()
                },
                ..default()
            });
        }
        self.0[index].camera = Some(camera);
        &mut self.0[index]
    }
}

#[derive(SystemParam)]
pub(crate) struct ShaderAssets<'w> {
    files: Res<'w, ShaderFiles>,
    shaders: ResMut<'w, Assets<Shader>>,
    server: Res<'w, AssetServer>,
}

impl ShaderAssets<'_> {
    /// `Ok(None)` while it loads.
    fn text<'a>(&'a self, program: &'a Program) -> Result<Option<&'a str>, String> {
        let handle = match program {
            Program::Text(text) => return Ok(Some(text)),
            Program::Asset(handle) => handle,
        };
        match (
            self.shaders.get(handle).map(|shader| &shader.source),
            self.server.load_state(handle),
        ) {
            (Some(Source::Wgsl(text)), _) => Ok(Some(text)),
            (Some(_), _) => Err("the asset is not WGSL".into()),
            (None, bevy::asset::LoadState::Failed(error)) => Err(error.to_string()),
            (None, _) => Ok(None),
        }
    }
}

impl Slot {
    /// The module to put in the library, if the program has changed and is good.
    fn update(
        &mut self,
        program: Option<&Program>,
        kind: Kind,
        assets: &ShaderAssets,
    ) -> Option<String> {
        let compiled = match program.map(|program| assets.text(program)) {
            None => {
                *self = default();
                return None;
            }
            Some(Ok(text)) => {
                let text = text.filter(|&text| self.text.as_deref() != Some(text))?;
                self.text = Some(text.to_owned());
                compile(text, kind)
            }
            Some(Err(message)) => {
                self.text = None;
                Err(ProgramError {
                    line: 1,
                    column: 1,
                    message,
                })
            }
        };
        if let Err(error) = &compiled
            && self.error.as_ref() != Some(error)
        {
            warn!("The {} program has a mistake at {error}", kind.name());
        }
        self.error = compiled.as_ref().err().cloned();
        self.is_running |= compiled.is_ok();
        compiled.ok()
    }
}

pub(crate) fn compile_programs(
    mut commands: Commands,
    cameras: Query<(Entity, &Programs)>,
    marked: Query<(Entity, &ProgramErrors)>,
    mut libraries: ResMut<Libraries>,
    mut assets: ShaderAssets,
) {
    let has_programs = |(_, programs): &(Entity, &Programs)| {
        programs.vertex.is_some() || programs.fragment.is_some()
    };
    for loan in &mut libraries.0 {
        if !loan
            .camera
            .is_some_and(|camera| cameras.get(camera).is_ok_and(|item| has_programs(&item)))
        {
            (loan.camera, loan.slots) = default();
        }
    }
    for (camera, _) in marked
        .iter()
        .filter(|&(camera, _)| libraries.running(camera) == default())
    {
        commands.entity(camera).try_remove::<ProgramErrors>();
    }

    for (camera, programs) in cameras.iter().filter(has_programs) {
        let loan = libraries.lend(camera, &assets.files, &mut assets.shaders);
        let sources = [
            (&programs.vertex, Kind::Vertex),
            (&programs.fragment, Kind::Fragment),
        ];
        for (slot, (program, kind)) in loan.slots.iter_mut().zip(sources) {
            if let Some(module) = slot.update(program.as_ref(), kind, &assets) {
                let path = format!("program/{}_program.wgsl", kind.name());
                loan.running
                    .library
                    .set(&mut assets.shaders, &path, &module);
                loan.running.revision += 1;
            }
        }
        let [vertex, fragment] = &loan.slots;
        loan.running.has_vertex = vertex.is_running;
        loan.running.has_fragment = fragment.is_running;
        loan.running.parameters = programs.parameters;

        let errors = ProgramErrors {
            vertex: vertex.error.clone(),
            fragment: fragment.error.clone(),
        };
        let shown = marked.get(camera).ok().map(|(_, errors)| errors);
        if errors == default() && shown.is_some() {
            commands.entity(camera).try_remove::<ProgramErrors>();
        } else if errors != default() && shown != Some(&errors) {
            commands.entity(camera).try_insert(errors);
        }
    }
}
