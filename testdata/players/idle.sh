#!/bin/sh
# Behaves, and does nothing at all. A shell reads a byte at a time, so grep shortens each message.
turn=0
grep --line-buffered -o '^{' | while read -r message; do
	echo "{\"turn\":$turn,\"move\":{}}"
	turn=$((turn + 1))
done
