//! Import, export and text, through the library and the command. One binary, to link only once.

#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "cli")]
mod command;
mod edited_text;
mod every_edit;
mod flatbuffer;
mod flawed_files;
mod foreign_text;
mod format_v1;
mod ignored_text;
mod indexed_metadata;
mod ir;
#[cfg(feature = "cli")]
mod kept_inputs;
#[cfg(feature = "cli")]
mod linked_weights;
#[cfg(feature = "cli")]
mod long_functions;
mod long_names;
mod new_fields;
#[cfg(feature = "cli")]
mod output_files;
mod parsing;
mod printing;
mod refusal;
mod round_trip;
mod rules;
#[cfg(feature = "cli")]
mod translate;
mod unknown_fields;
mod wrong_files;
