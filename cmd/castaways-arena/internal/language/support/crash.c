// Linked into C and C++ players, so that a crash says where it happened. It is valid in both.
#include <backtrace.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

// The build gives this name to the folder of the player's own sources.
static const char own_folder[] = "/own/";

enum { most_frames = 30 };

static void ignore_error(void *data, const char *message, int number) {}

// print_frame allocates nothing, as the heap may be what broke.
static int print_frame(void *frames, uintptr_t address, const char *file, int line, const char *function) {
    if (file && line > 0 && strncmp(file, own_folder, strlen(own_folder)) == 0) {
        fprintf(stderr, "    from %s:%d\n", file + strlen(own_folder), line);
    }
    return ++*(int *)frames == most_frames;
}

static void report(int number) {
    int frames = 0;
    fprintf(stderr, "Fatal signal: %s\n", strsignal(number));
    struct backtrace_state *state = backtrace_create_state(NULL, 0, ignore_error, NULL);
    if (state) {
        backtrace_full(state, 0, print_frame, ignore_error, &frames);
    }
    raise(number);
}

__attribute__((constructor)) static void report_crashes(void) {
    static char stack[1 << 18]; // the player's own may have overflowed
    static stack_t spare;
    spare.ss_sp = stack;
    spare.ss_size = sizeof stack;
    sigaltstack(&spare, NULL);

    static struct sigaction action;
    action.sa_handler = report;
    action.sa_flags = SA_ONSTACK | SA_RESETHAND;
    const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) {
        sigaction(crashes[i], &action, NULL);
    }
}
