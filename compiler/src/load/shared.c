/* Child processes and shared libraries, on POSIX systems. R's own dyn.load() would stop at about
 * 600 libraries, and its system() goes through a shell and cannot be polled. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr() and environ
#endif
#include "load/shared.h"

#include "host/glue.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void *own_library;

static const char *own_path(void) {
    Dl_info info;
    return dladdr((const void *)&own_library, &info) ? info.dli_fname : "";
}

void hold_own_library(void) {
    own_library = dlopen(own_path(), RTLD_NOW | RTLD_NOLOAD);
}

void *find_own_symbol(const char *name) {
    void *address = dlsym(own_library, name);
    return address ? address : dlsym(RTLD_DEFAULT, name);
}

bool is_global_symbol(const char *name) {
    return dlsym(RTLD_DEFAULT, name) != NULL;
}

SEXP own_library_path(void) {
    return Rf_mkString(own_path());
}

static const char *native_text(SEXP strings, int index) {
    return Rf_translateChar(STRING_ELT(strings, index));
}

SEXP start_process(SEXP command, SEXP log) {
    int count = Rf_length(command);
    char **words = (char **)R_alloc((size_t)count + 1, sizeof *words);
    for (int i = 0; i < count; i++) words[i] = (char *)native_text(command, i);
    words[count] = NULL;
    const char *log_path = native_text(log, 0);
    /* Looked up by name, because the link with libtcc redirects this variable to a copy. */
    char ***variables = dlsym(RTLD_DEFAULT, "environ");

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log_path, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    /* In a group of its own, a build outlives Ctrl-C at the console and can be ended as a whole. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t process;
    int failure = posix_spawn(&process, words[0], &files, &attributes, words, *variables);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (failure) Rf_error("could not run '%s': %s", words[0], strerror(failure));
    return Rf_ScalarInteger(process);
}

SEXP process_result(SEXP process) {
    int status = 0;
    pid_t ended = waitpid(Rf_asInteger(process), &status, WNOHANG);
    return ended == 0 ? R_NilValue : Rf_ScalarLogical(ended > 0 && status == 0);
}

SEXP stop_process(SEXP process) {
    pid_t id = Rf_asInteger(process);
    if (waitpid(id, NULL, WNOHANG) == 0) {
        kill(-id, SIGTERM);
        waitpid(id, NULL, 0);
    }
    return R_NilValue;
}

static void close_library(SEXP library) {
    if (R_ExternalPtrAddr(library)) dlclose(R_ExternalPtrAddr(library));
    R_ClearExternalPtr(library);
}

SEXP open_library(SEXP path) {
    SEXP library = PROTECT(R_MakeExternalPtr(NULL, R_NilValue, R_NilValue));
    R_RegisterCFinalizer(library, close_library);
    R_SetExternalPtrAddr(library, dlopen(native_text(path, 0), RTLD_NOW | RTLD_LOCAL));
    UNPROTECT(1);
    return R_ExternalPtrAddr(library) ? library : Rf_mkString(dlerror());
}

const void *library_symbol(SEXP library, const char *name) {
    return dlsym(R_ExternalPtrAddr(library), name);
}
