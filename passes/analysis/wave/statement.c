// Runs a kernel's statements on paper, for the lanes of one wave in lockstep. Where a test cannot
// be decided both arms run, and loops are cut short, so every reachable access is seen at least
// once and the time stays in proportion to the code.
#include "passes/analysis/wave/machine.h"

#include "frontend/support/name.h"

enum {
    MAX_TRIPS = 64,
    MAX_GUESSED_TRIPS = 8,
    MAX_LOOP_STEPS = 2000,
    MAX_SAMPLES = 16,
    GUESSED_ARGUMENT = 4096, // large, as most integer arguments are sizes and pitches
};

static WaveSite *find_site(Wave *wave, const Node *node, const Symbol *root) {
    WaveSites *here = map_get(&wave->sites_at, node);
    if (!here) {
        here = NEW(wave->cx, WaveSites);
        map_put(wave->cx, &wave->sites_at, node, here);
    }
    FOR_EACH (site, here)
        if ((*site)->root == root)
            return *site;
    WaveSite *site = NEW(wave->cx, WaveSite);
    *site = (WaveSite){.node = node, .root = root};
    VECTOR_PUSH(wave->cx, here, site);
    VECTOR_PUSH(wave->cx, &wave->sites, site);
    return site;
}

bool wave_traces(const Wave *wave, const Symbol *root) {
    return root && (root->type->kind == TYPE_POINTER ? root->type->element : root->type)->space ==
                       wave->space;
}

void wave_record(Wave *wave, const Node *node, const WaveValue *address, const Type *type,
                 bool writes) {
    if (!wave_traces(wave, address->root) || !wave->active || (wave->active & ~address->known) ||
        type_size(type) <= 0)
        return;
    WaveSite *site = find_site(wave, node, address->root);
    site->bytes = type_size(type);
    site->writes = writes;
    site->has_guessed_stride |= address->has_guessed_stride;
    if (++site->runs > MAX_SAMPLES)
        return;
    WaveSample sample = {.active = wave->active};
    for (int lane = 0; lane < WAVE_MAX_LANES; lane++)
        sample.offset[lane] = address->lanes[lane];
    VECTOR_PUSH(wave->cx, &site->samples, sample);
}

static void execute(Wave *wave, const Node *statement);

static void execute_declaration(Wave *wave, const Node *declaration) {
    FOR_EACH_CHILD (variable, declaration) {
        if (variable->kind != NODE_VARIABLE || !variable->symbol)
            continue;
        WaveValue value = wave_evaluate(wave, variable->children[VARIABLE_INITIALIZER]);
        const Type *type = variable->symbol->type;
        if (type->kind != TYPE_ARRAY && type->space == SPACE_PRIVATE)
            wave_assign(wave, variable->symbol, value);
    }
}

// Lanes that go both ways forget what the first arm did to the values that they knew.
static void execute_then(Wave *wave, const Node *arm, LaneMask undecided) {
    size_t first_change = wave->changes.count;
    wave->undecided += undecided != 0;
    execute(wave, arm);
    wave->undecided -= undecided != 0;
    while (undecided && wave->changes.count > first_change) {
        const WaveChange *change = &wave->changes.items[--wave->changes.count];
        wave_blend(change->variable, &change->old, undecided & change->old.known);
    }
}

static void execute_if(Wave *wave, const Node *statement) {
    WaveFork fork = wave_fork(wave, statement->children[IF_CONDITION]);
    wave->active = fork.taken;
    execute_then(wave, statement->children[IF_THEN], fork.taken & fork.skipped);
    LaneMask after_then = wave->active;
    wave->active = fork.skipped;
    execute(wave, statement->children[IF_ELSE]);
    wave->active |= after_then;
}

static void execute_loop(Wave *wave, const Node *loop) {
    WaveFrame *frame = wave->frame;
    LaneMask outer_broken = frame->broken, outer_continued = frame->continued;
    frame->broken = 0;
    if (loop->kind == NODE_FOR)
        execute(wave, loop->children[FOR_INIT]);
    int64_t last_step = wave->steps + MAX_LOOP_STEPS;
    for (int trip = 0, limit = MAX_TRIPS; trip < limit && wave->active && wave->steps < last_step;
         trip++) {
        if (loop_condition(loop) && (loop->kind != NODE_DO || trip > 0)) {
            WaveFork fork = wave_fork(wave, loop_condition(loop));
            limit = fork.taken & fork.skipped ? MAX_GUESSED_TRIPS : limit;
            frame->broken |= fork.skipped;
            wave->active = fork.taken;
        }
        frame->continued = 0;
        execute(wave, loop_body(loop));
        wave->active |= frame->continued;
        if (loop->kind == NODE_FOR)
            wave_evaluate(wave, loop->children[FOR_STEP]);
    }
    wave->active |= frame->broken;
    frame->broken = outer_broken;
    frame->continued = outer_continued;
}

// Every lane enters every case.
static void execute_switch(Wave *wave, const Node *statement) {
    WaveFrame *frame = wave->frame;
    LaneMask outer_broken = frame->broken, outer_at_switch = frame->at_switch;
    wave_evaluate(wave, statement->children[SWITCH_VALUE]);
    frame->at_switch = wave->active;
    execute(wave, statement->children[SWITCH_BODY]);
    wave->active = frame->at_switch;
    frame->broken = outer_broken;
    frame->at_switch = outer_at_switch;
}

static void leave(Wave *wave, LaneMask *destination) {
    *destination |= wave->active;
    wave->active = 0;
}

// A goto is ignored: its lanes run on.
static void execute(Wave *wave, const Node *statement) {
    WaveFrame *frame = wave->frame;
    if (node_is(statement, NODE_CASE) || node_is(statement, NODE_DEFAULT))
        wave->active |= frame->at_switch;
    if (!statement || !wave->active)
        return;
    wave->steps++;
    if (statement->kind == NODE_DECLARATION) {
        execute_declaration(wave, statement);
    } else if (statement->kind == NODE_EXPRESSION) {
        wave_evaluate(wave, statement->children[OPERAND]);
    } else if (statement->kind == NODE_IF) {
        execute_if(wave, statement);
    } else if (node_is_loop(statement)) {
        execute_loop(wave, statement);
    } else if (statement->kind == NODE_SWITCH) {
        execute_switch(wave, statement);
    } else if (statement->kind == NODE_BREAK || statement->kind == NODE_CONTINUE) {
        leave(wave, statement->kind == NODE_BREAK ? &frame->broken : &frame->continued);
    } else if (statement->kind == NODE_RETURN) {
        WaveValue value = wave_evaluate(wave, statement->children[OPERAND]);
        wave_blend(&frame->result, &value, wave->active);
        leave(wave, &frame->returned);
    } else {
        FOR_EACH_CHILD (child, statement)
            if (node_is_statement(child))
                execute(wave, child);
    }
}

WaveValue wave_run_function(Wave *wave, const Node *function) {
    WaveFrame frame = {0}, *caller = wave->frame;
    LaneMask entered = wave->active;
    wave->frame = &frame;
    execute(wave, function->children[FUNCTION_BODY]);
    wave->frame = caller;
    wave->active = entered;
    return frame.result;
}

static WaveValue argument_value(const Symbol *parameter, const LaunchHint *hint) {
    if (parameter->type->kind == TYPE_POINTER) {
        WaveValue pointer = wave_uniform(0, false);
        pointer.root = parameter;
        return pointer;
    }
    const ArgumentHint hinted = hint_argument(hint, parameter->name->text);
    return wave_uniform(hinted.has_value ? hinted.value : GUESSED_ARGUMENT, !hinted.has_value);
}

static void run_kernel(Wave *wave, const Node *kernel, int64_t first_item, int lanes,
                       const LaunchHint *hint) {
    int64_t remaining = group_items(wave->shape) - first_item;
    wave->first_item = first_item;
    wave->active = ALL_LANES >> (WAVE_MAX_LANES - (remaining < lanes ? remaining : lanes));
    wave->variables = (Map){0};
    wave->steps = 0;
    Nodes parameters = function_parameters(wave->cx, kernel);
    FOR_EACH (parameter, &parameters)
        wave_assign(wave, (*parameter)->symbol, argument_value((*parameter)->symbol, hint));
    wave_run_function(wave, kernel);
}

static bool has_rows(const WaveSites *sites) {
    FOR_EACH (site, sites)
        if ((*site)->root->type->element && (*site)->root->type->element->kind == TYPE_ARRAY)
            return true;
    return false;
}

WaveSites wave_trace(Context *cx, const Node *kernel, AddressSpace space, const GroupShape *shape,
                     int lanes, const LaunchHint *hint) {
    lanes = lanes < 1 ? 1 : lanes > WAVE_MAX_LANES ? WAVE_MAX_LANES : lanes;
    Wave wave = {.cx = cx, .shape = shape, .space = space};
    run_kernel(&wave, kernel, 0, lanes, hint);
    int64_t last_wave = (group_items(shape) - 1) / lanes;
    // The highest ids are the ones that run past a row.
    if (last_wave > 0 && has_rows(&wave.sites))
        run_kernel(&wave, kernel, last_wave * lanes, lanes, hint);
    return wave.sites;
}
