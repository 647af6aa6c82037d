#include "render/warp_range.h"

#include "render/patches.h"

#include <math.h>
#include <string.h>

typedef struct {
    Sweep sweep;
    const PatchKernels *kernels;
    float (*ranges)[2][MAX_LANES]; // per worker and result, a cache line apart
} Collector;

static void widen_ranges(Sweep *sweep, const Patch *patch) {
    const Collector *collector = (Collector *)sweep;
    for (int axis = 0; axis < 2; axis++)
        collector->kernels->widen_range(patch, patch->results[axis],
                                        collector->ranges[patch->worker][axis]);
}

void measure_warp(Job *job, const Op *read, const Ruler rulers[2], float ranges[2][2]) {
    Program *program = &job->program;
    Op *displacements[2];
    for (int axis = 0; axis < 2; axis++)
        displacements[axis] = read->inputs[axis] ? read->inputs[axis] : op_constant(program, 0);
    Collector collector = {
        {tape_lay(program, displacements, 2, false), rulers, 1, .take = widen_ranges},
        .kernels = patch_kernels(program->isa)};
    int workers = sweep_workers(job, &collector.sweep);
    collector.ranges = arena_take(&program->arena, (size_t)workers * sizeof *collector.ranges);
    for (int axis = 0; axis < 2; axis++) {
        ranges[axis][0] = INFINITY, ranges[axis][1] = -INFINITY;
        for (int worker = 0; worker < workers; worker++)
            memcpy(collector.ranges[worker][axis], ranges[axis], sizeof ranges[axis]);
    }
    sweep_or_give_up(job, &collector.sweep);
    for (int axis = 0; axis < 2; axis++)
        for (int worker = 0; worker < workers; worker++) {
            ranges[axis][0] = fminf(ranges[axis][0], collector.ranges[worker][axis][0]);
            ranges[axis][1] = fmaxf(ranges[axis][1], collector.ranges[worker][axis][1]);
        }
}
