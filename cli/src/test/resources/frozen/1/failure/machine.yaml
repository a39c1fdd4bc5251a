version: 1
host:
  cores: 1
