// The layout, values and initialisers of bit-fields.
#define BYTES(v) do { printf("%s %zu:", #v, _Alignof(__typeof__(v))); \
  EACH(i, sizeof v) printf(" %02x", ((unsigned char *)&v)[i]); puts(""); } while (0)
enum colour { RED, GREEN, BLUE, GREY };
struct a { char c; int x : 3; unsigned y : 9, : 2, z : 20; short s; _Bool b : 1; enum colour e : 2; } a = {1, -2, 300, 70000, 5, 2, GREY};
struct b { char c : 3; long : 0; char d; int : 5; } b = {.d = 7, .c = 3};
struct __attribute__((packed)) c { char c : 5; unsigned long w : 64; int x : 30; } c = {9, 0x8123456789abcdef, -5};
#pragma pack(2)
struct d { char c; int x : 30, y : 7; } d = {1, 2, 3};
struct g { char c; int x : 20 __attribute__((packed)); } g = {1, 2};
#pragma pack()
union e { unsigned all; struct { unsigned low : 4, mid : 20; }; int some : 17; } e = {.mid = 0xabcde};
struct f { long x : 40; unsigned u : 32; long y : 30; } f[2] = {[1].y = -1, [0] = {1, 2}, [1].x = 3};
struct a get(void) { puts("get"); return a; }

int main(void) {
  BYTES(a); BYTES(b); BYTES(c); BYTES(d); BYTES(e); BYTES(f); BYTES(g); I(sizeof +a.x);
  I(a.x); I(a.y - 301 < 0); I(f[0].u - 3 < 0); I(a.b); I(a.e); I(c.w); I(c.x); I(e.some); I(get().z);
  I(a.x = 5); I(a.x--); I(a.x--); I(a.x); I(a.y += 400); I(++a.z); I(a.b = 4); I(a.y *= 1.5); I(a.y /= -1);
  struct f *p = f;
  p++->y = 1 << 29;
  c.w >>= 3, c.x ^= 77, e.some = -1, p->x |= 1L << 39;
  I(p->x); I(f->y); BYTES(a); BYTES(c); BYTES(e); BYTES(f);
  int n = 6;
  struct a local = {.z = n, .x = n, .s = 4, .y = n * n};
  I(local.x); I(local.y); I(local.z); I(local.s); I(local.e);
}
