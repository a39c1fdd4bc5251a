/* The socket to the simulator. Only the one thread that is running uses it. */
#include "host.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/un.h>

static int channel;
static char *inbox;
static size_t inbox_size, inbox_start, inbox_end;
static word taken;

void channel_open(const char *directory) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", directory);
  channel = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (channel < 0 || connect(channel, (struct sockaddr *)&address, sizeof address))
    fatal("cannot connect to the simulator: %s", strerror(errno));
  inbox = allocate(inbox_size = 120 << 10);
}

/* Raw system calls, since ThreadSanitizer treats I/O on a shared descriptor as synchronisation. */
static size_t transfer(long call, void *bytes, size_t length) {
  for (;;) {
    long done = syscall(call, channel, bytes, length);
    if (done > 0) return done;
    if (done == 0 || errno != EINTR) fatal("the host lost its connection to the simulator");
  }
}

static void refill(size_t needed) {
  memmove(inbox, inbox + inbox_start, inbox_end -= inbox_start);
  inbox_start = 0;
  if (needed > inbox_size) {
    char *larger = memcpy(allocate(inbox_size = needed), inbox, inbox_end);
    free(inbox);
    inbox = larger;
  }
  while (inbox_end < needed) inbox_end += transfer(SYS_read, inbox + inbox_end, inbox_size - inbox_end);
}

static inline void fill(size_t needed) {
  if (inbox_end - inbox_start < needed) refill(needed);
}

static const Header *first_record(void) { return (const Header *)(inbox + inbox_start); }

/* The next record, which stays valid until the next peek. */
const Header *channel_peek(void) {
  fill(sizeof(Header));
  fill(first_record()->words * sizeof(word));
  return first_record();
}

void channel_skip(void) {
  size_t bytes = first_record()->words * sizeof(word);
  inbox_start += bytes;
  taken += bytes;
}

word channel_taken(void) { return taken; }

void channel_send(const void *bytes, size_t length) {
  for (size_t sent = 0; sent < length;) sent += transfer(SYS_write, (char *)bytes + sent, length - sent);
}

void channel_reply(word kind, word value) { channel_send(&(Reply){kind, value, registrations()}, sizeof(Reply)); }
