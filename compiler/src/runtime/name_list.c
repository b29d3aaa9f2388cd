/* The names of a vector, so that one used as a dictionary is searched and grown in constant time.
 *
 * A list never changes its names, but a longer list may share its strings and write past their
 * end, if none has done so before. Lists that share strings may share an index of them too. */
#include "call.h"

#include <string.h>

enum { TQ_LEAST_INDEXED_NAMES = 32, TQ_SCANS_BEFORE_INDEXING = 4 };

/* The data of a buffer of three objects, so that tq_free() releases them. */
typedef struct tq_name_list {
    tq_ref *boxed;   /* made when needed if there are `strings` */
    tq_ref *strings; /* or NULL; its spare room holds null pointers */
    tq_ref *index;   /* or NULL; a tq_name_index */
    int count, scans;
} tq_name_list;

typedef struct tq_name_index {
    size_t mask;
    int covered;     /* how many names are in it */
    int positions[]; /* of each string's first use, by its hash; 0 where empty */
} tq_name_index;

static tq_ref *new_name_list(tq_call *call, tq_name_list contents) {
    tq_held *held = tq_new_scratch(call, sizeof contents);
    held->type = TQ_OBJECT;
    held->length = 3;
    *(tq_name_list *)held->ref.data = contents;
    return &held->ref;
}

tq_ref *tq_names_from(tq_call *call, tq_ref *boxed) {
    if (!boxed) return NULL;
    return new_name_list(call, (tq_name_list){.boxed = boxed, .count = (int)tq_length_of(boxed)});
}

tq_int tq_name_count(tq_ref *names) {
    return names ? ((tq_name_list *)names->data)->count : 0;
}

const SEXP *tq_name_strings(tq_ref *names) {
    if (tq_name_count(names) == 0) return NULL;
    const tq_name_list *list = names->data;
    return list->strings ? list->strings->data : STRING_PTR_RO(tq_object_of(list->boxed));
}

tq_ref *tq_boxed_names(tq_call *call, tq_ref *names) {
    if (!names) return NULL;
    tq_name_list *list = names->data;
    if (!list->boxed) list->boxed = tq_box(call, list->strings, list->count, TQ_STRING, NULL, 0);
    return list->boxed;
}

static bool has_room_for(const tq_name_list *list, tq_int count) {
    return list->strings && list->strings->writable >= count &&
           !((SEXP *)list->strings->data)[list->count];
}

static tq_ref *roomier_strings(tq_call *call, const tq_name_list *list, tq_int count) {
    tq_int capacity = count < TQ_INT_MAX / 2 ? count + count / 2 : count;
    tq_ref *strings = tq_alloc(call, TQ_STRING, capacity, 0);
    memset(strings->data, 0, (size_t)capacity * sizeof(SEXP));
    if (!list || list->count == 0) return strings;
    tq_ref *old =
        list->strings ? tq_retained(list->strings) : tq_elements_of(call, list->boxed, TQ_STRING);
    memcpy(strings->data, old->data, (size_t)list->count * sizeof(SEXP));
    tq_release(call, old);
    return strings;
}

tq_ref *tq_names_extended(tq_call *call, tq_ref *names, tq_int count, tq_string last) {
    const tq_name_list *list = names ? names->data : NULL;
    tq_name_list longer = {.count = (int)count};
    if (list && has_room_for(list, count)) {
        longer.strings = tq_retained(list->strings);
        longer.index = tq_retained(list->index);
        longer.scans = list->scans;
    } else {
        longer.strings = roomier_strings(call, list, count);
    }
    SEXP *strings = longer.strings->data;
    for (tq_int i = tq_name_count(names); i < count - 1; i++) strings[i] = R_BlankString;
    strings[count - 1] = last;
    return new_name_list(call, longer);
}

static int *place_in_index(tq_name_index *index, const SEXP *strings, SEXP name) {
    size_t place = tq_hash_of_string(name) & index->mask;
    while (index->positions[place] && strings[index->positions[place] - 1] != name)
        place = (place + 1) & index->mask;
    return &index->positions[place];
}

static tq_ref *empty_name_index(tq_call *call, tq_int capacity) {
    size_t size = 1;
    while (size < 2 * (size_t)capacity) size *= 2;
    size_t bytes = sizeof(tq_name_index) + size * sizeof(int);
    tq_held *held = tq_new_scratch(call, bytes);
    tq_name_index *index = memset(held->ref.data, 0, bytes);
    index->mask = size - 1;
    return &held->ref;
}

tq_int tq_scan_names(const SEXP *strings, tq_int count, tq_string name) {
    if (name == NA_STRING || name == R_BlankString) return 0;
    bool has_one_spelling = tq_is_ascii(name);
    for (tq_int i = 0; i < count; i++)
        if (strings[i] == name || (!has_one_spelling && tq_string_equal(name, strings[i])))
            return i + 1;
    return 0;
}

tq_int tq_find_name(tq_call *call, tq_ref *names, tq_string name) {
    if (!names) return 0;
    tq_name_list *list = names->data;
    const SEXP *strings = tq_name_strings(names);
    if (list->count < TQ_LEAST_INDEXED_NAMES || name == NA_STRING || name == R_BlankString ||
        !tq_is_ascii(name) || (!list->index && list->scans++ < TQ_SCANS_BEFORE_INDEXING))
        return tq_scan_names(strings, list->count, name);
    if (!list->index)
        list->index = empty_name_index(call, list->strings ? list->strings->writable : list->count);
    tq_name_index *index = list->index->data;
    for (; index->covered < list->count; index->covered++) {
        int *place = place_in_index(index, strings, strings[index->covered]);
        if (!*place) *place = index->covered + 1;
    }
    int position = *place_in_index(index, strings, name);
    return position <= list->count ? position : 0;
}
