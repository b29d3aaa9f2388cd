/* A folder of findings: raw/ holds cases as they were found, and findings/ their reductions. */
#ifndef FUZZ_FINDINGS_H
#define FUZZ_FINDINGS_H

#include "run/settings.h"

#include <jansson.h>

/* Reduces a case file into findings/, and gives the path there, or NULL if it does not fail.
 * Cases that fail in the same way, with the same functions and operators, share one file. */
const char *reduce_file(Arena *arena, const Settings *settings, const char *path);
/* Reduces everything in raw/. A case that no longer fails moves to unconfirmed/. */
void reduce_raw_findings(const Settings *settings);
/* Adds the folder's findings to the report, prints them, writes the JSON, and prints `summary`
 * last. Gives the exit status. */
int finish_report(const Settings *settings, json_t *report, const char *summary);

#endif
