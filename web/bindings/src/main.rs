//! Writes a compiled module for the site, with the script through which a worker calls it.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    let [_, compiled, folder, name] = &arguments[..] else {
        return Err("give the compiled module, the folder to write to, and a name".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).out_name(name);
    bindgen.typescript(true).remove_name_section(true);
    Ok(bindgen.web(true)?.generate(folder)?)
}
