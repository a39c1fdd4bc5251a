int main(void) {
#pragma omp taskgroup
#pragma omp task
  {
#pragma omp cancel taskgroup
  }
}
// ompsim's checksums: failure.c=500d9232 failure.properties=5d26f33d failure.txt=00298f66 stderr.txt=00000000 stdout.txt=00000000 trace.jsonl=b7240e95
