/* The run that samples which pages each loop and kernel reads and writes, with no hardware counters. It is not timed.
 *
 * A phase lasts from one barrier of an outermost team to the next, or for one kernel. Linux marks the pages that are
 * referenced in it, and those that are written stop being shared with a child that was cloned at its start.
 * Traffic.java reads the lines of the file `footprints`. */
#include "recorder.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child keeps one page in every grain, so a sample takes little memory. */
enum { GRAIN = 1 << 16, SLICES = 512, MOST_RANGES = 4096, MOST_MEMBERS = 64, KEYS = 1 << 14, MOST_RETRIES = 24 };

struct range { unsigned long start, end, resident, referenced; };
struct member { const char *kind; int64_t site, context; };
/* Some code, with the nanoseconds of its shortest run, and of its longest that no sample slowed down. */
struct key { struct member member; uint64_t runs, retries; int64_t shortest, longest; };

bool sampling;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned long page, most_resident;
static struct member members[MOST_MEMBERS];
static unsigned member_count, arrived, loops_begun;
static const struct thread *owner; /* of the region or kernel under way */
static int64_t region, region_site;
static bool open_sample;
static long child;
static struct key *opener; /* of the phase */
static int64_t opened;

/* Those of the mappings with data. Without `counts` their pages are not looked at, which is quicker. */
static int read_ranges(struct range *ranges, bool counts) {
  FILE *file = fopen(counts ? "/proc/self/smaps" : "/proc/self/maps", "re");
  int count = 0;
  struct range range = {0};
  char line[512], rights[5] = "";
  while (file && count < MOST_RANGES && fgets(line, sizeof line, file)) {
    bool head = *line > 'Z' || *line <= '9', last = !counts;
    if (head && sscanf(line, "%lx-%lx %4s", &range.start, &range.end, rights) != 3) continue;
    if (!strncmp(line, "Rss:", 4)) range.resident = strtoul(line + 4, NULL, 10) << 10;
    if (!strncmp(line, "Referenced:", 11)) range.referenced = strtoul(line + 11, NULL, 10) << 10, last = true;
    if (last && rights[0] == 'r' && rights[2] != 'x' && (counts ? range.resident : range.end - range.start) >= GRAIN)
      ranges[count++] = range;
  }
  if (file) fclose(file);
  return count;
}

static unsigned long resident(void) {
  unsigned long pages = 0;
  FILE *file = fopen("/proc/self/statm", "re");
  if (file && fscanf(file, "%*u %lu", &pages) != 1) pages = 0;
  if (file) fclose(file);
  return pages * page;
}

static unsigned long round_up(unsigned long address, unsigned long unit) { return (address + unit - 1) / unit * unit; }

/* Whether most of some pages that the child kept are now this process's alone (bit 56), and not a file's (bit 61). */
static bool is_written(int pagemap, const struct range *range) {
  int votes = 0;
  unsigned long step = round_up((range->end - range->start) / 8, GRAIN);
  for (unsigned long at = round_up(range->start, GRAIN); at < range->end; at += step) {
    uint64_t entry = 0;
    if (pread(pagemap, &entry, sizeof entry, (off_t)(at / page * sizeof entry)) > 0 && entry >> 63)
      votes += (entry >> 56 & 1) && !(entry >> 61 & 1) ? 1 : -1;
  }
  return votes > 0;
}

/* One mapping may hold many arrays, so for a moment it is cut into slices, by a flag that only core dumps heed. */
static void write_slices(const char *kind) {
  static struct range mappings[MOST_RANGES], slices[MOST_RANGES];
  int count = read_ranges(mappings, true);
  unsigned long now = resident();
  if (now > most_resident) most_resident = now;
  for (struct range *each = mappings; each < mappings + count; each++) {
    unsigned long size = GRAIN;
    while (size * SLICES < now || size * SLICES < each->end - each->start) size *= 2;
    for (unsigned long at = round_up(each->start, 2 * size); at < each->end; at += 2 * size)
      madvise((void *)at, each->end - at < size ? each->end - at : size, MADV_DONTDUMP);
  }
  int sliced = read_ranges(slices, true), pagemap = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  for (struct range *each = mappings; each < mappings + count; each++)
    madvise((void *)each->start, each->end - each->start, MADV_DODUMP);
  write_modules();
  FILE *file = open_log("footprints", "ae");
  if (file) {
    for (unsigned i = 0; i < member_count; i++)
      fprintf(file, "%s %lld %lld\n", members[i].kind, (long long)members[i].site, (long long)members[i].context);
    for (struct range *each = slices; each < slices + sliced; each++) {
      bool used = open_sample && 2 * each->referenced >= each->resident;
      fprintf(file, "slice %lu %lu %lu %d\n", each->start, each->end, each->resident, used ? 1 + is_written(pagemap, each) : 0);
    }
    fprintf(file, "%s\n", kind);
    fclose(file);
  }
  close(pagemap);
}

/* Tells who touched pages first, if there are enough new ones to matter. */
static void note_growth(const char *kind) {
  if (resident() > most_resident + most_resident / 64 + 4 * GRAIN) write_slices(kind);
}

static void begin_sample(void) {
  static struct range ranges[MOST_RANGES];
  int count = read_ranges(ranges, false), file = open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC);
  open_sample = write(file, "1", 1) == 1;
  close(file);
  if (!open_sample) return;
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  /* No handler runs, and the program's own wait does not see this child. Cloning also empties the TLBs, without which
   * a page that is still in one would not be marked again. */
  child = syscall(SYS_clone, 0, 0, 0, 0, 0);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* It needs only its stack and small mappings, but must not lose the list. */
    for (struct range *each = ranges; each < ranges + count; each++) {
      if (each->start <= (unsigned long)&all && (unsigned long)&all < each->end) continue;
      for (unsigned long at = round_up(each->start, GRAIN); at + GRAIN <= each->end; at += GRAIN) {
        bool own = at + 64 * GRAIN > (unsigned long)ranges && at < (unsigned long)ranges + 64 * GRAIN;
        if (!own && syscall(SYS_madvise, at + page, GRAIN - page, MADV_DONTNEED)) break;
      }
    }
    for (;;) syscall(SYS_ppoll, NULL, 0, NULL, NULL, 0);
  }
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void end_phase(void) {
  if (member_count == 1) {
    int64_t took = read_clock(CLOCK_MONOTONIC) - opened;
    if (!opener->shortest || took < opener->shortest) opener->shortest = took;
    if (!open_sample && took > opener->longest) opener->longest = took;
  }
  if (open_sample) write_slices("sample");
  else note_growth("parallel");
  if (child > 0 && !kill((pid_t)child, SIGKILL)) waitpid((pid_t)child, NULL, __WALL);
  open_sample = false;
  child = member_count = 0;
}

/* The first run of some code shows what it touches first, and a later one what it usually does. Once its runs
 * differ much in length, as on several grids, more are sampled. */
static void join_phase(const char *kind, int64_t site, int64_t context) {
  static struct key keys[KEYS];
  static unsigned key_count;
  uint64_t slot = (uint64_t)(site * 31 + context) % KEYS;
  while (keys[slot].runs && (keys[slot].member.site != site || keys[slot].member.context != context)) slot = (slot + 1) % KEYS;
  struct key *key = &keys[slot];
  if (!key->runs && key_count++ >= KEYS / 2) return;
  key->member = (struct member){kind, site, context};
  if (member_count < MOST_MEMBERS) members[member_count++] = key->member;
  key->runs++;
  bool retry = key->longest > 3 * key->shortest + 1000000 && key->retries++ < MOST_RETRIES;
  if (!open_sample && (key->runs == 1 || key->runs == 3 || retry)) begin_sample();
  if (member_count == 1) opener = key, opened = read_clock(CLOCK_MONOTONIC);
}

/* Runs the statements in the sampling run alone, one thread at a time. */
#define SAMPLING(condition, ...)         \
  if (!sampling || !recording) return;   \
  pthread_mutex_lock(&lock);             \
  if (condition) { __VA_ARGS__; }        \
  pthread_mutex_unlock(&lock)

void sample_region(int64_t id, int64_t site) {
  SAMPLING(!owner && !current->number, owner = current, region = id, region_site = site, arrived = loops_begun = 0;
      note_growth("serial"); join_phase("region", site, site));
}

void sample_kernel(int64_t site) {
  SAMPLING(!owner, owner = current, region = -1; note_growth("serial"); join_phase("kernel", site, 0));
}

void sample_end(int64_t id) { SAMPLING(owner == current && id == region, end_phase(); owner = NULL); }

/* The first thread to come holds the others back until the sample has begun. */
void sample_loop(struct loop *loop) {
  SAMPLING(owner && loop->region == region && ++loop->loops_met > loops_begun, loops_begun++;
      join_phase("loop", (int64_t)(intptr_t)loop->site, loop->count ? 64 - __builtin_clzll(loop->count) : 0));
}

/* The last thread to come knows that the others are waiting. */
void sample_barrier(const struct loop *loop, int64_t site) {
  SAMPLING(owner && loop->region == region && ++arrived == loop->threads, arrived = 0; end_phase();
      join_phase("stretch", region_site, site));
}

/* What this computer's memory gives the team, to tell how much of a recorded time it explains. */

enum { SIZES = 5, SMALLEST = 1 << 20, LARGEST = SMALLEST << 2 * (SIZES - 1), MOST_PROBES = 256 };
struct probe { pthread_t thread; double fault, sweep[SIZES]; };
static pthread_barrier_t together;
static unsigned long probes;

static double cpu_ns(void) { return (double)read_clock(CLOCK_THREAD_CPUTIME_ID); }

/* A thread's nanoseconds for each byte: of fresh pages, and of a triad, whose written third moves twice. */
static void *probe(void *argument) {
  struct probe *self = argument;
  unsigned long bytes = LARGEST / probes;
  volatile char *data = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED) checked(NULL);
  /* The second round counts: a virtual machine's memory that was not in use lately is many times dearer. */
  for (int round = 0; round < 2; round++) {
    madvise((void *)data, bytes, MADV_DONTNEED);
    double start = cpu_ns();
    for (unsigned long at = 0; at < bytes; at += page) data[at] = 1;
    self->fault = (cpu_ns() - start) / (double)bytes;
  }
  for (int size = 0; size < SIZES; size++) {
    unsigned long third = ((unsigned long)SMALLEST << 2 * size) / probes / 3;
    for (int round = 0; round < 4; round++) {
      pthread_barrier_wait(&together);
      double start = cpu_ns();
      for (unsigned long at = 0; at < third; at += 64) data[at] = (char)(data[third + at] + data[2 * third + at]);
      double time = (cpu_ns() - start) / (4 * (double)third);
      if (!round || time < self->sweep[size]) self->sweep[size] = time;
    }
  }
  munmap((void *)data, bytes);
  return NULL;
}

void begin_sampling(unsigned cores) {
  const char *team = getenv("OMPSIM_RECORD_TRAFFIC");
  if (!team) return;
  static struct probe all[MOST_PROBES];
  page = (unsigned long)sysconf(_SC_PAGESIZE);
  probes = strtoul(team, NULL, 10);
  if (probes > cores) probes = cores;
  if (probes > MOST_PROBES) probes = MOST_PROBES;
  pthread_barrier_init(&together, NULL, (unsigned)probes);
  for (unsigned long i = 0; i < probes; i++)
    if (pthread_create(&all[i].thread, NULL, probe, &all[i])) abort();
  for (unsigned long i = 0; i < probes; i++) pthread_join(all[i].thread, NULL);
  /* In whole femtoseconds, which no locale changes. */
  FILE *file = checked(open_log("footprints", "we"));
  fprintf(file, "fault %.0f\n", all->fault * 1e6);
  for (int size = 0; size < SIZES; size++) fprintf(file, "rate %d %.0f\n", SMALLEST << 2 * size, all->sweep[size] * 1e6);
  fclose(file);
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); /* A huge page is marked as a whole. */
  sampling = true;
}
