/* The IR as text. */
#include "ir/ir.h"

#include <inttypes.h>

static void print_operand(Text *out, const Node *node) {
    if (node->op != OP_CONST) {
        text_format(out, "%%%d", node->id);
    } else if (node->type == TYPE_DOUBLE) {
        text_format(out, "%.17g", node->real);
    } else if (node->type == TYPE_TEXT && node->text) {
        text_add(out, quoted_for_c(out->arena, node->text));
    } else if (node->type == TYPE_BOOL) {
        text_add(out, node->integer ? "true" : "false");
    } else if (node->type != TYPE_INT || node->integer == NA_INT) {
        text_add(out, node->type == TYPE_INT ? "NA" : "none");
    } else {
        text_format(out, "%" PRId64, node->integer);
    }
}

static void print_attributes(Text *out, const Node *node) {
    static const char *const LABELS[] = {"", " fold", " materialize"};
    static const char *const ACTIONS[] = {"warn", "fail", "replay"};
    switch (node->op) {
    case OP_PARAM:
    case OP_INPUT:
    case OP_INDEX:
    case OP_PART: text_format(out, " %" PRId64, node->integer); break;
    case OP_CALL: text_format(out, " %s", node->callee->name); break;
    case OP_INVOKE: text_format(out, " %s", node->function->name); break;
    case OP_GET:
    case OP_SET: text_format(out, " $%d", node->var->id); break;
    case OP_EXIT: text_format(out, " @%d", node->target->id); break;
    case OP_CHECK:
        text_format(out, " %s:%s", ACTIONS[node->action->kind], node->action->rule);
        break;
    case OP_LOOP:
        text_format(out, "%s%s%s%s", LABELS[node->marks.label], node->lanes ? " lanes" : "",
                    node->marks.threads ? " threads" : "", node->marks.checked ? " checked" : "");
        break;
    default: break;
    }
    if (node->op >= OP_ALLOC && node->op <= OP_PRODUCER)
        text_format(out, " <%s>", element_name(node->element));
}

static void print_region(Text *out, const Region *region, int indent) {
    EACH_CHILD(node, region) {
        text_format(out, "%*s", indent, "");
        if (node->type != TYPE_VOID) {
            text_format(out, "%%%d: %s = ", node->id, type_name(node->type));
        } else if (node->op == OP_BLOCK || node->op == OP_LOOP) {
            text_format(out, "@%d: ", node->id);
        }
        text_add(out, op_name(node->op));
        print_attributes(out, node);
        for (int i = 0; i < node->count; i++) {
            text_add(out, i ? ", " : " ");
            if (i && node->op == OP_LOOP) text_format(out, "$%d = ", node->vars.items[i - 1]->id);
            print_operand(out, node->args[i]);
        }
        if (node->name) text_format(out, "  # %s", quoted_for_c(out->arena, node->name));
        text_add(out, "\n");
        if (node->body) print_region(out, node->body, indent + 2);
        if (node->other && node->other->first) {
            text_format(out, "%*s%s\n", indent, "", node->op == OP_IF ? "else" : "on trouble");
            print_region(out, node->other, indent + 2);
        }
    }
}

void print_function(Text *out, const Function *function) {
    text_format(out, "function %s\n", function->name);
    print_region(out, function->body, 2);
}
