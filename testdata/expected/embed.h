// Written by `tflir embed`. Run that again instead of editing this file.

#ifndef TINY_TFLITE_H_
#define TINY_TFLITE_H_

#ifdef __cplusplus
extern "C" {
#endif

// The model, for tflite::GetModel.
extern const unsigned char tiny_tflite[];
extern const unsigned int tiny_tflite_len;

#ifdef __cplusplus
}

constexpr unsigned int tiny_op_count = 1;

// Enough for the reference kernels, on a 32-bit or a 64-bit processor. A vendor's kernels, and
// your own, can need more.
constexpr unsigned int tiny_arena_bytes = 1648;

// Unless this is 0, the interpreter needs what this call returns:
//
//   tflite::MicroResourceVariables::Create(allocator, tiny_resource_variable_count)
constexpr int tiny_resource_variable_count = 0;

// Registers the model's ops, and returns kTfLiteOk or the first failure:
//
//   static tflite::MicroMutableOpResolver<tiny_op_count> resolver;
//   TF_LITE_ENSURE_STATUS(tiny_register_ops(resolver));
template <typename Resolver>
auto tiny_register_ops(Resolver& resolver) {
  auto status = resolver.AddAdd();
  return status;
}
#endif

#endif  // TINY_TFLITE_H_
