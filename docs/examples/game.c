/* The engine plays a whole game against itself, through the C library. Usage: game [yote|yut] [SEED] */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "yote_engine.h"

/* Sends a command, and gives what follows `reply` in its answer. That is valid until the next read. */
static const char *ask(YoteEngine *engine, const char *command, const char *reply) {
    yote_engine_send(engine, command);
    for (const char *line; (line = yote_engine_read(engine, -1));) {
        if (strncmp(line, reply, strlen(reply)) == 0) return line + strlen(reply);
        if (strstr(line, "info string error")) {
            fprintf(stderr, "%s\n", line);
            break;
        }
    }
    exit(1);
}

/* The odds read "do 96 gae 216 ...", in 625. */
static void throw_sticks(const char *odds, char result[32]) {
    int left = rand() % 625, weight, length;
    while (sscanf(odds, "%31s %d%n", result, &weight, &length) == 2 && (left -= weight) >= 0) odds += length;
}

int main(int argc, char **argv) {
    const char *game = argc > 1 ? argv[1] : "yote";
    int seed = argc > 2 ? atoi(argv[2]) : 1;
    char lines[256], move[32];
    YoteEngine *engine = yote_engine_new();
    if (!engine) return 1;

    srand(seed);
    snprintf(lines, sizeof lines, "setoption name Game value %s\nsetoption name Seed value %d", game, seed);
    yote_engine_send(engine, lines);
    yote_engine_send(engine, "setoption name Level value 4");
    while (strcmp(ask(engine, "query gameover", "response "), "false") == 0) {
        if (strstr(ask(engine, "query turn", "response "), "throw"))
            throw_sticks(ask(engine, "query odds", "response "), move);
        else
            sscanf(ask(engine, "go nodes 1000", "bestmove "), "%31s", move);
        printf("%s ", move);
        snprintf(lines, sizeof lines, "moves %s", move);
        yote_engine_send(engine, lines);
    }
    printf("\n%s\n", ask(engine, "query result", "response "));
    yote_engine_free(engine);
    return 0;
}
