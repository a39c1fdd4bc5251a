// Anonymous mappings, and the headers that describe the process.
#include <byteswap.h>
#include <libgen.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>

int main(void) {
  char *p = mmap(NULL, 5000, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  p[4999] = 7;
  I(p[4999] + p[8191]); I(munmap(p + 1, 10)); I(errno); I(munmap(p + 4096, 4096)); I(p[0]); I(munmap(p, 5000));
  I(mmap(NULL, 1, PROT_READ, MAP_PRIVATE, 77, 0) == MAP_FAILED); I(errno);
  I(mmap(NULL, 0, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED); I(errno);
  struct stat s;
  I(sizeof s); I(offsetof(struct stat, st_size)); I(stat("no such file", &s)); I(errno); I(fstat(77, &s)); I(errno);
  struct utsname u;
  I(sizeof u); I(uname(&u)); puts(u.sysname); puts(u.machine);
  struct rusage r;
  I(sizeof r); I(getrusage(RUSAGE_SELF, &r)); I(getrusage(5, &r));
  double loads[4];
  I(getloadavg(loads, 4)); I(bswap_32(0x01020304));
  struct rlimit l;
  I(getrlimit(RLIMIT_STACK, &l)); I(setrlimit(RLIMIT_STACK, &l));
  char *paths[] = {"/usr/lib", "/usr/", "usr", "/", "", "a//b//"};
  EACH(i, 6) printf("%s %s\n", dirname(strdup(paths[i])), basename(strdup(paths[i])));
}
