#define basename __xpg_basename
static char *__xpg_basename(char *path) { if (!path || !*path) return "."; char *p = path + __builtin_strlen(path);
    while (p > path + 1 && p[-1] == '/') *--p = 0; for (p--; p > path && p[-1] != '/';) p--; return p; }
static char *dirname(char *path) { if (!path) return "."; char *p = path + __builtin_strlen(path);
    while (p > path + 1 && p[-1] == '/') p--; while (p > path && p[-1] != '/') p--; if (p == path) return ".";
    while (p > path + 1 && p[-1] == '/') p--; *p = 0; return path; }
