title: "Night Market"
timeLimitMs: 1000
memoryLimitMb: 256
