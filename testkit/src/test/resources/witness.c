/* The probe, which also asks the runtime about its state inside every callback. Observation.java reads what it writes to the
 * file "answers": the program's range of addresses, and then a line for each of the trace's events. */
#define _GNU_SOURCE
#include <link.h>
#include <omp-tools.h>

static const ompt_data_t *note_slot(const char *name, const ompt_data_t *data);
static void inquire(void);
#define PROBE_SLOT note_slot
#define PROBE_LINE inquire
#define ompt_start_tool start_probe
#include "../../../../probe/probe.c"
#undef ompt_start_tool

/* An untied task can be its own ancestor. */
enum { MOST_LEVELS = 32 };

static FILE *answers;
static _Atomic int exited;
static ompt_get_state_t get_state;
static ompt_get_task_info_t get_task_info;
static ompt_get_parallel_info_t get_parallel_info;
static __thread char slots[200];

static const ompt_data_t *note_slot(const char *name, const ompt_data_t *data) {
  if (data) sprintf(strchr(slots, 0), "%s %" PRIuPTR ",", name, P(data));
  return data;
}

/* Where LLVM runs out of teams, it answers with the address of a field of a null one. */
static uint64_t value_of(const ompt_data_t *data) { return P(data) > 4096 ? data->value : 0; }

static void inquire(void) {
  ompt_wait_id_t wait_id = 0;
  int state = get_state(&wait_id), flags, number;
  ompt_data_t *task, *parallel;
  ompt_frame_t *frame;
  fprintf(answers, "%d %" PRIu64 " %d;%s;", state, wait_id, exited, slots);
  *slots = 0;
  for (int level = 0; level < MOST_LEVELS && get_task_info(level, &flags, &task, &frame, &parallel, &number) == 2; level++)
    fprintf(answers, "%" PRIu64 " %" PRIuPTR " %d %" PRIu64 " %d %" PRIuPTR " %d %" PRIuPTR " %d,", task->value, P(task), flags,
            value_of(parallel), number, P(frame->exit_frame.ptr), frame->exit_frame_flags, P(frame->enter_frame.ptr),
            frame->enter_frame_flags);
  fputc(';', answers);
  for (int level = 0; get_parallel_info(level, &parallel, &number) == 2; level++)
    fprintf(answers, "%" PRIu64 " %" PRIuPTR " %d,", parallel->value, P(parallel), number);
  fputc('\n', answers);
  fflush(answers);
}

/* The program is the first object. */
static int note_program(struct dl_phdr_info *object, size_t size, void *unused) {
  uintptr_t end = 0;
  for (int i = 0; i < object->dlpi_phnum; i++)
    if (object->dlpi_phdr[i].p_type == PT_LOAD) end = object->dlpi_phdr[i].p_vaddr + object->dlpi_phdr[i].p_memsz;
  fprintf(answers, "%" PRIuPTR " %" PRIuPTR "\n", P(object->dlpi_addr), P(object->dlpi_addr + end));
  return 1;
}

static void note_exit(void) { exited = 1; }

static int start_inquiring(ompt_function_lookup_t lookup, int initial_device, ompt_data_t *tool) {
  if (!(answers = fopen("answers", "w"))) abort();
  atexit(note_exit);
  dl_iterate_phdr(note_program, 0);
  get_state = (ompt_get_state_t)lookup("ompt_get_state");
  get_task_info = (ompt_get_task_info_t)lookup("ompt_get_task_info");
  get_parallel_info = (ompt_get_parallel_info_t)lookup("ompt_get_parallel_info");
  return initialize(lookup, initial_device, tool);
}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  ompt_start_tool_result_t *result = start_probe(version, runtime);
  result->initialize = start_inquiring;
  return result;
}
