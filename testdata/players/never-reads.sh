#!/bin/sh
# Answers every turn in advance, while its input piles up.
seq 0 2000 | sed 's/.*/{"turn":&,"move":{}}/'
exec sleep 600
