/* Lets a model build with gcc or clang, to run on a real OpenMP runtime:
 *
 *     cc -O2 -fopenmp -I include model.c -lm
 *
 * The simulator never reads this file: it has these calls built in. Only omp.h and math.h come with it, so that a model
 * may use names such as `time` or `remove`. Its own names start with `ompsim_` or end in `_`, out of the way of -D. */
#ifndef OMPSIM_H
#define OMPSIM_H

#if defined(OMPSIM_MODEL_VERSION) && OMPSIM_MODEL_VERSION > 1
#error "this model's OMPSIM_MODEL_VERSION is above 1, the latest that this header knows; use a newer ompsim.h"
#endif

#include <math.h>
#include <omp.h>

#define NS 1.0
#define US 1e3
#define MS 1e6

/* Build with -DOMPSIM_SEED=N for other random draws. */
#ifndef OMPSIM_SEED
#define OMPSIM_SEED 0
#endif

/* What is needed of the C library, under other names. */
#define OMPSIM_QUOTE(text_) #text_
#define OMPSIM_PREFIXED(prefix_, name_) OMPSIM_QUOTE(prefix_) name_
#define OMPSIM_LIBC(name_) __asm__(OMPSIM_PREFIXED(__USER_LABEL_PREFIX__, name_))
#ifdef __APPLE__
#define OMPSIM_MONOTONIC 6
#else
#define OMPSIM_MONOTONIC 1
#endif
extern int ompsim_clock_gettime(int, void *) OMPSIM_LIBC("clock_gettime");
extern void *ompsim_fopen(const char *, const char *) OMPSIM_LIBC("fopen");
extern long ompsim_getline(char **, __SIZE_TYPE__ *, void *) OMPSIM_LIBC("getline");
extern void ompsim_rewind(void *) OMPSIM_LIBC("rewind");
extern int ompsim_fclose(void *) OMPSIM_LIBC("fclose");
extern int ompsim_dprintf(int, const char *, ...) OMPSIM_LIBC("dprintf");
extern double ompsim_strtod(const char *, char **) OMPSIM_LIBC("strtod");
extern void ompsim_exit(int) OMPSIM_LIBC("exit") __attribute__((noreturn));

/* In nanoseconds. On the host, omp_get_wtime may tick only once a microsecond. */
static inline double ompsim_now(void) {
#if defined(__NVPTX__) || defined(__AMDGCN__)
  return omp_get_wtime() * 1e9;
#else
  struct { long seconds_, nanoseconds_; } now_;
  ompsim_clock_gettime(OMPSIM_MONOTONIC, &now_);
  return (double)now_.seconds_ * 1e9 + (double)now_.nanoseconds_;
#endif
}

/* Keeps this thread busy for that many nanoseconds. */
static inline void work(double nanoseconds_) {
  if (!(nanoseconds_ > 0)) return;
  for (double start_ = ompsim_now(); ompsim_now() - start_ < nanoseconds_;) {
  }
}

/* A thread's own state, on a cache line of its own. Devices have no thread-local storage, so it is found by thread
 * number. Threads of different teams may then share one, which atomic access makes safe. */
typedef struct __attribute__((aligned(64))) {
  unsigned long long number_, draws_, lines_;
  unsigned long long *memory_;
} ompsim_thread;

static inline ompsim_thread *ompsim_this_thread(void) {
  static ompsim_thread threads_[256];
  unsigned number_ = (unsigned)(omp_get_thread_num() + omp_get_team_num() * omp_get_num_threads()) % 256;
  __atomic_store_n(&threads_[number_].number_, number_, __ATOMIC_RELAXED);
  return &threads_[number_];
}

/* 32 MiB for each thread, to outrun its share of the caches. The first pass over it also pays for page faults. */
#define OMPSIM_LINES (1ULL << 19)

static inline unsigned long long *ompsim_memory(ompsim_thread *thread_) {
  unsigned long long *memory_ = __atomic_load_n(&thread_->memory_, __ATOMIC_ACQUIRE);
  if (memory_) return memory_;
  unsigned long long *fresh_ = (unsigned long long *)__builtin_calloc(OMPSIM_LINES, 64);
  if (!fresh_) __builtin_trap();
  if (__atomic_compare_exchange_n(&thread_->memory_, &memory_, fresh_, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
    return fresh_;
  }
  __builtin_free(fresh_);
  return memory_;
}

/* Does that much arithmetic and moves that many bytes. The two are interleaved, so that the longer one sets the time. */
static inline void compute(double flops_, double bytes_) {
  /* A round is 8 multiplications and 8 additions; a line of 64 bytes is read and then written back. */
  unsigned long long rounds_ = flops_ > 0 ? (unsigned long long)(flops_ / 16 + 0.5) : 0;
  unsigned long long lines_ = bytes_ > 0 ? (unsigned long long)(bytes_ / 128 + 0.5) : 0;
  unsigned long long steps_ = rounds_ > lines_ ? rounds_ : lines_;
  unsigned long long *memory_ = 0, line_ = 0, rounds_due_ = 0, lines_due_ = 0;
  if (lines_) {
    ompsim_thread *thread_ = ompsim_this_thread();
    memory_ = ompsim_memory(thread_);
    line_ = __atomic_fetch_add(&thread_->lines_, lines_, __ATOMIC_RELAXED);
  }
  volatile double kept_ = 0.5; /* Hides the operand and keeps the result, so the compiler must do the arithmetic. */
  double factor_ = kept_, sums_[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  for (unsigned long long step_ = 0; step_ < steps_; step_++) {
    if ((lines_due_ += lines_) >= steps_) {
      lines_due_ -= steps_;
      __atomic_store_n(&memory_[line_++ % OMPSIM_LINES * 8], step_, __ATOMIC_RELAXED);
    }
    if ((rounds_due_ += rounds_) >= steps_) {
      rounds_due_ -= steps_;
      for (int lane_ = 0; lane_ < 8; lane_++) sums_[lane_] = sums_[lane_] * factor_ + factor_;
    }
  }
  for (int lane_ = 0; lane_ < 8; lane_++) kept_ = kept_ + sums_[lane_];
}

/* SplitMix64's output function (Steele, Lea and Flood, 2014). */
static inline unsigned long long ompsim_mix(unsigned long long bits_) {
  bits_ = (bits_ ^ (bits_ >> 30)) * 0xbf58476d1ce4e5b9ULL;
  bits_ = (bits_ ^ (bits_ >> 27)) * 0x94d049bb133111ebULL;
  return bits_ ^ (bits_ >> 31);
}

/* Strictly between 0 and 1. The draws have the simulator's distributions, but not its values: each thread has a stream. */
static inline double ompsim_draw(void) {
  ompsim_thread *thread_ = ompsim_this_thread();
  unsigned long long number_ = __atomic_load_n(&thread_->number_, __ATOMIC_RELAXED);
  unsigned long long stream_ = ompsim_mix(((unsigned long long)(OMPSIM_SEED) << 8) + number_ + 1);
  unsigned long long count_ = __atomic_add_fetch(&thread_->draws_, 1, __ATOMIC_RELAXED);
  return ((double)(ompsim_mix(stream_ + count_ * 0x9e3779b97f4a7c15ULL) >> 12) + 0.5) * 0x1p-52;
}

static inline double uniform(double lo_, double hi_) { return lo_ + (hi_ - lo_) * ompsim_draw(); }

static inline double normal(double mean_, double sd_) {
  double radius_ = sqrt(-2 * log(ompsim_draw()));
  return mean_ + sd_ * radius_ * cos(6.283185307179586 * ompsim_draw());
}

static inline double exponential(double mean_) { return -mean_ * log(ompsim_draw()); }

static inline double lognormal(double mu_, double sigma_) { return exp(normal(mu_, sigma_)); }

static inline double pareto(double scale_, double shape_) { return scale_ / pow(ompsim_draw(), 1 / shape_); }

typedef struct ompsim_table {
  struct ompsim_table *next_;
  char *name_;
  double *values_;
  long rows_;
} ompsim_table;

static inline void *ompsim_resize(void *block_, __SIZE_TYPE__ bytes_) {
  void *resized_ = __builtin_realloc(block_, bytes_);
  if (!resized_) __builtin_trap();
  return resized_;
}

/* Cuts off what is not data. What is left of a comment or an empty row is empty. */
static inline char *ompsim_trim(char *row_) {
  if (__builtin_strncmp(row_, "\xEF\xBB\xBF", 3) == 0) row_ += 3;
  char *end_ = row_[0] == '#' ? row_ : row_ + __builtin_strlen(row_);
  while (end_ > row_ && __builtin_strchr(" \t\r\n\",;|", end_[-1])) end_--;
  *end_ = 0;
  return row_;
}

/* The last row decides, since unlike a title it must be a row of the table. */
static inline char ompsim_separator(void *file_) {
  char separator_ = ',', *line_ = 0;
  for (__SIZE_TYPE__ capacity_ = 0; ompsim_getline(&line_, &capacity_, file_) >= 0;) {
    const char *row_ = ompsim_trim(line_), *candidate_ = "\t;|, ";
    while (*candidate_ && !__builtin_strchr(row_, *candidate_)) candidate_++;
    if (*row_) separator_ = *candidate_ ? *candidate_ : ',';
  }
  __builtin_free(line_);
  ompsim_rewind(file_);
  return separator_;
}

/* Says whether the row ends in a number, whose decimal point may be a comma. */
static inline int ompsim_last_field(char *row_, char separator_, double *value_) {
  char *quote_ = __builtin_strrchr(row_, '"'), *end_ = 0;
  int quoted_ = 0; /* The closing quote is gone, so a quoted last field leaves an odd number. */
  for (const char *at_ = row_; *at_; at_++) quoted_ ^= *at_ == '"';
  char *before_ = quoted_ ? quote_ : __builtin_strrchr(row_, separator_);
  char *field_ = before_ ? before_ + 1 : row_, *comma_ = __builtin_strchr(field_, ',');
  if (comma_) *comma_ = '.';
  *value_ = ompsim_strtod(field_, &end_);
  return end_ != field_ && *end_ == 0 && isfinite(*value_);
}

static inline void ompsim_refuse(const char *path_, const char *cause_) {
  ompsim_dprintf(2, "%s: %s\n", path_, cause_);
  ompsim_exit(2);
}

static inline ompsim_table *ompsim_read_table(const char *model_, const char *name_) {
  const char *slash_ = name_[0] == '/' ? 0 : __builtin_strrchr(model_, '/');
  __SIZE_TYPE__ folder_ = slash_ ? (__SIZE_TYPE__)(slash_ - model_) + 1 : 0, capacity_ = 0;
  char *path_ = (char *)ompsim_resize(0, folder_ + __builtin_strlen(name_) + 1), *line_ = 0;
  __builtin_memcpy(path_, model_, folder_);
  ompsim_table *table_ = (ompsim_table *)ompsim_resize(0, sizeof *table_);
  table_->name_ = __builtin_strcpy(path_ + folder_, name_);
  table_->values_ = 0;
  table_->rows_ = 0;
  void *file_ = ompsim_fopen(path_, "r");
  if (!file_) ompsim_refuse(path_, "cannot read this table");
  char separator_ = ompsim_separator(file_);
  while (ompsim_getline(&line_, &capacity_, file_) >= 0) {
    double value_ = 0;
    long rows_ = table_->rows_;
    const char *version_ = __builtin_strstr(line_, "# ompsim-table-");
    if (version_ && ompsim_strtod(version_ + 15, 0) > 1) {
      ompsim_refuse(path_, "this table's format version is above 1; use a newer ompsim.h");
    }
    char *row_ = ompsim_trim(line_);
    if (!ompsim_last_field(row_, separator_, &value_)) {
      if (*row_ && rows_ > 0) ompsim_refuse(path_, "a row below the header does not end in a number");
      continue;
    }
    if ((rows_ & (rows_ - 1)) == 0) { /* It is full at each power of two. */
      table_->values_ = (double *)ompsim_resize(table_->values_, (__SIZE_TYPE__)(2 * rows_ + 1) * sizeof(double));
    }
    table_->values_[table_->rows_++] = value_;
  }
  __builtin_free(line_);
  ompsim_fclose(file_);
  if (table_->rows_ == 0) ompsim_refuse(path_, "this table has no numbers");
  return table_;
}

static inline double ompsim_measured(const char *model_, const char *name_, long row_) {
  static ompsim_table *tables_;
  ompsim_table *table_ = __atomic_load_n(&tables_, __ATOMIC_ACQUIRE);
  while (table_ && __builtin_strcmp(table_->name_, name_) != 0) table_ = table_->next_;
  if (!table_) {
    /* Threads that arrive together each read it: a lock would show in the program's trace. */
    table_ = ompsim_read_table(model_, name_);
    table_->next_ = 0;
    while (!__atomic_compare_exchange_n(&tables_, &table_->next_, table_, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
    }
  }
  return table_->values_[(row_ % table_->rows_ + table_->rows_) % table_->rows_];
}

/* A row (from 0, modulo the row count) of the last column of a table. The table's name is relative to the model's path
 * as the compiler was given it. A GPU has no files, so there it cannot be used. */
#define measured(table_, row_) ompsim_measured(__FILE__, table_, (long)(row_))

#endif
