//! The names of metadata entries that have a meaning to this crate.

pub const MIN_RUNTIME_VERSION: &str = "min_runtime_version";
pub const CONTROL_DEPENDENCIES: &str = "model_control_dependencies";
pub const DEBUG_METADATA: &str = "debug_metadata";
pub const KEEP_STABLEHLO_CONSTANT: &str = "keep_stablehlo_constant";
pub const REDUCED_PRECISION: &str = "reduced_precision_support";
pub const BUFFER_LOCATION: &str = "buffer_location";
pub const COMPRESSION: &str = "COMPRESSION_METADATA";
pub const MODEL_CARD: &str = "TFLITE_METADATA";
pub const OFFLINE_MEMORY_ALLOCATION: &str = "OfflineMemoryAllocation";
