// C's own atomics, alone and among threads.
#include <stdatomic.h>
struct queue { int size; _Atomic(long) next; int *_Atomic item; } queue;
atomic_int counts[2] = {ATOMIC_VAR_INIT(1)}, ready;
atomic_flag lock = ATOMIC_FLAG_INIT;
_Atomic double sum;

int main(void) {
  int values[4] = {5, 6, 7, 8}, guarded = 0, plain = 3, i = 0, old = 9;
  queue.item = values;
  I(*++queue.item); I(counts[i++]++); I(i); I(counts[1] = 12); I(sizeof queue);
  I(atomic_fetch_sub(counts + 1, 2)); I(atomic_fetch_or(&counts[1], 5)); I(atomic_exchange(counts, 4));
  I(atomic_compare_exchange_strong(counts, &old, 7)); I(old); I(atomic_compare_exchange_strong(counts, &old, 7));
  I(atomic_load_explicit(counts, memory_order_acquire)); I(__atomic_xor_fetch(&plain, 6, __ATOMIC_RELAXED));
#pragma omp parallel num_threads(4)
  {
    if (omp_get_thread_num() == 3) usleep(100), atomic_store(&ready, 1);
    if (omp_get_thread_num() == 0) while (!ready) {}
    while (!atomic_load(&ready)) {}
    for (long k; (k = atomic_fetch_add(&queue.next, 1)) < 100;) {
      double seen = sum;
      while (!atomic_compare_exchange_weak(&sum, &seen, seen + k)) {}
      while (atomic_flag_test_and_set(&lock)) {}
      int before = guarded;
      usleep(1);
      guarded = before + 1;
      atomic_flag_clear(&lock);
      sum += 2;
    }
  }
  // An exchange that succeeds leaves the expected value alone, here since it has become the new one.
  I(__atomic_compare_exchange_n(&plain, &plain, 8, 0, 5, 5)); I(plain);
  atomic_int team = 3, total = 0;
#pragma omp parallel for num_threads(team) schedule(dynamic, team) shared(total)
  for (int k = team; k < 5 * team; k++) total += (team) + k;
  (total)++;
  I(total); I(queue.next); I(sum); I(guarded);
}
