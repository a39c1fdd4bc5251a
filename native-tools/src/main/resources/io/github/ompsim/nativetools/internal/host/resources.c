/* The omp_* routines with which a tool gets locks and memory of its own. The simulation does not see them. */
#include "host.h"

#include <malloc.h>

/* GCC's omp_lock_t has four bytes, and LLVM's omp_nest_lock_t eight, so these fit both headers. */
typedef int32_t Lock;
typedef struct { Lock owner; int32_t depth; } NestLock;

static bool try_lock(Lock *lock, Lock owner) {
  Lock unowned = 0;
  if (!__atomic_compare_exchange_n(lock, &unowned, owner, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) return false;
  happens_after(lock);
  return true;
}

EXPORT void omp_init_lock(Lock *lock) { *lock = 0; }
EXPORT void omp_init_lock_with_hint(Lock *lock, UNUSED int hint) { *lock = 0; }
EXPORT void omp_destroy_lock(UNUSED Lock *lock) {}
EXPORT int omp_test_lock(Lock *lock) { return try_lock(lock, 1); }

EXPORT void omp_set_lock(Lock *lock) {
  while (!try_lock(lock, 1)) sched_yield();
}

EXPORT void omp_unset_lock(Lock *lock) {
  happens_before(lock);
  __atomic_store_n(lock, 0, __ATOMIC_RELEASE);
}

EXPORT void omp_init_nest_lock(NestLock *lock) { *lock = (NestLock){0, 0}; }
EXPORT void omp_init_nest_lock_with_hint(NestLock *lock, UNUSED int hint) { omp_init_nest_lock(lock); }
EXPORT void omp_destroy_nest_lock(UNUSED NestLock *lock) {}

EXPORT int omp_test_nest_lock(NestLock *lock) {
  Lock me = syscall(SYS_gettid);
  return __atomic_load_n(&lock->owner, __ATOMIC_RELAXED) == me || try_lock(&lock->owner, me) ? ++lock->depth : 0;
}

EXPORT void omp_set_nest_lock(NestLock *lock) {
  while (!omp_test_nest_lock(lock)) sched_yield();
}

EXPORT void omp_unset_nest_lock(NestLock *lock) {
  if (--lock->depth == 0) omp_unset_lock(&lock->owner);
}

/* Every allocator is the heap. A handle above the predefined ones is the alignment that its traits asked for. */
enum { DEFAULT_ALLOCATOR = 1, FIRST_ALLOCATOR = 4096, ALIGNMENT_TRAIT = 2 };
typedef struct { int key; uintptr_t value; } Trait;
static __thread uintptr_t default_allocator = DEFAULT_ALLOCATOR;

EXPORT uintptr_t omp_init_allocator(UNUSED uintptr_t space, int count, const Trait *traits) {
  for (int i = 0; i < count; i++)
    if (traits[i].key == ALIGNMENT_TRAIT) return FIRST_ALLOCATOR + traits[i].value;
  return FIRST_ALLOCATOR;
}

EXPORT void omp_destroy_allocator(UNUSED uintptr_t allocator) {}
EXPORT void omp_set_default_allocator(uintptr_t allocator) { default_allocator = allocator; }
EXPORT uintptr_t omp_get_default_allocator(void) { return default_allocator; }

EXPORT void *omp_aligned_alloc(size_t alignment, size_t bytes, uintptr_t allocator) {
  if (!allocator) allocator = default_allocator;
  if (allocator > FIRST_ALLOCATOR + alignment) alignment = allocator - FIRST_ALLOCATOR;
  void *block;
  return bytes == 0 || posix_memalign(&block, alignment < 16 ? 16 : alignment, bytes) ? NULL : block;
}

EXPORT void *omp_aligned_calloc(size_t alignment, size_t count, size_t size, uintptr_t allocator) {
  size_t bytes;
  void *block = __builtin_mul_overflow(count, size, &bytes) ? NULL : omp_aligned_alloc(alignment, bytes, allocator);
  return block ? memset(block, 0, bytes) : NULL;
}

EXPORT void *omp_alloc(size_t bytes, uintptr_t allocator) { return omp_aligned_alloc(1, bytes, allocator); }
EXPORT void *omp_calloc(size_t count, size_t size, uintptr_t allocator) { return omp_aligned_calloc(1, count, size, allocator); }
EXPORT void omp_free(void *block, UNUSED uintptr_t allocator) { free(block); }

EXPORT void *omp_realloc(void *old, size_t bytes, uintptr_t allocator, UNUSED uintptr_t old_allocator) {
  void *block = omp_alloc(bytes, allocator);
  if (!block && bytes) return NULL;
  size_t kept = old ? malloc_usable_size(old) : 0;
  if (block && old) memcpy(block, old, kept < bytes ? kept : bytes);
  free(old);
  return block;
}

/* The device memory routines work on the host's device number, and fail on a simulated device. */
static bool is_host(int device) { return device == -1 || device == run->outside_tasks.num_devices; }

#define ON_HOST(condition, failure) do { if (!(condition)) { IGNORED(); return failure; } } while (0)

EXPORT void *omp_target_alloc(size_t bytes, int device) {
  ON_HOST(is_host(device), NULL);
  return malloc(bytes);
}

EXPORT void omp_target_free(void *block, int device) {
  if (is_host(device)) free(block);
}

EXPORT int omp_target_memcpy(char *to, const char *from, size_t bytes, size_t to_offset, size_t from_offset, int to_device,
                             int from_device) {
  ON_HOST(is_host(to_device) && is_host(from_device), -1);
  memmove(to + to_offset, from + from_offset, bytes);
  return 0;
}

EXPORT void *omp_target_memset(void *block, int value, size_t bytes, int device) {
  ON_HOST(is_host(device), NULL);
  return memset(block, value, bytes);
}

EXPORT void *omp_target_memset_async(void *block, int value, size_t bytes, int device) {
  return omp_target_memset(block, value, bytes, device);
}

/* Simulated devices have no unique names. */
enum { OMP_INVALID_DEVICE = -2 };
EXPORT int omp_get_device_from_uid(UNUSED const char *uid) { return OMP_INVALID_DEVICE; }
EXPORT const char *omp_get_uid_from_device(UNUSED int device) { return NULL; }

EXPORT int omp_target_is_present(UNUSED const void *address, int device) {
  ON_HOST(is_host(device), 0);
  return 1;
}

EXPORT void *omp_get_mapped_ptr(void *address, int device) {
  ON_HOST(is_host(device), NULL);
  return address;
}

EXPORT int omp_target_is_accessible(UNUSED const void *address, UNUSED size_t bytes, int device) { return is_host(device); }

FAILS(omp_target_memcpy_async)
FAILS(omp_target_memcpy_rect)
FAILS(omp_target_memcpy_rect_async)
FAILS(omp_target_associate_ptr)
FAILS(omp_target_disassociate_ptr)
