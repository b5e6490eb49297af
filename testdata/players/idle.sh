#!/bin/sh
# Behaves, and does nothing at all.
turn=0
while read -r message; do
	echo "{\"turn\":$turn,\"move\":{}}"
	turn=$((turn + 1))
done
