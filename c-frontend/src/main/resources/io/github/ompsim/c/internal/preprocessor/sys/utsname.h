struct utsname { char sysname[65], nodename[65], release[65], version[65], machine[65], domainname[65]; };
static int uname(struct utsname *u) { *u = (struct utsname){ "Linux", "ompsim", "6.1.0", "ompsim", "x86_64" };
    return 0; }
