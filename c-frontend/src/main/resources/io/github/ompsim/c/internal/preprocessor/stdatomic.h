#include <stddef.h>
#include <stdint.h>
#define ATOMIC_VAR_INIT(value) (value)
#define ATOMIC_FLAG_INIT { 0 }
#define kill_dependency(value) (value)
#define atomic_init(p, value) ((void)(*(p) = (value)))
#define atomic_is_lock_free(p) 1
#define atomic_thread_fence(order) ((void)(order))
#define atomic_signal_fence(order) ((void)(order))
#define atomic_load(p) __atomic_load_n(p, 5)
#define atomic_load_explicit __atomic_load_n
#define atomic_store(p, value) __atomic_store_n(p, value, 5)
#define atomic_store_explicit __atomic_store_n
#define atomic_exchange(p, value) __atomic_exchange_n(p, value, 5)
#define atomic_exchange_explicit __atomic_exchange_n
#define atomic_fetch_add(p, value) __atomic_fetch_add(p, value, 5)
#define atomic_fetch_add_explicit __atomic_fetch_add
#define atomic_fetch_sub(p, value) __atomic_fetch_sub(p, value, 5)
#define atomic_fetch_sub_explicit __atomic_fetch_sub
#define atomic_fetch_and(p, value) __atomic_fetch_and(p, value, 5)
#define atomic_fetch_and_explicit __atomic_fetch_and
#define atomic_fetch_or(p, value) __atomic_fetch_or(p, value, 5)
#define atomic_fetch_or_explicit __atomic_fetch_or
#define atomic_fetch_xor(p, value) __atomic_fetch_xor(p, value, 5)
#define atomic_fetch_xor_explicit __atomic_fetch_xor
#define atomic_compare_exchange_strong(p, old, value) __atomic_compare_exchange_n(p, old, value, 0, 5, 5)
#define atomic_compare_exchange_strong_explicit(p, old, value, a, b) __atomic_compare_exchange_n(p, old, value, 0, a, b)
#define atomic_compare_exchange_weak atomic_compare_exchange_strong
#define atomic_compare_exchange_weak_explicit atomic_compare_exchange_strong_explicit
#define atomic_flag_test_and_set(p) __atomic_exchange_n(&(p)->__set, 1, 5)
#define atomic_flag_test_and_set_explicit(p, order) __atomic_exchange_n(&(p)->__set, 1, order)
#define atomic_flag_clear(p) __atomic_store_n(&(p)->__set, 0, 5)
#define atomic_flag_clear_explicit(p, order) __atomic_store_n(&(p)->__set, 0, order)
typedef enum { memory_order_relaxed = 0, memory_order_consume = 1, memory_order_acquire = 2, memory_order_release = 3,
    memory_order_acq_rel = 4, memory_order_seq_cst = 5 } memory_order;
typedef struct { _Atomic _Bool __set; } atomic_flag;
typedef _Atomic _Bool atomic_bool;
typedef _Atomic char atomic_char;
typedef _Atomic signed char atomic_schar;
typedef _Atomic unsigned char atomic_uchar;
typedef _Atomic short atomic_short;
typedef _Atomic unsigned short atomic_ushort;
typedef _Atomic int atomic_int;
typedef _Atomic unsigned atomic_uint;
typedef _Atomic long atomic_long;
typedef _Atomic unsigned long atomic_ulong;
typedef _Atomic long long atomic_llong;
typedef _Atomic unsigned long long atomic_ullong;
typedef _Atomic size_t atomic_size_t;
typedef _Atomic ptrdiff_t atomic_ptrdiff_t;
typedef _Atomic intptr_t atomic_intptr_t;
typedef _Atomic uintptr_t atomic_uintptr_t;
typedef _Atomic intmax_t atomic_intmax_t;
typedef _Atomic uintmax_t atomic_uintmax_t;
typedef _Atomic int_least32_t atomic_int_least32_t;
typedef _Atomic int_least64_t atomic_int_least64_t;
typedef _Atomic int_fast32_t atomic_int_fast32_t;
typedef _Atomic int_fast64_t atomic_int_fast64_t;
typedef _Atomic uint_least32_t atomic_uint_least32_t;
typedef _Atomic uint_least64_t atomic_uint_least64_t;
typedef _Atomic uint_fast32_t atomic_uint_fast32_t;
typedef _Atomic uint_fast64_t atomic_uint_fast64_t;
typedef _Atomic int_least8_t atomic_int_least8_t;
typedef _Atomic int_least16_t atomic_int_least16_t;
typedef _Atomic int_fast8_t atomic_int_fast8_t;
typedef _Atomic int_fast16_t atomic_int_fast16_t;
typedef _Atomic uint_least8_t atomic_uint_least8_t;
typedef _Atomic uint_least16_t atomic_uint_least16_t;
typedef _Atomic uint_fast8_t atomic_uint_fast8_t;
typedef _Atomic uint_fast16_t atomic_uint_fast16_t;
