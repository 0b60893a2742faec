/* A bot to copy. The runner sends the position and every legal move, so it needs no rules.
 * It also compiles this file: yote-runner check template.c */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LINE 65536

/* Return one of `moves`. In Yote, a move with an x in it captures two pieces. */
static const char *choose(const char *position, char **moves, int count) {
    int first = rand() % count;
    (void)position;
    for (int i = 0; i < count; i++) {
        const char *move = moves[(first + i) % count];
        if (strchr(move, 'x')) return move;
    }
    return moves[first];
}

/* What follows `prefix` in `line`, or NULL if the line does not begin with it. */
static char *after(char *line, const char *prefix) {
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

int main(void) {
    static char line[MAX_LINE], position[MAX_LINE], *moves[MAX_LINE / 2];
    char *rest;
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strcmp(line, "ugi") == 0) {
            puts("id name template\noption name Seed type spin default 0 min 0 max 2147483647\nugiok");
        } else if (strcmp(line, "isready") == 0) {
            puts("readyok");
        } else if ((rest = after(line, "setoption name Seed value "))) {
            srand((unsigned)atol(rest));
        } else if ((rest = after(line, "position fen "))) {
            strcpy(position, rest);
        } else if (after(line, "go") && (rest = strstr(line, " searchmoves "))) {
            int count = 0;
            strtok(rest, " ");
            while ((moves[count] = strtok(NULL, " "))) count++;
            printf("bestmove %s\n", choose(position, moves, count));
        } else if (strcmp(line, "quit") == 0) {
            break;
        }
        fflush(stdout);
    }
    return 0;
}
