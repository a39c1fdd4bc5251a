/* What a sanitizer is told, if one is linked in.
 *
 * ThreadSanitizer must see the tool's accesses and the order that OpenMP promises, and nothing of the host. It would
 * see the host's calls to the C library, so a thread is hidden except while it runs the tool or follows an edge. */
#include "host.h"

#include <sys/mman.h>

#define IF_LINKED __attribute__((weak, visibility("default")))

IF_LINKED void __asan_init(void);
IF_LINKED void __tsan_acquire(void *key);
IF_LINKED void __tsan_release(void *key);
IF_LINKED void AnnotateIgnoreWritesBegin(const char *file, int line);
IF_LINKED void AnnotateIgnoreWritesEnd(const char *file, int line);
IF_LINKED void AnnotateIgnoreSyncBegin(const char *file, int line);
IF_LINKED void AnnotateIgnoreSyncEnd(const char *file, int line);

/* Edge numbers wrap round, which can only add order between events that lie very far apart. */
enum { EDGES = 1 << 26 };

bool address_sanitized(void) { return __asan_init != NULL; }
bool thread_sanitized(void) { return __tsan_acquire != NULL; }
bool sanitized(void) { return __asan_init || __tsan_acquire; }

/* Despite its name, the first annotation covers reads too. */
void tsan_ignore_begin(void) {
  if (!__tsan_acquire) return;
  AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
  AnnotateIgnoreSyncBegin(__FILE__, __LINE__);
}

void tsan_ignore_end(void) {
  if (!__tsan_acquire) return;
  AnnotateIgnoreSyncEnd(__FILE__, __LINE__);
  AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
}

void happens_before(void *key) {
  if (__tsan_release) __tsan_release(key);
}

void happens_after(void *key) {
  if (__tsan_acquire) __tsan_acquire(key);
}

void edge_follow(const EdgeRecord *record) {
  static word *keys;
  if (!keys) keys = reserve(0, EDGES * sizeof *keys, PROT_READ);
  tsan_ignore_end();
  (record->header.type == RELEASE ? happens_before : happens_after)(keys + record->edge % EDGES);
  tsan_ignore_begin();
}
