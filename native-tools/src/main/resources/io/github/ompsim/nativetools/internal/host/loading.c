/* Loads and starts the tool, and tells of that where OMP_TOOL_VERBOSE_INIT asks, in the form that LLVM's runtime has. */
#include "host.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <strings.h>

void *tool_library;
static FILE *log_file;

static void open_log(void) {
  const char *name = getenv("OMP_TOOL_VERBOSE_INIT");
  if (!name || !*name || strcasecmp(name, "disabled") == 0) return;
  log_file = strcasecmp(name, "stdout") == 0 ? stdout : strcasecmp(name, "stderr") == 0 ? stderr : fopen(name, "w");
  if (!log_file) fatal("cannot write to %s, which OMP_TOOL_VERBOSE_INIT names: %s", name, strerror(errno));
}

static __attribute__((format(printf, 1, 2))) void tell(const char *format, ...) {
  if (!log_file) return;
  va_list values;
  va_start(values, format);
  vfprintf(log_file, format, values);
  va_end(values);
  fflush(log_file);
}

typedef ompt_start_tool_result_t *(*StartTool)(unsigned, const char *);

/* As in a real runtime its symbols stay its own, so the libraries that it loads keep theirs. */
static StartTool open_library(const char *library) {
  if (!run->in_program) tell("Failed.\nSearching tool libraries...\nOMP_TOOL_LIBRARIES = %s\nOpening %s... ", library, library);
  SavedStage outer = tool_enter(LOADING);
  tool_library = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  tool_leave(outer);
  if (!tool_library) {
    const char *reason = dlerror();
    tell("Failed: %s\n", reason);
    fatal("cannot load it: %s", reason);
  }
  if (!run->in_program) tell("Success. \nSearching for ompt_start_tool in %s... ", library);
  void *start = dlsym(tool_library, "ompt_start_tool");
  /* If the tool links LLVM's runtime, that exports an ompt_start_tool too, which only looks for a tool. */
  Dl_info owner, runtime;
  void *fork_call = dlsym(tool_library, "__kmpc_fork_call");
  bool runtimes = start && fork_call && dladdr(start, &owner) && dladdr(fork_call, &runtime) &&
                  owner.dli_fbase == runtime.dli_fbase && strcmp(owner.dli_fname, library) != 0;
  if (start && !runtimes) return (StartTool)start;
  tell("Failed: there is no such symbol\n");
  fatal("the library does not export ompt_start_tool, so it is not an OMPT tool");
}

ompt_start_tool_result_t *load_tool(const char *library) {
  open_log();
  tell("----- START LOGGING OF TOOL REGISTRATION -----\nSearch for OMP tool in current address space... ");
  StartTool start = open_library(library);
  SavedStage outer = tool_enter(STARTING);
  ompt_start_tool_result_t *tool = start(run->omp_version, (const char *)(run + 1));
  tool_leave(outer);
  if (tool) tell("Success.\nTool was started and is using the OMPT interface.\n");
  else if (run->in_program) tell("Failed.\nNo OMP_TOOL_LIBRARIES defined.\n");
  else tell("Found but not using the OMPT interface.\nContinuing search...\n");
  if (!tool) tell("...searching tool libraries failed.\nNo OMP tool loaded.\n");
  tell("----- END LOGGING OF TOOL REGISTRATION -----\n");
  if (log_file && log_file != stdout && log_file != stderr) fclose(log_file);
  return tool;
}
