/* The C library behind standard input and output, so that the program's own tests can speak with it. */

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "yote_engine.h"

/* No command. Its error comes once all that went before is answered. */
#define END "end-of-input"

static void *forward_input(void *engine) {
    static char line[1 << 21];
    while (fgets(line, sizeof line, stdin)) yote_engine_send(engine, line);
    yote_engine_send(engine, END);
    return NULL;
}

int main(void) {
    YoteEngine *engine = yote_engine_new();
    pthread_t thread;
    if (!engine || pthread_create(&thread, NULL, forward_input, engine)) return 1;
    for (const char *line; (line = yote_engine_read(engine, -1)); fflush(stdout)) {
        if (strstr(line, "'" END "'"))
            yote_engine_send(engine, "quit");
        else
            puts(line);
    }
    /* The engine is not freed, since the other thread may still be waiting for input. */
    return 0;
}
