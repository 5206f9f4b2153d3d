"""Adds up the list that follows a count."""

import sys
from collections import deque

input = sys.stdin.readline
count = int(input())
print(sum(deque(map(int, input().split()), count)))
