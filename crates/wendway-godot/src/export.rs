//! Puts `.wway` files into exported games. Godot leaves out files that are not resources, unless it is told.

use godot::classes::{
    DirAccess, EditorExportPlugin, EditorPlugin, FileAccess, IEditorExportPlugin, IEditorPlugin,
};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct WendwayEditorPlugin {
    exporter: Option<Gd<WendwayExportPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for WendwayEditorPlugin {
    fn enter_tree(&mut self) {
        let exporter = self.exporter.insert(WendwayExportPlugin::new_gd()).clone();
        self.base_mut().add_export_plugin(&exporter);
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorExportPlugin)]
struct WendwayExportPlugin {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for WendwayExportPlugin {
    fn get_name(&self) -> GString {
        "Wendway".into()
    }

    fn export_begin(
        &mut self,
        _features: PackedStringArray,
        _is_debug: bool,
        _path: GString,
        _flags: u32,
    ) {
        let mut folders = vec![GString::from("res://")];
        while let Some(folder) = folders.pop() {
            if FileAccess::file_exists(&folder.path_join(".gdignore")) {
                continue;
            }
            let inner = DirAccess::get_directories_at(&folder);
            folders.extend(inner.as_slice().iter().map(|name| folder.path_join(name)));
            let files = DirAccess::get_files_at(&folder);
            for name in files.as_slice().iter().filter(|name| name.ends_with(".wway")) {
                let path = folder.path_join(name);
                self.base_mut().add_file(&path, &FileAccess::get_file_as_bytes(&path), false);
            }
        }
    }

    // The bindings require these three. The engine calls them only for a plug-in that asks to customize.

    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}
