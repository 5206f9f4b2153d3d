title: Guess the Number
timeLimitMs: 1000
memoryLimitMb: 256
