/* What hosts do to the four functions. It prints only a failure, so any other output is the library's. */

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "yote_engine.h"

#define CHECK(fact) ((fact) ? (void)0 : (fprintf(stderr, "api.c:%d: not %s\n", __LINE__, #fact), exit(1)))
/* Only a hang comes near this, in ms. */
#define PATIENCE 120000
#define LONG_SEARCH "go movetime 3600000\n"

static YoteEngine *start(const char *lines) {
    YoteEngine *engine = yote_engine_new();
    CHECK(engine && yote_engine_send(engine, "setoption name Hash value 1") == YOTE_ENGINE_OK);
    CHECK(yote_engine_send(engine, lines) == YOTE_ENGINE_OK);
    return engine;
}

static int begins(const char *line, const char *start) { return line && strncmp(line, start, strlen(start)) == 0; }

static const char *next(YoteEngine *engine) { return yote_engine_read(engine, PATIENCE); }

static const char *await(YoteEngine *engine, const char *start) {
    for (;;) {
        const char *line = next(engine);
        CHECK(line);
        if (begins(line, start)) return line;
    }
}

/* With the smallest stack that hosts give their threads. */
static pthread_t spawn(void *(*work)(void *), void *argument) {
    pthread_attr_t small;
    pthread_t thread;
    CHECK(!pthread_attr_init(&small) && !pthread_attr_setstacksize(&small, 32 << 10));
    CHECK(!pthread_create(&thread, &small, work, argument) && !pthread_attr_destroy(&small));
    return thread;
}

static void bad_arguments_get_an_error(void) {
    YoteEngine *engine = start("");
    CHECK(yote_engine_send(NULL, "isready") == YOTE_ENGINE_NULL);
    CHECK(yote_engine_send(engine, NULL) == YOTE_ENGINE_NULL);
    CHECK(yote_engine_send(engine, "moves c3\nquery \xff") == YOTE_ENGINE_NOT_UTF8);
    CHECK(!yote_engine_read(NULL, -1) && !yote_engine_read(engine, 0) && !yote_engine_read(engine, 5));
    yote_engine_free(NULL);

    yote_engine_send(engine, "\xec\x9c\xb7\r\n\nsetoption name Hash value 1048576\nquery turn");
    CHECK(begins(next(engine), "info string error: unknown command '\xec\x9c\xb7'"));
    CHECK(begins(next(engine), "info string error"));
    CHECK(begins(next(engine), "response p1"));

    char *huge = calloc(2 << 20, 1);
    CHECK(yote_engine_send(engine, memset(huge, 'x', (2 << 20) - 1)) == YOTE_ENGINE_OK);
    free(huge);
    CHECK(strstr(next(engine), "longer than 1 MiB"));
    yote_engine_free(engine);
}

static void a_line_lasts_until_its_own_engine_is_read_again(void) {
    YoteEngine *engine = start("query turn"), *other = start("query fen");
    const char *line = next(engine);
    yote_engine_send(engine, "help");
    CHECK(next(other));
    yote_engine_free(other);
    CHECK(strcmp(line, "response p1") == 0);
    yote_engine_free(engine);
}

static void after_quit_the_last_lines_are_read_and_nothing_waits(void) {
    YoteEngine *engine = start("query turn\nquit\nquery fen");
    CHECK(yote_engine_send(engine, "isready") == YOTE_ENGINE_ENDED);
    CHECK(begins(next(engine), "response p1"));
    CHECK(!yote_engine_read(engine, -1) && !yote_engine_read(engine, -1));
    yote_engine_free(engine);
}

static void free_ends_whatever_runs(void) {
    const char *scripts[] = {
        "go infinite",
        "setoption name Threads value 2\n" LONG_SEARCH LONG_SEARCH,
        "setoption name Search value mcts\ngo ponder movetime 1",
        "setoption name Game value yut\nmoves yut mo gae\n" LONG_SEARCH,
        "go infinite\nquery perft 30",
    };
    for (size_t at = 0; at < sizeof scripts / sizeof *scripts; at++) {
        yote_engine_free(start(scripts[at]));
        YoteEngine *engine = start(scripts[at]);
        await(engine, "info depth");
        yote_engine_free(engine);
    }
}

static void send_does_not_wait_for_room(void) {
    YoteEngine *engine = start("query perft 30");
    char *line = calloc(1 << 19, 1);
    memset(line, 'x', (1 << 19) - 1);
    for (int count = 0; count < 20; count++) CHECK(yote_engine_send(engine, line) == YOTE_ENGINE_OK);
    free(line);
    yote_engine_free(engine);
}

static void *search(void *best) {
    YoteEngine *engine = start("moves c3 e4\ngo nodes 500");
    snprintf(best, 64, "%s", await(engine, "bestmove"));
    yote_engine_free(engine);
    return NULL;
}

static void engines_on_several_threads_agree(void) {
    char best[4][64];
    pthread_t threads[4];
    for (int at = 0; at < 4; at++) threads[at] = spawn(search, best[at]);
    for (int at = 0; at < 4; at++) CHECK(!pthread_join(threads[at], NULL) && strcmp(best[at], best[0]) == 0);
    CHECK(!begins(best[0], "bestmove none"));
}

static void *send_queries(void *engine) {
    for (int count = 0; count < 200; count++) CHECK(!yote_engine_send(engine, "query turn"));
    return NULL;
}

static void one_thread_reads_what_others_ask(void) {
    YoteEngine *engine = start("");
    pthread_t first = spawn(send_queries, engine), second = spawn(send_queries, engine);
    for (int count = 0; count < 400; count++) CHECK(begins(next(engine), "response p1"));
    CHECK(!pthread_join(first, NULL) && !pthread_join(second, NULL) && !yote_engine_read(engine, 0));
    yote_engine_free(engine);
}

static pthread_barrier_t about_to_read;

static void *wait_for_ever(void *engine) {
    pthread_barrier_wait(&about_to_read);
    return (void *)yote_engine_read(engine, -1);
}

static void free_wakes_a_reader(void) {
    YoteEngine *engine = start("");
    void *line;
    pthread_barrier_init(&about_to_read, NULL, 2);
    pthread_t reader = spawn(wait_for_ever, engine);
    pthread_barrier_wait(&about_to_read);
    /* Nothing tells when the read has begun. */
    sleep(1);
    yote_engine_free(engine);
    CHECK(!pthread_join(reader, &line) && !line);
    pthread_barrier_destroy(&about_to_read);
}

typedef void (*Handler)(int);

static Handler handler_of(int number) {
#ifdef _WIN32
    Handler handler = signal(number, SIG_DFL);
    signal(number, handler);
    return handler;
#else
    struct sigaction action = {0};
    sigaction(number, NULL, &action);
    return action.sa_handler;
#endif
}

int main(void) {
    Handler before[NSIG];
    for (int number = 1; number < NSIG; number++) before[number] = handler_of(number);
    /* First, so that these threads also race to decode the net. */
    engines_on_several_threads_agree();
    bad_arguments_get_an_error();
    a_line_lasts_until_its_own_engine_is_read_again();
    after_quit_the_last_lines_are_read_and_nothing_waits();
    free_ends_whatever_runs();
    send_does_not_wait_for_room();
    one_thread_reads_what_others_ask();
    free_wakes_a_reader();
    for (int number = 1; number < NSIG; number++) CHECK(handler_of(number) == before[number]);
    return 0;
}
