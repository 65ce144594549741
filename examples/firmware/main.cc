// Runs an embedded model in TFLite Micro, and holds each output against what `tflir run` computed.
// README.md says how to make model.h, model.cc and golden.h.

#include <cstring>

#include "golden.h"
#include "model.h"
#include "tensorflow/lite/micro/micro_interpreter.h"
#include "tensorflow/lite/micro/micro_log.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"
#include "tensorflow/lite/micro/system_setup.h"

namespace {

alignas(16) uint8_t arena[model_arena_bytes];

TfLiteStatus SelfTest() {
  static tflite::MicroMutableOpResolver<model_op_count> resolver;
  TF_LITE_ENSURE_STATUS(model_register_ops(resolver));
  tflite::MicroInterpreter interpreter(tflite::GetModel(model_tflite), resolver, arena,
                                       sizeof(arena));
  TF_LITE_ENSURE_STATUS(interpreter.AllocateTensors());

  for (int sample = 0; sample < GOLDEN_SAMPLE_COUNT; ++sample) {
    const auto& input = golden_input_0[sample];
    const auto& expected = golden_output_0[sample];
    std::memcpy(interpreter.input(0)->data.data, input, sizeof(input));
    TF_LITE_ENSURE_STATUS(interpreter.Invoke());
    if (std::memcmp(interpreter.output(0)->data.data, expected, sizeof(expected)) != 0) {
      MicroPrintf("sample %d differs", sample);
      return kTfLiteError;
    }
  }
  MicroPrintf("%d samples agree, in an arena of %u bytes", GOLDEN_SAMPLE_COUNT, model_arena_bytes);
  return kTfLiteOk;
}

}  // namespace

int main() {
  tflite::InitializeTarget();
  return SelfTest() == kTfLiteOk ? 0 : 1;
}
