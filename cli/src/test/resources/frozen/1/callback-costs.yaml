# The time inside each callback of Count.java on runtime spec, with its 95% confidence interval.
version: 1
callback_costs:
  task_create: 2640.591 ns  # 2026 ns to 3255 ns
  dispatch: 2391.072 ns  # 1822 ns to 2960 ns
