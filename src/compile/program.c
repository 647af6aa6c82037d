#include "compile/program.h"

#include "base/hash.h"

#include <math.h>

enum { MAX_SUSPECTS = 64 };

void too_many_operations(Program *program) {
    GIVE_UP(program, program->site,
            "the recipe needs more than 1,000,000 operations, which is the limit (nested "
            "fractals multiply their octaves)");
}

static Op *intern(Program *program, const Op *op, size_t params_size) {
    Op *known = table_find(&program->ops, op->hash);
    if (known) return known;
    if (op->code < OP_COUNT && ++program->operations > MAX_OPERATIONS) too_many_operations(program);
    known = arena_copy(&program->arena, op, sizeof *op);
    known->site = program->site;
    if (params_size) known->params = arena_copy(&program->arena, op->params, params_size);
    table_add(&program->arena, &program->ops, op->hash, known);
    return known;
}

Op *op_constant(Program *program, double value) {
    Op op = {.code = OP_CONSTANT, .constant = (float)value};
    op.hash = hash_double(OP_CONSTANT, op.constant);
    return intern(program, &op, 0);
}

// Constants go through the kernels, so that folding never changes a result. One that is not finite
// stays an operation, whose line can be reported.
static Op *folded(Program *program, const Op *op, int which) {
    if (op->depends || op->code == OP_raster) return NULL;
    static const double origin[TILE_COLUMNS];
    _Alignas(VECTOR_ALIGN) float scratch[AXES + 3][MAX_LANES] = {0};
    Step step = {.params = op->params};
    step.out[which].place = AXES + 1;
    step.in[WEIGHT].place = AXES + 2;
    scratch[AXES + 2][0] = 1;
    for (unsigned i = 0; i < AXES; i++) {
        if (!op->inputs[i]) continue;
        if (op->inputs[i]->code != OP_CONSTANT) return NULL;
        step.in[i].place = i + 1;
        scratch[i + 1][0] = op->inputs[i]->constant;
    }
    Tile tile = {scratch[0], {origin, origin, origin, origin}, .columns = 1, .rows = 1};
    op_types[op->code].kernels[program->isa](&step, &tile);
    return isfinite(scratch[AXES + 1][0]) ? op_constant(program, scratch[AXES + 1][0]) : NULL;
}

static uint8_t reading_depends(const Reading *reading) {
    uint8_t depends = 0;
    for (int axis = 0; axis < reading->dims; axis++) {
        const double *per = reading->axes[axis].per;
        if (per[0] != 0) depends |= ON_X;
        if (per[1] != 0) depends |= ON_Y;
        if (per[2] != 0 || per[3] != 0) depends |= ON_DEPTH;
    }
    return depends;
}

Op *op_with_params(Program *program, OpCode code, Op *const inputs[AXES], const void *params,
                   size_t size, uint64_t hash) {
    Op op = {.code = code, .params = params, .hash = hash_join(hash, code)};
    if (params && op_is_reading(code)) op.depends = reading_depends(params);
    for (int i = 0; i < AXES; i++) {
        Op *input = op.inputs[i] = inputs[i];
        if (!input) continue;
        op.hash = hash_join(op.hash, input->hash + (uint64_t)i);
        op.depends |= input->depends;
        if (input->height >= op.height) op.height = input->height + 1;
    }
    Op *constant = op_has_several_results(code) ? NULL : folded(program, &op, 0);
    return constant ? constant : intern(program, &op, size);
}

Op *op_maths(Program *program, OpCode code, Op *a, Op *b, Op *c) {
    return op_with_params(program, code, (Op *[AXES]){a, b, c}, NULL, 0, 0);
}

Op *op_result(Program *program, Op *op, int which) {
    Op *constant = folded(program, op, which);
    if (constant) return constant;
    Op result = {.code = OP_RESULT,
                 .inputs = {op},
                 .which = (uint8_t)which,
                 .depends = op->depends,
                 .height = op->height,
                 .hash = hash_join(op->hash, (uint64_t)which)};
    return intern(program, &result, 0);
}

static bool same_site(Site a, Site b) { return a.file == b.file && a.line == b.line; }

bool suspect_seam(Program *program, Site site, const char *cause) {
    bool known = program->suspects.count == MAX_SUSPECTS;
    for (size_t i = 0; i < program->suspects.count; i++)
        known |= same_site(program->suspects.items[i].site, site);
    Suspect suspect = {site, cause};
    if (!known) LIST_ADD(&program->arena, program->suspects, suspect);
    return program->open_borders && (!program->open_only || same_site(*program->open_only, site));
}
