// Written by `tflir run`. Run that again instead of editing this file.

#ifndef VECTORS_SAMPLES_H_
#define VECTORS_SAMPLES_H_

#include <math.h>
#include <stdint.h>

// Each array has a row for each sample. A model with state needs them in this order.
#define VECTORS_SAMPLE_COUNT 2

// "x", INT8[4]
#define VECTORS_INPUT_0_SIZE 4
#define VECTORS_INPUT_0_SCALE 0.25f
#define VECTORS_INPUT_0_ZERO_POINT (-4)
static const int8_t vectors_input_0[VECTORS_SAMPLE_COUNT][VECTORS_INPUT_0_SIZE] = {
  {-128, -4, 0, 127},
  {1, 2, 3, 4},
};

// "y\n#error\\", FLOAT32[3]
#define VECTORS_INPUT_1_SIZE 3
static const float vectors_input_1[VECTORS_SAMPLE_COUNT][VECTORS_INPUT_1_SIZE] = {
  {NAN, -INFINITY, -0.0f},
  {1e-45f, 0.1f, 3e38f},
};

// "real", FLOAT32[4]
#define VECTORS_OUTPUT_0_SIZE 4
static const float vectors_output_0[VECTORS_SAMPLE_COUNT][VECTORS_OUTPUT_0_SIZE] = {
  {-31.0f, 0.0f, 1.0f, 32.75f},
  {1.25f, 1.5f, 1.75f, 2.0f},
};

// "y\n#error\\", FLOAT32[3]
#define VECTORS_OUTPUT_1_SIZE 3
static const float vectors_output_1[VECTORS_SAMPLE_COUNT][VECTORS_OUTPUT_1_SIZE] = {
  {NAN, -INFINITY, -0.0f},
  {1e-45f, 0.1f, 3e38f},
};

#endif  // VECTORS_SAMPLES_H_
