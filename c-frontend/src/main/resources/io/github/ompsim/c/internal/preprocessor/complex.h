#define complex _Complex
#define _Complex_I __builtin_complex(0.0f, 1.0f)
#define I _Complex_I
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define creal(z) __builtin_creal((double _Complex)(z))
#define cimag(z) __builtin_cimag((double _Complex)(z))
#define conj(z) (~(double _Complex)(z))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define crealf(z) __builtin_creal((float _Complex)(z))
#define cimagf(z) __builtin_cimag((float _Complex)(z))
#define conjf(z) (~(float _Complex)(z))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))
#define creall(z) __builtin_creal((long double _Complex)(z))
#define cimagl(z) __builtin_cimag((long double _Complex)(z))
#define conjl(z) (~(long double _Complex)(z))
#define cabsf(z) ((float)cabs((float _Complex)(z)))
#define cargf(z) ((float)carg((float _Complex)(z)))
#define cexpf(z) ((float _Complex)cexp((float _Complex)(z)))
#define clogf(z) ((float _Complex)clog((float _Complex)(z)))
#define csqrtf(z) ((float _Complex)csqrt((float _Complex)(z)))
#define csinf(z) ((float _Complex)csin((float _Complex)(z)))
#define ccosf(z) ((float _Complex)ccos((float _Complex)(z)))
#define ctanf(z) ((float _Complex)ctan((float _Complex)(z)))
#define csinhf(z) ((float _Complex)csinh((float _Complex)(z)))
#define ccoshf(z) ((float _Complex)ccosh((float _Complex)(z)))
#define ctanhf(z) ((float _Complex)ctanh((float _Complex)(z)))
#define cpowf(z, w) ((float _Complex)cpow((float _Complex)(z), (float _Complex)(w)))
static double cabs(double _Complex z) { return __builtin_hypot(__builtin_creal(z), __builtin_cimag(z)); }
static long double cabsl(long double _Complex z) { return __builtin_hypotl(__builtin_creal(z), __builtin_cimag(z));
    }
static double carg(double _Complex z) { return __builtin_atan2(__builtin_cimag(z), __builtin_creal(z)); }
static double _Complex cexp(double _Complex z) { double x = __builtin_creal(z), y = __builtin_cimag(z); double r =
    __builtin_exp(x); return __builtin_complex(r * __builtin_cos(y), y == 0 ? y : r * __builtin_sin(y)); }
static double _Complex clog(double _Complex z) { return __builtin_complex(__builtin_log(cabs(z)), carg(z)); }
static double _Complex csqrt(double _Complex z) { double x = __builtin_creal(z), y = __builtin_cimag(z); double t =
    __builtin_sqrt((__builtin_fabs(x) + cabs(z)) / 2), u = t == 0 ? 0 : __builtin_fabs(y) / (t + t); return
    __builtin_complex(x < 0 ? u : t, __builtin_copysign(x < 0 ? t : u, y)); }
static double _Complex cpow(double _Complex z, double _Complex w) { double _Complex p = cexp(w * clog(z)), edge = w
    == 0; return z == 0 && (__builtin_creal(w) > 0 || w == 0) ? edge : p; }
static double _Complex csin(double _Complex z) { double x = __builtin_creal(z), y = __builtin_cimag(z); return
    __builtin_complex(__builtin_sin(x) * __builtin_cosh(y), __builtin_cos(x) * __builtin_sinh(y)); }
static double _Complex ccos(double _Complex z) { double x = __builtin_creal(z), y = __builtin_cimag(z); return
    __builtin_complex(__builtin_cos(x) * __builtin_cosh(y), -__builtin_sin(x) * __builtin_sinh(y)); }
static double _Complex csinh(double _Complex z) { double x = __builtin_creal(z), y = __builtin_cimag(z); return
    __builtin_complex(__builtin_sinh(x) * __builtin_cos(y), __builtin_cosh(x) * __builtin_sin(y)); }
static double _Complex ccosh(double _Complex z) { double x = __builtin_creal(z), y = __builtin_cimag(z); return
    __builtin_complex(__builtin_cosh(x) * __builtin_cos(y), __builtin_sinh(x) * __builtin_sin(y)); }
static double _Complex ctanh(double _Complex z) { double x = __builtin_creal(z), y = __builtin_cimag(z); double a =
    __builtin_tanh(x), b = __builtin_tan(y); return __builtin_complex(a, b) / __builtin_complex(1.0, a * b); }
static double _Complex ctan(double _Complex z) { double x = __builtin_creal(z), y = __builtin_cimag(z); double a =
    __builtin_tan(x), b = __builtin_tanh(y); return __builtin_complex(a, b) / __builtin_complex(1.0, -a * b); }
