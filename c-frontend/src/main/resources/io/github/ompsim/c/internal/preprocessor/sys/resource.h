#include <time.h>
typedef unsigned long rlim_t;
struct rlimit { rlim_t rlim_cur, rlim_max; };
struct rusage { struct timeval ru_utime, ru_stime; long ru_maxrss, ru_ixrss, ru_idrss, ru_isrss, ru_minflt, ru_majflt,
    ru_nswap, ru_inblock, ru_oublock, ru_msgsnd, ru_msgrcv, ru_nsignals, ru_nvcsw, ru_nivcsw; };
static int getrusage(int who, struct rusage *u) { struct timespec t = { 0 }; if (who < -1 || who > 1) return -1;
    if (who >= 0) clock_gettime(2 + who, &t); *u = (struct rusage){ 0 }; u->ru_utime.tv_sec = t.tv_sec;
    u->ru_utime.tv_usec = t.tv_nsec / 1000; return 0; }
static int getrlimit(int what, struct rlimit *r) { r->rlim_cur = r->rlim_max = what == 7 ? 1024 : -1UL; return 0; }
static int setrlimit(int what, const struct rlimit *r) { return r->rlim_cur > r->rlim_max ? -1 : 0; }
