// Facts of C on x86-64 Linux. The tests have a real compiler confirm them too.
#include <limits.h>
#include <omp.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/time.h>
#define HOLDS(...) _Static_assert(__VA_ARGS__, #__VA_ARGS__)
#define IS(value, type) HOLDS(_Generic(value, type: 1, default: 0))

HOLDS(1 + 2 * 3 - 4 / 2 == 5 && 10 - 3 - 2 == 5 && (1 << 2 + 1) == 8 && (1 | 2 ^ 3 & 1) == 3);
HOLDS(-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && 0x80000000 >> 31 == 1);
HOLDS((0 ? 1 : 0 ? 2 : 3) == 3 && (1 ? 4 : 1 / 0) == 4 && !(0 && 1 / 0) && (1 || 1 / 0));
HOLDS(-1 > 0u && -1L < 0u && -1 > 0ul && UINT_MAX + 1 == 0 && ULONG_MAX / 2 == LONG_MAX);
HOLDS((char)200 == -56 && (unsigned char)-1 == 255 && (_Bool)0.5 == 1 && (int)-2.9 == -2);
HOLDS(010 == 8 && 0x1e == 30 && 0b101 == 5 && '\377' == -1 && '\x41' == 'A' && 'ab' == 0x6162);
HOLDS(0.1f != 0.1 && 0x1.8p1 == 3 && (float)16777217 == 16777216 && (double)ULONG_MAX == 0x1p64);
IS(2147483647, int);
IS(2147483648, long);
IS(0x80000000, unsigned);
IS(0x100000000u, unsigned long);
IS(1 + 1.f, float);
IS((char)1 + (short)1, int);
IS(1u + 1L, long);
IS("text", char *);
IS(sizeof 1, unsigned long);
HOLDS(sizeof "a\n" "\u00e9" == 5 && sizeof(int) * 2 == 8 && sizeof(int[]){1, 2, 3} == 12);

struct mixed { char c; double d; short s[3]; };
HOLDS(sizeof(struct mixed) == 24 && offsetof(struct mixed, s[2]) == 20 && _Alignof(struct mixed) == 8);
union either { char c[5]; int i; };
HOLDS(sizeof(union either) == 8);
struct nested { char c; union { int i; struct { char a, b; }; }; double rest[]; };
HOLDS(offsetof(struct nested, b) == 5 && sizeof(struct nested) == 8);
struct __attribute__((packed)) tight { char c; int i; };
struct wide { char c; } __attribute__((aligned(64)));
struct spaced { char c; _Alignas(16) char d; int i __attribute__((aligned(32))); };
HOLDS(sizeof(struct tight) == 5 && sizeof(struct wide) == 64 && offsetof(struct spaced, i) == 32);
#pragma pack(push, 2)
typedef struct { short magic; int size; struct mixed inner; _Alignas(8) char last; } header;
#pragma pack(push)
#pragma pack(1)
struct dense { char c; union { char d[3]; short s; } u; double x; };
#pragma pack(pop)
struct even { char c; double x; };
#pragma pack(pop)
struct loose { char c; struct dense d; double x; };
_Pragma("pack(4)") struct quad { char c; double x; }; _Pragma("pack()") struct plain { char c; double x; };
HOLDS(offsetof(header, size) == 2 && offsetof(header, last) == 30 && sizeof(header) == 32 && _Alignof(header) == 2);
HOLDS(sizeof(struct dense) == 12 && sizeof(struct even) == 10 && sizeof(struct loose) == 24);
HOLDS(sizeof(struct quad) == 12 && sizeof(struct plain) == 16);
HOLDS(sizeof(struct timeval) == 16);
HOLDS(omp_sched_guided == 3 && omp_sched_monotonic == 0x80000000 && INT64_MIN == LONG_MIN);

enum colour { RED = -1, GREEN, BLUE = GREEN + 5, LAST, };
HOLDS(LAST == 6);
int *pointers[3], (*rows)[3], (*(*table[2])(void))[5];
HOLDS(sizeof pointers == 24 && sizeof *rows == 12 && sizeof table == 16 && sizeof *table[0]() == 20);
int sparse[] = {1, [9] = 2, 3}, elided[][2] = {1, 2, 3, 4, 5};
char word[] = "four", braced[] = {"four"};
HOLDS(sizeof sparse == 44 && sizeof elided == 24 && sizeof word == 5 && sizeof braced == 5);

typedef char T;
struct T { T T; };
int main(void) {
  { double T; HOLDS(sizeof(T) == 8); }
  { T a, T[3]; HOLDS(sizeof(T) == 3); }
  for (long T = 0; T < 1; T++) { HOLDS(sizeof(T) == 8); }
  { enum { T }; HOLDS(sizeof(T) == 4); }
  HOLDS(sizeof(T) == 1 && sizeof(__typeof__(rows[0])) == 12);
}
