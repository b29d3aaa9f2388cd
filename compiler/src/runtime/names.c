/* The names and dimnames that subscripts, growth and c() give, and look-up by name. */
#include "call.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static tq_ref *selected_strings(tq_call *call, const SEXP *strings, tq_int length,
                                tq_ref *positions, tq_int count) {
    tq_ref *selected = tq_new_vector(call, TQ_STRING, count);
    const int *at = positions->data;
    for (tq_int i = 0; i < count; i++) {
        bool inside = at[i] >= 1 && at[i] <= length;
        SET_STRING_ELT(tq_object_of(selected), i, inside ? strings[at[i] - 1] : NA_STRING);
    }
    return selected;
}

static tq_ref *selected_names(tq_call *call, SEXP names, tq_ref *positions, tq_int count) {
    if (names == R_NilValue || !positions) return tq_hold(call, names);
    return selected_strings(call, STRING_PTR_RO(names), XLENGTH(names), positions, count);
}

/* Consumes `boxed`. */
static tq_ref *just_names(tq_call *call, tq_ref *boxed) {
    return tq_new_attributes(call, tq_names_from(call, boxed), NULL, NULL);
}

tq_ref *tq_attributes_select(tq_call *call, tq_ref *attributes, tq_ref *positions, tq_int count) {
    tq_ref *names = tq_part_of(attributes, TQ_PART_NAMES);
    if (!names || !positions) return tq_attributes_keep(call, attributes, TQ_NAMES);
    return just_names(call, selected_strings(call, tq_name_strings(names), tq_name_count(names),
                                             positions, count));
}

typedef struct tq_axis {
    tq_ref *positions;
    tq_int count;
    SEXP names; /* of the whole axis; NULL if nothing is selected */
    bool stays;
} tq_axis;

/* A vector takes the names of its one long axis; a single element, of its only named one. */
static tq_ref *names_after_drop(tq_call *call, const tq_axis *axes, int rank, bool is_single) {
    const tq_axis *chosen = NULL;
    for (int axis = 0; axis < rank; axis++) {
        if (axes[axis].names == R_NilValue || !(is_single || axes[axis].stays)) continue;
        if (chosen) return NULL;
        chosen = &axes[axis];
    }
    return chosen ? selected_names(call, chosen->names, chosen->positions, chosen->count) : NULL;
}

static tq_ref *dimnames_after_drop(tq_call *call, SEXP dimnames, const tq_axis *axes, int rank,
                                   int new_rank) {
    bool any_named = false;
    for (int axis = 0; axis < rank; axis++)
        any_named |= axes[axis].stays && axes[axis].names != R_NilValue;
    if (!any_named && new_rank < rank) return NULL;
    SEXP labels = Rf_getAttrib(dimnames, R_NamesSymbol);
    tq_ref *list = tq_new_vector(call, TQ_OBJECT, new_rank);
    tq_ref *new_labels = labels == R_NilValue ? NULL : tq_new_vector(call, TQ_STRING, new_rank);
    for (int axis = 0, place = 0; axis < rank; axis++) {
        const tq_axis *from = &axes[axis];
        if (!from->stays) continue;
        tq_ref *names = selected_names(call, from->names, from->positions, from->count);
        SET_VECTOR_ELT(tq_object_of(list), place, tq_object_of(names));
        tq_release(call, names);
        if (new_labels) SET_STRING_ELT(tq_object_of(new_labels), place, STRING_ELT(labels, axis));
        place++;
    }
    Rf_setAttrib(tq_object_of(list), R_NamesSymbol, tq_object_of(new_labels));
    tq_held_of(list)->bare = !new_labels;
    tq_release(call, new_labels);
    return list;
}

tq_ref *tq_attributes_select_axes(tq_call *call, tq_ref *attributes, tq_int drop, tq_int rank,
                                  ...) {
    tq_ref *held_dimnames = tq_part_of(attributes, TQ_PART_DIMNAMES);
    if (!held_dimnames || tq_length_of(held_dimnames) != rank) return NULL;
    SEXP dimnames = tq_object_of(held_dimnames);
    tq_axis axes[rank];
    int new_rank = 0;
    bool is_empty = false;
    va_list selectors;
    va_start(selectors, rank);
    for (int axis = 0; axis < rank; axis++) {
        tq_axis *to = &axes[axis];
        to->positions = va_arg(selectors, tq_ref *);
        to->count = va_arg(selectors, tq_int);
        to->names = to->count ? VECTOR_ELT(dimnames, axis) : R_NilValue;
        to->stays = !drop || to->count != 1;
        new_rank += to->stays;
        is_empty |= to->count == 0;
    }
    va_end(selectors);
    if (new_rank > 1 || new_rank == rank)
        return tq_new_attributes(
            call, NULL, dimnames_after_drop(call, dimnames, axes, (int)rank, new_rank), NULL);
    if (is_empty) return NULL;
    return just_names(call, names_after_drop(call, axes, (int)rank, new_rank == 0));
}

tq_ref *tq_attributes_name_last(tq_call *call, tq_ref *attributes, tq_int length, tq_int new_length,
                                tq_string name) {
    if (new_length <= length) return tq_retained(attributes);
    tq_ref *names = tq_part_of(attributes, TQ_PART_NAMES);
    return tq_new_attributes(call, tq_names_extended(call, names, new_length, name), NULL,
                             tq_retained(tq_part_of(attributes, TQ_PART_OTHERS)));
}

tq_ref *tq_attributes_grow(tq_call *call, tq_ref *attributes, tq_int length, tq_int new_length) {
    if (new_length <= length || tq_part_of(attributes, TQ_PART_NAMES))
        return tq_attributes_name_last(call, attributes, length, new_length, R_BlankString);
    return tq_attributes_keep(call, attributes, TQ_OTHER_ATTRIBUTES);
}

/* c(a = c(x = 1, 2)) is named a.x, a2; c(a = 1) is named a. */
static SEXP tagged_name(const char *tag, SEXP name, tq_int position, tq_int count) {
    if (name == R_BlankString && count == 1) return Rf_mkCharCE(tag, CE_UTF8);
    const void *watermark = vmaxget();
    const char *suffix = Rf_translateCharUTF8(name);
    size_t size = strlen(tag) + strlen(suffix) + sizeof "2147483647";
    char *text = R_alloc(size, 1);
    if (name == R_BlankString)
        snprintf(text, size, "%s%d", tag, (int)position);
    else
        snprintf(text, size, "%s.%s", tag, suffix);
    SEXP joined = Rf_mkCharCE(text, CE_UTF8);
    vmaxset(watermark);
    return joined;
}

typedef struct tq_piece {
    const char *tag;
    tq_ref *names;
    tq_int length;
} tq_piece;

tq_ref *tq_attributes_concatenate(tq_call *call, tq_int parts, ...) {
    if (parts == 0) return NULL;
    tq_piece pieces[parts];
    tq_int total = 0;
    bool any_named = false;
    va_list operands;
    va_start(operands, parts);
    for (tq_piece *piece = pieces; piece < pieces + parts; piece++) {
        piece->tag = va_arg(operands, const char *);
        piece->names = tq_part_of(va_arg(operands, tq_ref *), TQ_PART_NAMES);
        piece->length = va_arg(operands, tq_int);
        if (piece->length < 0 && piece != pieces) continue; /* R ignores the tag of a later NULL */
        total += piece->length < 0 ? 0 : piece->length;
        any_named |= piece->tag || piece->names;
    }
    va_end(operands);
    if (!any_named || total == 0) return NULL;
    if (total > TQ_INT_MAX) tq_bail(call, "a long vector", -1);
    tq_ref *names = tq_new_vector(call, TQ_STRING, total);
    tq_int offset = 0;
    for (const tq_piece *piece = pieces; piece < pieces + parts; piece++) {
        const SEXP *strings = tq_name_strings(piece->names);
        for (tq_int i = 0; i < piece->length; i++) {
            SEXP name = strings ? strings[i] : R_BlankString;
            if (piece->tag && *piece->tag)
                name = tagged_name(piece->tag, name, i + 1, piece->length);
            SET_STRING_ELT(tq_object_of(names), offset++, name);
        }
    }
    return just_names(call, names);
}

tq_int tq_name_position(tq_call *call, tq_ref *attributes, tq_int axis, tq_string name) {
    if (axis < 0) return tq_find_name(call, tq_part_of(attributes, TQ_PART_NAMES), name);
    tq_ref *dimnames = tq_part_of(attributes, TQ_PART_DIMNAMES);
    if (axis >= tq_length_of(dimnames)) return 0;
    SEXP names = VECTOR_ELT(tq_object_of(dimnames), axis);
    return names == R_NilValue ? 0 : tq_scan_names(STRING_PTR_RO(names), XLENGTH(names), name);
}
