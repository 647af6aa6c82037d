// Measures the distribution of a value, for statistics.
#pragma once

#include "compile/lower.h"

// `surveyor` is a Job's.
void survey(Surveyor *surveyor, Op *op, const double pitch[2], Distribution *distribution);
