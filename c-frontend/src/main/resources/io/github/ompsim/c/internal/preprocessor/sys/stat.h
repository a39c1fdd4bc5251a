#include <time.h>
#define S_ISREG(mode) (((mode) & 0170000) == 0100000)
#define S_ISDIR(mode) (((mode) & 0170000) == 0040000)
#define S_ISCHR(mode) (((mode) & 0170000) == 0020000)
#define S_ISFIFO(mode) (((mode) & 0170000) == 0010000)
#define st_atime st_atim.tv_sec
#define st_mtime st_mtim.tv_sec
#define st_ctime st_ctim.tv_sec
struct stat { unsigned long st_dev, st_ino, st_nlink; mode_t st_mode; unsigned st_uid, st_gid; unsigned long st_rdev;
    off_t st_size; long st_blksize, st_blocks; struct timespec st_atim, st_mtim, st_ctim; long __reserved[3]; };
int fstat(int, struct stat *);
int stat(const char *, struct stat *);
