/* Preloaded, it makes every disk one that has no locks and refuses fsync, as some shares do. */
#include <errno.h>

int flock(int file, int operation) { errno = ENOLCK; return -1; }
int fsync(int file) { errno = ENOTSUP; return -1; }
int fdatasync(int file) { errno = EINVAL; return -1; }
