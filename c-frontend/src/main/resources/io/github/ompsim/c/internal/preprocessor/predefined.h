// What every file starts with. The date is fixed so that runs repeat.
#define _OPENMP 202111
#define __OMPSIM__ 1
#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __STDC_VERSION__ 201710L
#define _STDC_PREDEF_H 1
#define __STDC_IEC_559__ 1
#define __STDC_IEC_60559_BFP__ 201404L
#define __STDC_ISO_10646__ 201706L
#define __STDC_NO_THREADS__ 1
#define __DATE__ "Jan  1 1970"
#define __TIME__ "00:00:00"
#define __VERSION__ "ompsim"
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 1
#define __ATOMIC_RELAXED 0
#define __ATOMIC_CONSUME 1
#define __ATOMIC_ACQUIRE 2
#define __ATOMIC_RELEASE 3
#define __ATOMIC_ACQ_REL 4
#define __ATOMIC_SEQ_CST 5
#define __linux__ 1
#define __unix__ 1
#define __LP64__ 1
#define __CHAR_BIT__ 8
#define __SIZEOF_POINTER__ 8
#define __SIZE_TYPE__ unsigned long
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __BYTE_ORDER__ 1234
#define __FLOAT_WORD_ORDER__ 1234
#define __has_attribute(name) __has_attribute_##name
#define __has_attribute_aligned 1
#define __has_attribute___aligned__ 1
#define __has_attribute_packed 1
#define __has_attribute___packed__ 1
#define __has_feature(name) 0
#define __atomic_thread_fence(order) ((void)(order))
#define __atomic_signal_fence(order) ((void)(order))
#define __builtin_inf() (1.0 / 0.0)
#define __builtin_huge_val() (1.0 / 0.0)
#define __builtin_inff() 1e999f
#define __builtin_isnormal(x) (_Generic((x), float: __fpclassifyf(x), long double: __fpclassifyl(x),
    default: __fpclassify(x)) == 4)
#define __builtin_isinf(x) _Generic((x), long double: isinfl(x), default: __builtin_isinf(x))
#define __builtin_isfinite(x) _Generic((x), long double: finitel(x), default: __builtin_isfinite(x))
#define __builtin_bswap16(x) ((unsigned short)(__builtin_bswap64(x) >> 48))
#define __builtin_bswap32(x) ((unsigned)(__builtin_bswap64(x) >> 32))
#define __builtin_expect(value, expected) ((long)(value))
#define __builtin_assume_aligned(pointer, ...) ((void *)(pointer))
#define __builtin_prefetch(address, ...) ((void)(address))
unsigned long __builtin_bswap64(unsigned long);
void *__builtin_frame_address(unsigned);
