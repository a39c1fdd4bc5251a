version: 1
callback_costs:
  dispatch: 20 ns
  work: 1.5 us
  target_emi: 0
