// Complex arithmetic, conversions, functions and reductions.
#undef I
#include <complex.h>
#define Z(value) do { double complex z_ = (value); printf("%s = %.5f %.5f\n", #value, creal(z_), cimag(z_)); } while (0)
double complex table[3] = {1, 2 - 0.5 * I, (1 + I) / (3 - 4 * I)};
struct { char c; float complex f; long double complex l; } mixed = {1, 2 * I, 3};
float complex twice(float complex z) { return 2 * z; }
double complex one(void) { puts("one"); return 1; }

int main(void) {
  double complex a = CMPLX(3, -4), b = table[1], *p = table, sum = 1, product = I, each[2] = {0};
  Z(a + b); Z(a - b); Z(a * b); Z(a / b); Z(b / a); Z(2 - a); Z(a / 2); Z(2 / a); Z(-a); Z(conj(a)); Z(table[2]);
  Z(a * 1e200 / (b * 1e200)); Z(a == b); Z(a != 3); Z(!a); Z(I && a); Z((int)a); Z(a ? 1 : b); Z(sizeof mixed);
  Z(twice(a)); Z(twice(3)); Z(mixed.l * mixed.f); Z(*p++ += one() * I); Z(*p *= *p); Z(a = a * a); Z(sizeof(1.0f * I));
  Z(cabs(a)); Z(carg(a)); Z(cexp(b)); Z(clog(b)); Z(csqrt(a)); Z(csqrt(-4)); Z(cpow(b, I)); Z(cabs(cpow(0, 2))); Z(cexpf(I));
  Z(csin(b)); Z(ccos(b)); Z(ctan(b)); Z(csinh(b)); Z(ccosh(b)); Z(ctanh(b)); Z(cimagf(mixed.f)); Z(cabsl(mixed.l));
  double real = 2;
  Z(real *= b);
#pragma omp parallel for reduction(+ : sum, each) reduction(* : product) num_threads(3)
  EACH(i, 8) sum += i * b, product *= 1 + I, each[i % 2] -= I;
  Z(sum); Z(product); Z(each[1]);
#pragma omp target map(tofrom : sum)
  sum = b *= 2;
  Z(sum); Z(b);
}
