version: 1
host:
  cores: 8
  speeds: [1, 1, 0.5]
  flops: 10 GFLOP/s
  bandwidth: 100 GB/s
  core_bandwidth: 25 GB/s
  caches:
    - {size: 512 KiB, bandwidth: 75 GB/s}
    - size: 32 MiB
      shared_by: 8
      line: 64 B
  operations: {integer: 0.15 ns, divide: 1.4 ns, sqrt: 2.5 ns, math: 8 ns, chained: 0.9 ns}
  numa:
    domains: 4
    sockets: 2
    remote_penalty: 1.5
  noise: 0.02
  overheads:
    fork: 1 us
    barrier: {base: 200 ns, per_thread: 25 ns}
    dispatch: 50 ns
    queue: 25 ns
    static: 20 ns
    steal: 100 ns
    task: 200 ns
    lock: 40 ns
gpus:
  - count: 2
    units: 80
    threads: 128
    teams_per_unit: 16
    flops: 7 TFLOP/s
    bandwidth: 900 GB/s
    thread_bandwidth: 40 MB/s
    memory: 16 GiB
    unified_memory: false
    launch: 10 us
    allocate: 20 us
    link:
      latency: 5 us
      bandwidth: 12 GB/s
      pinned_bandwidth: 25 GB/s
      pinned: false
