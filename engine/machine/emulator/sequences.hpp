// Sequences of instructions that get one handler, and so one dispatch. They were chosen from the
// pairs that run most often. The instructions themselves stay as they are, so a jump into the
// middle of a sequence still works, and nothing but the emulator knows of them.
#pragma once

// clang-format off
#define ORRERY_SEQUENCES(TWO, THREE) \
  TWO(Field, Field) THREE(IfList, Field, Field)
// clang-format on
